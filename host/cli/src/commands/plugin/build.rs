//! `plugin new` and `plugin build`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};
use indicatif::{ProgressBar, ProgressStyle};
use tabwarden_authoring::{Language, Project, scaffold, write_atomically};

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
}

pub fn new(folder: &Path, language: Language) -> anyhow::Result<Status> {
    let name = scaffold(folder, language)?.name;
    let (folder, entry) = (folder.display(), language.entry());
    println!("Made {folder}. Its tools are in {entry}. Next:\n");
    println!("    tabwarden plugin build {folder}");
    println!("    tabwarden plugin test {folder}");
    println!("    tabwarden serve --plugin {folder}/dist/{name}.wasm");
    Ok(Status::Done)
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let source = &args.source;
    let out = if source.is_file() {
        let Some(out) = &args.out else {
            bail!(
                "{} is a file and not a project, so say where its component goes with --out FILE.",
                source.display()
            );
        };
        seal(&super::inspect::read(source)?, out)?;
        out.clone()
    } else {
        let project = Project::open(source)?;
        let out = args.out.clone().unwrap_or_else(|| project.component());
        seal(&tabwarden_authoring::compile(&project)?, &out)?;
        out
    };
    println!("{}", std::path::absolute(out)?.display());
    Ok(Status::Done)
}

/// Stores the tools in the component and writes it. Its compiled form stays in the cache.
pub fn seal(unsealed: &[u8], out: &Path) -> anyhow::Result<()> {
    let cache = Folders::find().ok().map(|folders| folders.compiled());
    let sealed = compiling(unsealed, || {
        tabwarden_runtime::seal(unsealed, cache.as_deref())
    })
    .with_context(|| format!("Cannot make {}", out.display()))?;
    let tools = tabwarden_runtime::inspect(&sealed)?.tools;
    write_atomically(out, &sealed)?;
    let names: Vec<_> = tools.iter().map(|tool| tool.name.as_str()).collect();
    eprintln!("Built {} ({}).", names.join(", "), size(&sealed));
    Ok(())
}

/// Shows progress on stderr while `work` compiles a component.
pub fn compiling<T>(component: &[u8], work: impl FnOnce() -> T) -> T {
    if component.len() < MIN_BYTES_FOR_PROGRESS {
        return work();
    }
    let message = format!("Compiling {} to machine code, once", size(component));
    if !std::io::stderr().is_terminal() {
        eprintln!("{message}.");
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
