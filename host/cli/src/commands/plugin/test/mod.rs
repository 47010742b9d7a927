//! `plugin test`: a project's tools and hooks against a real page.

mod expected_request;
mod json;
mod mock;
mod network;
mod person;
mod policy;
mod run;
mod scenario;
mod session;
mod source;
mod step;

use std::path::PathBuf;

use anyhow::{Context, bail};
use serde_json::Map;
use tabwarden_authoring::Project;

use self::scenario::Scenario;
use self::session::{TestSession, Tested};
use super::inspect::Plugin;
use crate::{flow, local::Local, options::Options, status::Status};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The project
    #[arg(default_value = ".", value_name = "DIR")]
    folder: PathBuf,

    /// Open this page and print what a call returns, in place of the project's tests
    #[arg(long)]
    url: Option<String>,

    /// The call, as `tabwarden run` takes it; may be repeated [default: the first tool]
    #[arg(long, requires = "url", value_name = "LINE")]
    call: Vec<String>,

    /// Use the component from the last build
    #[arg(long)]
    no_build: bool,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<Status> {
    let project = Project::open(&args.folder)?;
    // A mistake in a test shows before the wait for the build.
    let scenarios = match args.url {
        None => read_scenarios(&project)?,
        Some(_) => Vec::new(),
    };
    if !args.no_build {
        super::build::build(&project, None, &project.component())?;
    }
    let built = Plugin::open(&project.folder)?;
    let plugin = Tested {
        name: built.name,
        path: project.component(),
        inspection: built.inspection,
    };
    if let Some(url) = &args.url {
        return crate::block_on(async {
            let session = TestSession::for_page(options, &plugin)?;
            let result = try_page(&session.local, &plugin, url, &args.call).await;
            session.local.shutdown().await;
            result
        });
    }

    let mut failed = 0;
    for scenario in &scenarios {
        let has_passed = crate::block_on(run::scenario(options, &plugin, scenario))?;
        failed += usize::from(!has_passed);
    }
    outln!("{} passed, {failed} failed", scenarios.len() - failed);
    Ok(if failed == 0 {
        Status::Done
    } else {
        Status::Failed
    })
}

fn read_scenarios(project: &Project) -> anyhow::Result<Vec<Scenario>> {
    let files = project.test_files()?;
    if files.is_empty() {
        bail!(
            "{} has no tests/*.test.toml. Write one, or try a page with --url.",
            project.folder.display()
        );
    }
    files.iter().map(|path| Scenario::read(path)).collect()
}

async fn try_page(
    local: &Local,
    plugin: &Tested,
    url: &str,
    lines: &[String],
) -> anyhow::Result<Status> {
    let opened = run::open(local, local.terminal.clone(), url).await;
    if opened.is_error() {
        bail!("Cannot open {url}: {}", step::text(&opened));
    }
    // What a hook says about the page is in this result.
    if !plugin.inspection.hooks.is_empty() {
        local.print(&opened)?;
    }
    let tools = local.tools();
    // A tool that only plugins can call is not listed.
    let first = (tools.iter()).find(|tool| lines.is_empty() && tool.plugin == plugin.name);
    if lines.is_empty() && first.is_none() && plugin.inspection.hooks.is_empty() {
        bail!(
            "{} offers no tool to call. Name one with --call.",
            plugin.name
        );
    }
    for line in lines.iter().chain(first.map(|tool| &tool.name)) {
        let line = flow::parse(line)?.context("--call is empty. Give a tool's name.")?;
        // The host answers an unknown name with the closest one.
        let arguments = match tools.iter().find(|tool| tool.name == line.tool) {
            Some(tool) => flow::bind(&line, &tool.input_schema, &tool.positional)?,
            None => Map::new(),
        };
        let outcome = local.call(&line.tool, arguments).await;
        let status = local.print(&outcome)?;
        if status != Status::Done {
            return Ok(status);
        }
    }
    Ok(Status::Done)
}
