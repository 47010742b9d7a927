//! `plugin test`: a project's tools against a real page.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use serde_json::{Map, Value};
use tabwarden_authoring::{Project, Scenario};
use tabwarden_runtime::{Content, Outcome};

use super::inspect::Plugin;
use super::site::Site;
use crate::local::{Local, with_session};
use crate::{flow, options::Options, status::Status};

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
    let scenarios = if args.url.is_none() {
        project.scenarios()?
    } else {
        Vec::new()
    };
    if args.url.is_none() && scenarios.is_empty() {
        bail!(
            "{} has no tests/*.test.toml. Write one, or try a page with --url.",
            project.folder.display()
        );
    }
    if !args.no_build {
        super::build::build(&project, None, &project.component())?;
    }
    let plugin = Plugin::open(&project.folder)?;
    let mut options = options.clone();
    options.plugin.push(plugin.path.clone());
    if let Some(url) = &args.url {
        let first = [plugin.inspection.tools[0].name.clone()];
        let lines = if args.call.is_empty() {
            &first[..]
        } else {
            &args.call
        };
        return with_session(&options, async |local| run_calls(local, url, lines).await);
    }

    let mut failed = 0;
    for scenario in &scenarios {
        // Each test starts in a new browser, with an empty output folder.
        let output = tempfile::tempdir()?;
        let mut options = options.clone();
        options.output.get_or_insert_with(|| output.path().into());
        let status = with_session(&options, async |local| run_scenario(local, scenario).await)?;
        failed += usize::from(status != Status::Done);
    }
    println!("{} passed, {failed} failed", scenarios.len() - failed);
    Ok(if failed == 0 {
        Status::Done
    } else {
        Status::Failed
    })
}

async fn run_calls(local: &Local, url: &str, lines: &[String]) -> anyhow::Result<Status> {
    open(local, url).await?;
    let tools = local.tools();
    for line in lines {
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

/// Stops at the first call that is not as expected.
async fn run_scenario(local: &Local, scenario: &Scenario) -> anyhow::Result<Status> {
    let folder = scenario.path.parent().unwrap_or(Path::new("."));
    let name = scenario.path.file_name().unwrap_or_default().display();
    let site = Site::serve(folder).await?;
    open(local, site.url.join(&scenario.page)?.as_str()).await?;
    for (index, step) in scenario.calls.iter().enumerate() {
        let outcome = local.call(&step.tool, step.arguments.clone()).await;
        if outcome.status == tabwarden_runtime::Status::Cancelled {
            bail!("Interrupted.");
        }
        let text = text(&outcome);
        let mismatches = step.mismatches(&text, outcome.is_error());
        if !mismatches.is_empty() {
            println!("FAILED {name}, call {} ({})", index + 1, step.tool);
            println!("  {} It returned:", mismatches.join(" "));
            text.lines().for_each(|line| println!("    {line}"));
            return Ok(Status::Failed);
        }
    }
    println!("ok     {name}");
    Ok(Status::Done)
}

async fn open(local: &Local, url: &str) -> anyhow::Result<()> {
    let arguments = Map::from_iter([("url".into(), Value::from(url))]);
    let outcome = local.call("browser_navigate", arguments).await;
    if outcome.is_error() {
        bail!("Cannot open {url}: {}", text(&outcome));
    }
    Ok(())
}

fn text(outcome: &Outcome) -> String {
    let block = |block: &Content| match block {
        Content::Text(text) => text.clone(),
        Content::Image { mime_type, data } => format!("[{mime_type}, {} bytes]", data.len()),
    };
    outcome
        .content
        .iter()
        .map(block)
        .collect::<Vec<_>>()
        .join("\n")
}
