//! `tabwarden plugin`: writing, checking and installing third-party plugins.

mod build;
mod inspect;
mod install;
mod site;
mod test;

use std::path::PathBuf;

use tabwarden_authoring::{Language, Name};

use crate::{options::Options, status::Status};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Write a working project, with a test and a README
    New {
        /// The folder to make, whose name is the plugin's
        name: PathBuf,
        /// rust, js or python
        #[arg(long, default_value = "rust")]
        lang: Language,
    },
    /// Make a project's component, and print its path
    Build(build::Args),
    /// Build a project and run its tests, or one call, in a real browser
    Test(test::Args),
    /// Show a plugin's tools, its digest and the rights that it asks for, without running it
    Inspect(inspect::Args),
    /// Show a plugin, ask, and install it with its digest pinned
    Add(install::Args),
    /// List the installed plugins
    List,
    /// Uninstall a plugin
    Remove { name: Name },
}

pub fn run(args: Args, options: &Options) -> anyhow::Result<Status> {
    let result = match args.command {
        Command::New { name, lang } => build::new(&name, lang),
        Command::Build(args) => build::run(&args),
        Command::Test(args) => test::run(&args, options),
        Command::Inspect(args) => inspect::run(&args, options),
        Command::Add(args) => install::add(&args, options),
        Command::List => install::list(),
        Command::Remove { name } => install::remove(&name, options),
    };
    match result {
        // A script can then tell a fault in the plugin's code from a missing toolchain.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(tabwarden_authoring::Error::is_in_source) =>
        {
            eprintln!("error: {error:#}");
            Ok(Status::Failed)
        }
        result => result,
    }
}
