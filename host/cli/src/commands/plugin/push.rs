//! `plugin push`: publishing a plugin in an OCI registry.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Context;
use tabwarden_authoring::{Artifact, Digest, Source};

use super::inspect::Plugin;
use super::source::Timeout;
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A component, or a built project
    #[arg(value_name = "FILE|DIR")]
    source: PathBuf,

    /// oci://HOST/REPOSITORY:TAG. With no tag, it is `latest`
    #[arg(value_name = "oci://REFERENCE")]
    target: OsString,

    #[command(flatten)]
    timeout: Timeout,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let target = Source::parse(&args.target)?;
    let Plugin {
        bytes, inspection, ..
    } = Plugin::open(&args.source)?;
    super::lint::warn(&inspection);
    if inspection.manifest.is_none() {
        errln!(
            "warning: It has no manifest, so it has no version, and asks for every site, secret and command. Add plugin.toml to its project."
        );
    }
    let artifact = Artifact {
        component: &bytes,
        manifest: inspection.manifest.as_ref(),
        imports: &inspection.imports,
        exports: &inspection.exports,
        created: format!("{:.0}", jiff::Timestamp::now()),
    };
    let push = tabwarden_authoring::push(&artifact, &target, args.timeout.duration());
    let exact = crate::block_on(async { Ok(push.await?) })
        .with_context(|| format!("Cannot push to {target}"))?;
    outln!("Pushed {target} ({}).", super::build::size(&bytes));
    outln!("Reference: {exact}");
    outln!("Digest: {}", inspection.digest);
    outln!("\nTo install exactly this file:\n");
    let hex = Digest::of(&bytes).hex();
    outln!("    tabwarden plugin add {target} --sha256 {hex}");
    Ok(Status::Done)
}
