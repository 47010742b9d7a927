//! `tabwarden completions` and `tabwarden man`, both made from the definitions of the flags.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Context;
use clap::CommandFactory;

use crate::{Cli, status::Status};

#[derive(Debug, clap::Args)]
pub struct CompletionsArgs {
    shell: clap_complete::Shell,
}

pub fn completions(args: CompletionsArgs) -> anyhow::Result<Status> {
    // The generator panics on a closed pipe, so it does not get stdout itself.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "tabwarden", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Done)
}

#[derive(Debug, clap::Args)]
pub struct ManArgs {
    /// Write a page for each command into this folder [default: print the main page]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    dir: Option<PathBuf>,
}

pub fn man(args: ManArgs) -> anyhow::Result<Status> {
    match args.dir {
        None => clap_mangen::Man::new(Cli::command()).render(&mut io::stdout())?,
        Some(dir) => fs::create_dir_all(&dir)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &dir))
            .with_context(|| format!("Cannot write the pages in {}", dir.display()))?,
    }
    Ok(Status::Done)
}
