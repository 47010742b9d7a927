//! The plugins' key-value stores: a private folder for each plugin, with a file for each key.

mod entries;
mod error;
mod file;
mod store;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::{fs, io};

use parking_lot::Mutex;
use sha2::{Digest, Sha256};

pub use self::error::{FileProblem, StoreError};
pub use self::store::{PluginStore, StoreReply};
use crate::private;

const EXTENSION: &str = "sqlite";

/// The folder of all stores, as the local user or one key has it. Clones share their queues.
#[derive(Clone)]
pub struct PluginStores {
    folder: PathBuf,
    /// What the files of the user or the key are called.
    owner: String,
    /// Guards the queue of each store that is in use, by its name.
    turns: Arc<Mutex<HashMap<String, Weak<tokio::sync::Mutex<()>>>>>,
}

/// What a plugin has stored, over all keys.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct StoreUsage {
    /// One for the local user, and one for each key.
    pub stores: usize,
    /// On disk.
    pub bytes: u64,
    /// The private sites whose content any of them may hold.
    pub private: BTreeSet<String>,
    /// How many are damaged, are of a newer format, or cannot be opened.
    pub unreadable: usize,
}

impl PluginStores {
    /// The local user's. Nothing is made until something is set.
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            owner: private::owner_name(None),
            turns: Arc::default(),
        }
    }

    /// Those of a key, by its identity, or with none the local user's.
    #[must_use]
    pub fn of_key(&self, key: Option<&str>) -> Self {
        Self {
            owner: private::owner_name(key),
            ..self.clone()
        }
    }

    pub fn store(&self, plugin: &str, is_bundled: bool) -> PluginStore {
        let folder = folder_name(plugin, is_bundled);
        let name = format!("{folder}/{}.{EXTENSION}", self.owner);
        let mut turns = self.turns.lock();
        let turn = turns.get(&name).and_then(Weak::upgrade).unwrap_or_default();
        turns.insert(name.clone(), Arc::downgrade(&turn));
        PluginStore {
            path: self.folder.join(&name),
            name,
            turn,
        }
    }

    /// What a third-party plugin has stored, for the user and for every key. It blocks.
    pub fn usage(&self, plugin: &str) -> io::Result<StoreUsage> {
        let mut usage = StoreUsage::default();
        let files = match fs::read_dir(self.folder.join(folder_name(plugin, false))) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(usage),
            other => other?,
        };
        for entry in files {
            let path = entry?.path();
            // A journal comes and goes.
            usage.bytes += path.metadata().map_or(0, |it| it.len());
            if path.extension().is_some_and(|it| it == EXTENSION) {
                usage.stores += 1;
                match private_origins(&path) {
                    Ok(origins) => usage.private.extend(origins),
                    Err(_) => usage.unreadable += 1,
                }
            }
        }
        Ok(usage)
    }

    /// Deletes all of that, and returns what it was. It blocks.
    pub fn remove(&self, plugin: &str) -> io::Result<StoreUsage> {
        let usage = self.usage(plugin)?;
        match fs::remove_dir_all(self.folder.join(folder_name(plugin, false))) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(usage),
        }
    }
}

fn private_origins(path: &Path) -> Result<Vec<String>, FileProblem> {
    match file::open(path)? {
        Some(mut connection) => entries::private_origins(&file::begin(&mut connection, false)?),
        None => Ok(Vec::new()),
    }
}

/// A name that a file system could take for another, or for a path, is hashed.
fn folder_name(plugin: &str, is_bundled: bool) -> String {
    let kind = if is_bundled { "bundled" } else { "plugin" };
    let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    match plugin.len() <= 100 && plugin.bytes().all(is_plain) {
        true => format!("{kind}-{plugin}"),
        false => format!("{kind}.{}", hex::encode(&Sha256::digest(plugin)[..16])),
    }
}
