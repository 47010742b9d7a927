//! The private folder that holds one server's socket, locks, log and label.

use std::{
    env,
    fs::{self, File, OpenOptions, TryLockError},
    io,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::Context;
use tabwarden_system::private;

use super::platform;
use crate::folders::Folders;

/// Longer than replacing a server can take.
const TURN_TIMEOUT: Duration = Duration::from_secs(90);
const LOCK_POLL: Duration = Duration::from_millis(5);

pub struct ServerFolder {
    /// The working folder, with its links resolved.
    pub working: PathBuf,
    pub path: PathBuf,
}

impl ServerFolder {
    /// Finds the one for the working folder, and makes it if need be.
    pub fn find() -> anyhow::Result<Self> {
        let working = env::current_dir()
            .and_then(|folder| folder.canonicalize())
            .context("The working folder is gone or closed to this user. Change to another")?;
        let digest = tabwarden_runtime::digest(working.as_os_str().as_encoded_bytes());
        let servers = Folders::find()?.servers();
        let path = servers.join(&digest[digest.len() - 32..]);
        private::create_dir(&path)
            .and_then(|()| [&servers, &path].into_iter().try_for_each(|it| private::check_owner(it)))
            .with_context(|| {
                format!(
                    "The background server needs {}, writable by this user alone. Fix its permissions, or if a sandbox blocks it, run the command outside that",
                    path.display()
                )
            })?;
        Ok(Self { working, path })
    }

    pub fn log(&self) -> PathBuf {
        self.path.join("server.log")
    }

    /// It is there if a server has listened since the last `stop`.
    pub fn address(&self) -> PathBuf {
        self.path.join(platform::ADDRESS)
    }

    pub fn remove_address(&self) -> io::Result<()> {
        match fs::remove_file(self.address()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            result => result,
        }
    }

    /// Waits for the lock that a command holds while it starts or stops the server.
    pub fn lock_turn(&self) -> anyhow::Result<File> {
        self.lock("turn.lock", TURN_TIMEOUT)?.with_context(|| {
            format!(
                "Another `tabwarden call` or `stop` in this folder has held its lock for {} s. End that command, and try again.",
                TURN_TIMEOUT.as_secs()
            )
        })
    }

    /// Takes the lock that a server holds until its process ends. None if it is not free in time.
    pub fn lock_server(&self, timeout: Duration) -> anyhow::Result<Option<File>> {
        self.lock("server.lock", timeout)
    }

    fn lock(&self, name: &str, timeout: Duration) -> anyhow::Result<Option<File>> {
        let file = self.open(name).with_context(|| self.cannot_lock())?;
        let deadline = Instant::now() + timeout;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Some(file)),
                Err(TryLockError::WouldBlock) if Instant::now() >= deadline => return Ok(None),
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_POLL),
                Err(TryLockError::Error(error)) => return Err(error).context(self.cannot_lock()),
            }
        }
    }

    fn open(&self, name: &str) -> io::Result<File> {
        let mut options = OpenOptions::new();
        (options.write(true).create(true).truncate(false)).open(self.path.join(name))
    }

    fn cannot_lock(&self) -> String {
        format!(
            "Cannot lock a file in {}. This user must be able to write there, also from a sandbox",
            self.path.display()
        )
    }
}
