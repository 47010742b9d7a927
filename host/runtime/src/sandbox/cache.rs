//! Compiled components on disk, named by their source's digest.
//!
//! Loading one runs it as native code, so the folder must be the user's alone.

use std::cmp::Reverse;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use wasmtime::component::Component;

use super::engine::engine;
use tabwarden_system::private;

const EXTENSION: &str = "cwasm";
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
        engine()
            .ok()?
            .precompile_compatibility_hash()
            .hash(&mut hasher);
        Some(Self {
            folder,
            engine_hash: hasher.finish(),
        })
    }

    /// A file that is missing or unreadable is a miss, and gets replaced.
    #[allow(unsafe_code)]
    pub fn load(&self, digest: &str) -> Option<Component> {
        // SAFETY: only this user can write to the folder, no tool can reach it,
        // and `store` replaces a file whole and never changes a mapped one.
        unsafe { Component::deserialize_file(engine().ok()?, self.path(digest)) }.ok()
    }

    pub fn store(&self, digest: &str, component: &Component) {
        let stored = component
            .serialize()
            .map_err(|error| io::Error::other(error.to_string()))
            .and_then(|bytes| private::write(&self.path(digest), &bytes))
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
