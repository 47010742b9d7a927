//! A private folder for a browser's profile, downloads and uploads.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

const PREFIX: &str = "tabwarden-browser-";
const LOCK: &str = "in-use";

/// Deleted on drop. A server that is killed leaves its folder unlocked, and
/// the next server to start deletes it.
pub struct Scratch {
    _lock: File,
    dir: TempDir,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let dir = builder.prefix(PREFIX).tempdir()?;
        // The lock gets its name only once it is held, so no sweep can take it first.
        let unnamed = dir.path().join("starting");
        let lock = File::create(&unnamed)?;
        lock.lock()?;
        fs::rename(unnamed, dir.path().join(LOCK))?;
        std::thread::spawn(|| sweep(&std::env::temp_dir()));
        Ok(Self { _lock: lock, dir })
    }

    pub fn path(&self) -> &Path {
        self.dir.path()
    }

    /// A new folder inside, which is deleted on drop.
    pub fn folder(&self) -> io::Result<TempDir> {
        tempfile::tempdir_in(self.path())
    }

    pub fn profile(&self) -> PathBuf {
        self.path().join("profile")
    }
}

fn sweep(temp: &Path) {
    for entry in temp.read_dir().into_iter().flatten().flatten() {
        let ours = entry.file_name().to_string_lossy().starts_with(PREFIX);
        if ours && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
