//! A private folder for a browser's profile, downloads and uploads.

use std::env;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use directories::BaseDirs;
use tempfile::TempDir;

const PREFIX: &str = "tabwarden-browser-";
const LOCK: &str = "in-use";
const MAX_SCRIPT_BYTES: u64 = 16 << 10;

/// Deleted on drop. A server that is killed leaves its folder unlocked, and
/// the next server to start deletes it.
pub struct Scratch {
    _lock: File,
    dir: TempDir,
    /// The folder of the same name that a browser with a temporary folder of its own has.
    private: Option<PathBuf>,
}

impl Scratch {
    /// `program` is the browser that will use it, if that is still to be started.
    pub fn new(program: Option<&Path>) -> io::Result<Self> {
        let parent = program.and_then(snap_folder).unwrap_or_else(env::temp_dir);
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let dir = builder.prefix(PREFIX).tempdir_in(&parent)?;
        // The lock gets its name only once it is held, so no sweep can take it first.
        let unnamed = dir.path().join("starting");
        let lock = File::create(&unnamed)?;
        lock.lock()?;
        fs::rename(unnamed, dir.path().join(LOCK))?;
        std::thread::spawn(move || sweep(&parent));
        Ok(Self {
            _lock: lock,
            dir,
            private: None,
        })
    }

    pub fn path(&self) -> &Path {
        self.dir.path()
    }

    /// A sandbox or a service manager may give the browser a temporary folder of its own. Linux
    /// shows each process's files under `/proc`, so they are then exchanged there.
    pub fn follow(&mut self, browser: u32) {
        let relative = self.path().strip_prefix("/").unwrap_or(self.path());
        let root = PathBuf::from(format!("/proc/{browser}/root"));
        let theirs = root.join(relative);
        let is_apart = root.read_dir().is_ok() && !theirs.join(LOCK).exists();
        self.private = Some(theirs).filter(|theirs| is_apart && make_private(theirs).is_ok());
    }

    /// Our path to the folder that the browser knows as [`path`](Self::path).
    pub fn shared(&self) -> &Path {
        self.private.as_deref().unwrap_or(self.path())
    }

    /// A new folder inside, which is deleted on drop, and the browser's path to it.
    pub fn folder(&self) -> io::Result<(TempDir, PathBuf)> {
        let folder = tempfile::tempdir_in(self.shared())?;
        let in_browser = (self.path()).join(folder.path().file_name().unwrap_or_default());
        Ok((folder, in_browser))
    }

    pub fn profile(&self) -> PathBuf {
        self.path().join("profile")
    }
}

fn make_private(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    #[cfg(unix)]
    fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

/// A snap has a `/tmp` of its own. This is the one folder that it and its user can both write.
fn snap_folder(program: &Path) -> Option<PathBuf> {
    let home = BaseDirs::new()?.home_dir().to_owned();
    let folder = home.join("snap").join(snap_name(program)?).join("common");
    fs::create_dir_all(&folder).ok().map(|()| folder)
}

/// The snap that a program is, or that it starts, as Ubuntu's `chromium-browser` script does.
fn snap_name(program: &Path) -> Option<String> {
    let mut script = String::new();
    if let Ok(file) = File::open(program) {
        let _ = file.take(MAX_SCRIPT_BYTES).read_to_string(&mut script);
    }
    let link = program.read_link().unwrap_or_default();
    let started = (script.lines()).filter(|line| line.trim_start().starts_with("exec "));
    let paths = [program, &link].map(|path| path.to_str().unwrap_or_default());
    paths.into_iter().chain(started).find_map(|text| {
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
        let name = text
            .split_once("/snap/bin/")?
            .1
            .split(|c| !is_in_name(c))
            .next()?;
        (!name.is_empty()).then(|| name.to_owned())
    })
}

fn sweep(temp: &Path) {
    for entry in temp.read_dir().into_iter().flatten().flatten() {
        let ours = entry.file_name().to_string_lossy().starts_with(PREFIX);
        if ours && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
