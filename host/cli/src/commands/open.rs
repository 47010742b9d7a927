//! `tabwarden open`.

use serde_json::Map;
use tabwarden_runtime::Outcome;

use crate::{
    local::{Local, with_session},
    options::Options,
    status::Status,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Without a scheme, it gets http:// on loopback and https:// elsewhere
    url: String,
    /// Go ahead where the policy asks for force
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, options: &Options) -> anyhow::Result<Status> {
    with_session(options, async |local| {
        local.print(&navigate(local, args.url, args.force).await)
    })
}

pub async fn navigate(local: &Local, url: String, force: bool) -> Outcome {
    let arguments = Map::from_iter([("url".into(), url.into()), ("force".into(), force.into())]);
    local.call("browser_navigate", arguments).await
}
