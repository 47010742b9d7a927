//! The flags of the commands that fetch a plugin, and the fetching.

use std::ffi::OsStr;
use std::time::Duration;

use anyhow::{Context, bail};
use tabwarden_authoring::{Digest, Fetch, Project, Source};

#[derive(Debug, clap::Args)]
pub struct Flags {
    /// Take only the .wasm file with this digest, as sha256sum prints it
    #[arg(long, value_name = "HEX")]
    pub sha256: Option<Digest>,

    #[command(flatten)]
    pub timeout: Timeout,
}

#[derive(Debug, clap::Args)]
pub struct Timeout {
    /// Give up when a server is silent for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
}

impl Flags {
    pub fn fetch(&self) -> Fetch {
        Fetch {
            digest: self.sha256.clone(),
            is_checked_later: false,
            timeout: self.timeout.duration(),
        }
    }
}

impl Timeout {
    pub fn duration(&self) -> Duration {
        Duration::from_secs(self.timeout)
    }
}

/// What an argument names. A project stands for the component that was last built in it.
pub fn locate(argument: &OsStr) -> anyhow::Result<Source> {
    match Source::parse(argument)? {
        Source::File(folder) if folder.is_dir() => {
            let path = Project::open(&folder)?.component();
            if !path.exists() {
                bail!(
                    "{0} is not built. Run `tabwarden plugin build {0}` first.",
                    folder.display()
                );
            }
            Ok(Source::File(path))
        }
        source => Ok(source),
    }
}

pub fn fetch(source: &Source, how: &Fetch) -> anyhow::Result<Vec<u8>> {
    let work = async { Ok(tabwarden_authoring::fetch(source, how).await?) };
    if let Source::File(_) = source {
        return futures::executor::block_on(work);
    }
    errln!("Fetching {source}");
    crate::block_on(work).with_context(|| format!("Cannot fetch {source}"))
}
