//! `tabwarden plugin`: writing, checking, sharing and installing third-party plugins.

mod build;
mod inspect;
mod install;
mod lint;
mod list;
mod push;
mod remove;
mod review;
mod site;
mod source;
mod test;
mod update;

use std::path::PathBuf;

use tabwarden_authoring::Language;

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
    /// Fetch a plugin again from where it was added, and ask if it wants more
    Update(update::Args),
    /// Publish a plugin in an OCI registry
    Push(push::Args),
    /// List the installed plugins
    List,
    /// Uninstall a plugin, and delete its store
    Remove(remove::Args),
}

pub fn run(args: Args, options: &Options) -> anyhow::Result<Status> {
    let result = match args.command {
        Command::New { name, lang } => build::new(&name, lang),
        Command::Build(args) => build::run(&args),
        Command::Test(args) => test::run(&args, options),
        Command::Inspect(args) => inspect::run(&args, options),
        Command::Add(args) => install::add(&args, options),
        Command::Update(args) => update::run(&args, options),
        Command::Push(args) => push::run(&args),
        Command::List => list::run(),
        Command::Remove(args) => remove::run(&args, options),
    };
    match result {
        // A script can then tell a fault in the plugin's code from a missing toolchain.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(tabwarden_authoring::Error::is_in_source) =>
        {
            errln!("error: {error:#}");
            Ok(Status::Failed)
        }
        result => result,
    }
}
