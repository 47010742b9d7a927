//! Tabwarden's own files, which stay out of reach even inside a tool's folders.

use std::path::{Path, PathBuf};

use parking_lot::RwLock;

/// Starts the name of a browser's temporary folder, which holds its profile.
const BROWSER_PREFIX: &[u8] = b"tabwarden-browser-";

/// Guards the list, which grows as keys are added.
#[derive(Default)]
pub struct Protected(RwLock<Vec<PathBuf>>);

impl Protected {
    pub fn new(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let protected = Self::default();
        paths.into_iter().for_each(|path| protected.add(path));
        protected
    }

    pub fn add(&self, path: PathBuf) {
        let path = std::path::absolute(&path).unwrap_or(path);
        let mut paths = self.0.write();
        if !paths.contains(&path) {
            paths.push(path);
        }
    }

    /// Whether a tool must not reach `path` through `root`. Both have their
    /// symlinks resolved. A protected folder that lies around the root does not
    /// count: the operator chose that root, as with an output folder in the state folder.
    pub(super) fn covers(&self, root: &Path, path: &Path) -> bool {
        if path
            .iter()
            .any(|name| name.as_encoded_bytes().starts_with(BROWSER_PREFIX))
        {
            return true;
        }
        // Resolved now, because many of them are made after startup.
        self.0
            .read()
            .iter()
            .map(|protected| resolve(protected))
            .filter(|protected| protected.starts_with(root))
            .any(|protected| path.starts_with(&protected) || is_companion(path, &protected))
    }
}

/// Resolves the part of a path that exists.
pub(super) fn resolve(path: &Path) -> PathBuf {
    match (path.canonicalize(), path.parent(), path.file_name()) {
        (Ok(real), ..) => real,
        (_, Some(parent), Some(name)) => resolve(parent).join(name),
        _ => path.to_owned(),
    }
}

/// A rotated log, a lock or a journal: `audit.jsonl.1`, `ledger.db-wal`.
fn is_companion(path: &Path, protected: &Path) -> bool {
    let suffix = path
        .as_os_str()
        .as_encoded_bytes()
        .strip_prefix(protected.as_os_str().as_encoded_bytes());
    matches!(suffix, Some([b'.' | b'-', ..])) && !protected.is_dir()
}
