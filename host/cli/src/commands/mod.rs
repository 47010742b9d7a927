//! The subcommands, one to a file.

mod audit;
mod plugin;
mod policy;

use crate::{options::Options, status::Status};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Write, build, inspect and install third-party plugins
    Plugin(plugin::Args),
    /// Write, check and explain a policy
    Policy(policy::Args),
    /// Read the audit log, or turn a session into a Playwright test
    Audit(audit::Args),
}

impl Command {
    pub fn run(self, options: &Options) -> anyhow::Result<Status> {
        match self {
            Self::Plugin(args) => plugin::run(args, options),
            Self::Policy(args) => policy::run(args, options),
            Self::Audit(args) => audit::run(args, options),
        }
    }
}
