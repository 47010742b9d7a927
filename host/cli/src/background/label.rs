//! The private sites that have been read from a working folder.
//!
//! Stopping the server does not clear the model's memory, so they are kept in a file.

use std::{fs, io, path::PathBuf};

use anyhow::{Context, anyhow};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tabwarden_policy::PrivateOrigins;
use tabwarden_system::private;

use super::ServerFolder;

const VERSION: u32 = 1;
const CLEAR: &str = "`tabwarden stop --forget-private`";

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    origins: Vec<String>,
}

pub struct Label {
    pub shown: PrivateOrigins,
    path: PathBuf,
    /// Guards the file, and is how many origins it holds.
    saved: Mutex<usize>,
}

impl Label {
    /// A file that cannot be read is an error, since going on without it would lift the limit.
    pub fn load(folder: &ServerFolder) -> anyhow::Result<Self> {
        let path = path(folder);
        let shown = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(PrivateOrigins::default()),
            bytes => bytes.map_err(Into::into).and_then(|bytes| parse(&bytes)),
        };
        let shown = shown.map_err(|error| {
            anyhow!(
                "{} lists the private sites that were read from this folder, and cannot be used: {error}. A person can clear it with {CLEAR}.",
                path.display()
            )
        })?;
        Ok(Self {
            saved: shown.list().len().into(),
            shown,
            path,
        })
    }

    /// Writes the file if a site was added. Call it before a result leaves the server.
    pub fn save(&self) -> anyhow::Result<()> {
        let mut saved = self.saved.lock();
        let stored = Stored {
            version: VERSION,
            origins: self.shown.list(),
        };
        if stored.origins.len() != *saved {
            private::write(&self.path, &serde_json::to_vec(&stored)?)
                .with_context(|| format!("Cannot write {}", self.path.display()))?;
            *saved = stored.origins.len();
        }
        Ok(())
    }

    pub fn clear(folder: &ServerFolder) -> anyhow::Result<()> {
        let path = path(folder);
        fs::remove_file(&path).with_context(|| format!("Cannot remove {}", path.display()))
    }

    pub fn reminder(&self) -> Option<String> {
        let sites = self.shown.list().join(", ");
        (!sites.is_empty()).then(|| format!(
            "Private sites were read from this folder: {sites}. Their limits hold until a person runs {CLEAR}."
        ))
    }
}

fn path(folder: &ServerFolder) -> PathBuf {
    folder.path.join("private-sites.json")
}

fn parse(bytes: &[u8]) -> anyhow::Result<PrivateOrigins> {
    let Stored { version, origins } = serde_json::from_slice(bytes)?;
    anyhow::ensure!(
        version <= VERSION,
        "it is in format {version}, which needs a newer Tabwarden"
    );
    PrivateOrigins::from_list(&origins).context("one of its entries is not an origin")
}
