//! `plugin new` and `plugin build`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};
use indicatif::{ProgressBar, ProgressStyle};
use tabwarden_authoring::{Language, Project, read_manifest, scaffold, write_atomically};
use tabwarden_policy::Manifest;
use tabwarden_runtime::Inspection;
use tabwarden_text::{MAX_DATA_MIB, read_file};

use crate::{folders::Folders, status::Status};

/// Below this size, compiling is over before a message about it could be read.
const MIN_BYTES_FOR_PROGRESS: usize = 1_000_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A project's folder, or a module or component that another toolchain made
    #[arg(default_value = ".", value_name = "DIR|FILE")]
    source: PathBuf,

    /// Where to write the component [default: DIR/dist/NAME.wasm]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The manifest to put into it [default: DIR/plugin.toml]
    #[arg(long, value_name = "FILE")]
    manifest: Option<PathBuf>,
}

pub fn new(folder: &Path, language: Language) -> anyhow::Result<Status> {
    let name = scaffold(folder, language)?.name;
    let (folder, entry) = (folder.display(), language.entry());
    outln!("Made {folder}. Its tools are in {entry}. Next:\n");
    if matches!(language, Language::JavaScript) {
        outln!("    npm install --prefix {folder}");
    }
    outln!("    tabwarden plugin build {folder}");
    outln!("    tabwarden plugin test {folder}");
    outln!("    tabwarden serve --plugin {folder}/dist/{name}.wasm");
    Ok(Status::Done)
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let source = &args.source;
    let manifest = args.manifest.as_deref().map(read_manifest).transpose()?;
    let out = if source.is_file() {
        let Some(out) = &args.out else {
            bail!(
                "{} is a file and not a project, so say where its component goes with --out FILE.",
                source.display()
            );
        };
        let module = read_file(source, MAX_DATA_MIB)
            .with_context(|| format!("Cannot read {}", source.display()))?;
        seal(&module, manifest.as_ref(), out)?;
        out.clone()
    } else {
        let project = Project::open(source)?;
        let out = args.out.clone().unwrap_or_else(|| project.component());
        build(&project, manifest, &out)?;
        out
    };
    outln!("{}", std::path::absolute(out)?.display());
    Ok(Status::Done)
}

/// Builds a project with its own manifest, unless it is given another.
pub fn build(project: &Project, manifest: Option<Manifest>, out: &Path) -> anyhow::Result<()> {
    // A mistake in the manifest shows before the wait for the build.
    let manifest = manifest.map_or_else(|| project.manifest(), |given| Ok(Some(given)))?;
    seal(
        &tabwarden_authoring::compile(project)?,
        manifest.as_ref(),
        out,
    )
}

/// Stores the tools and the manifest in the component and writes it. Its compiled form stays in the cache.
fn seal(unsealed: &[u8], manifest: Option<&Manifest>, out: &Path) -> anyhow::Result<()> {
    let cache = Folders::find().ok().map(|folders| folders.compiled());
    let sealed = compiling(unsealed, || {
        tabwarden_runtime::seal(unsealed, manifest, cache.as_deref())
    })
    .with_context(|| format!("Cannot make {}", out.display()))?;
    let inspection = tabwarden_runtime::inspect(&sealed)?;
    super::lint::warn(&inspection);
    let Inspection { tools, hooks, .. } = inspection;
    write_atomically(out, &sealed)?;
    let names: Vec<_> = (tools.iter().map(|tool| tool.name.as_str()))
        .chain(hooks.iter().map(|hook| hook.name.as_str()))
        .collect();
    errln!("Built {} ({}).", names.join(", "), size(&sealed));
    Ok(())
}

/// Shows progress on stderr while `work` compiles a component.
pub fn compiling<T>(component: &[u8], work: impl FnOnce() -> T) -> T {
    if component.len() < MIN_BYTES_FOR_PROGRESS {
        return work();
    }
    let message = format!("Compiling {} to machine code, once", size(component));
    if !std::io::stderr().is_terminal() {
        errln!("{message}.");
        return work();
    }
    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})");
    let spinner = ProgressBar::new_spinner()
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
        .with_message(message);
    spinner.enable_steady_tick(Duration::from_millis(100));
    let result = work();
    spinner.finish_and_clear();
    result
}

pub fn size(component: &[u8]) -> String {
    indicatif::DecimalBytes(component.len() as u64).to_string()
}
