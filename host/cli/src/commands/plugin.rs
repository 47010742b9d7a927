//! `tabwarden plugin`.

use crate::{options::Options, status::Status};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _options: &Options) -> anyhow::Result<Status> {
    anyhow::bail!("This build has no `plugin` commands.")
}
