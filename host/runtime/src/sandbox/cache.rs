//! Compiled components on disk, named by their source's digest.
//!
//! Loading one runs it as native code, so the folder must be the user's alone, and a damaged
//! file would crash the process. So each ends with the SHA-256 of what comes before.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use wasmtime::component::Component;

use super::engine::engine;
use tabwarden_system::private;

const EXTENSION: &str = "cwasm";
/// Goes into the names, so that no file without a checksum is taken for a damaged one.
const FORMAT: u32 = 2;
/// Each rebuild of a Python plugin leaves tens of megabytes.
const MAX_BYTES: u64 = 1 << 30;

pub(crate) struct Cache {
    folder: PathBuf,
    /// Tells apart what other versions, settings and processors compiled.
    engine_hash: u64,
}

impl Cache {
    /// Gives none, with a warning, if the folder cannot be trusted.
    pub fn open(cache_dir: &Path) -> Option<Self> {
        let folder = cache_dir.join("compiled");
        if let Err(error) =
            private::create_dir(&folder).and_then(|()| private::check_owner(&folder))
        {
            tracing::warn!(
                "Plugins are compiled at every start, because the cache {} is not usable: {error}.",
                folder.display()
            );
            return None;
        }
        let mut hasher = DefaultHasher::new();
        FORMAT.hash(&mut hasher);
        engine()
            .ok()?
            .precompile_compatibility_hash()
            .hash(&mut hasher);
        Some(Self {
            folder,
            engine_hash: hasher.finish(),
        })
    }

    /// A file that is missing, damaged or unreadable is a miss, and gets replaced.
    #[allow(unsafe_code)]
    pub fn load(&self, digest: &str) -> Option<Component> {
        let path = self.path(digest);
        let mut file = File::open(&path).ok()?;
        if !is_intact(&mut file).unwrap_or(false) {
            tracing::warn!(
                "{} is damaged, so its plugin is compiled again.",
                path.display()
            );
            return None;
        }
        // SAFETY: only this user can write to the folder, no tool can reach it,
        // and `store` replaces a file whole and never changes a mapped one.
        unsafe { Component::deserialize_file(engine().ok()?, path) }.ok()
    }

    pub fn store(&self, digest: &str, component: &Component) {
        let stored = component
            .serialize()
            .map_err(|error| io::Error::other(error.to_string()))
            .and_then(|mut bytes| {
                bytes.extend(Sha256::digest(&bytes));
                private::write(&self.path(digest), &bytes)
            })
            .and_then(|()| self.prune());
        if let Err(error) = stored {
            tracing::warn!(
                "Could not update the cache {}: {error}.",
                self.folder.display()
            );
        }
    }

    fn path(&self, digest: &str) -> PathBuf {
        let hash = digest.trim_start_matches("sha256:");
        self.folder
            .join(format!("{hash}-{:016x}.{EXTENSION}", self.engine_hash))
    }

    fn prune(&self) -> io::Result<()> {
        let mut files: Vec<_> = fs::read_dir(&self.folder)?
            .filter_map(|entry| {
                let path = entry.ok()?.path();
                let metadata = path.metadata().ok()?;
                let used = metadata.accessed().or_else(|_| metadata.modified()).ok()?;
                (path.extension()? == EXTENSION).then_some((used, metadata.len(), path))
            })
            .collect();
        files.sort_by_key(|(used, ..)| Reverse(*used));
        let mut total = 0;
        for (_, size, path) in files {
            total += size;
            if total > MAX_BYTES {
                // Another server may have removed it, or may hold it open on Windows.
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

/// Reads through a small buffer, since a mapping that was read whole would stay resident.
fn is_intact(file: &mut File) -> io::Result<bool> {
    let (mut hasher, mut stored) = (Sha256::new(), [0; 32]);
    let length = file.metadata()?.len().saturating_sub(stored.len() as u64);
    let mut code = BufReader::with_capacity(64 << 10, file.take(length));
    while let part @ [_, ..] = code.fill_buf()? {
        hasher.update(part);
        let length = part.len();
        code.consume(length);
    }
    file.read_exact(&mut stored)?;
    Ok(hasher.finalize()[..] == stored)
}
