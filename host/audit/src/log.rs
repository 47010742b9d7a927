//! The file: appending, rotating, and sharing it with other servers.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::record::Record;

/// The size at which the log is rotated.
const ROTATE_AT: u64 = 10 << 20;

/// How long to wait for the lock. Another server holds it for one line.
const LOCK_TIMEOUT: Duration = Duration::from_millis(100);
const LOCK_RETRY: Duration = Duration::from_micros(200);

/// How many rotated files are kept, as `NAME.1` (the newest) and up.
pub(crate) const KEPT: u32 = 5;

#[derive(Debug, thiserror::Error)]
pub enum AuditError {
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error(
        "{}, line {line}: this record has version {version}, and this release reads version {}. Upgrade Tabwarden to read it.",
        path.display(), crate::VERSION
    )]
    Newer {
        path: PathBuf,
        line: usize,
        version: u64,
    },
}

/// A log file that several servers may write at once. Clones are the same log.
#[derive(Debug, Clone)]
pub struct AuditLog {
    path: Arc<Path>,
    rotate_at: u64,
    calls: Arc<AtomicU64>,
    /// Whether the last wait for the lock ran out.
    is_locked_out: Arc<AtomicBool>,
}

impl AuditLog {
    /// Does no I/O: the file and its folder are made on the first write.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into().into(),
            rotate_at: ROTATE_AT,
            calls: Arc::default(),
            is_locked_out: Arc::default(),
        }
    }

    /// Rotates at another size.
    #[must_use]
    pub fn rotating_at(self, bytes: u64) -> Self {
        Self {
            rotate_at: bytes,
            ..self
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether a path is the log or one of its rotated files.
    pub fn owns(&self, path: &Path) -> bool {
        path == self.path() || (1..=KEPT).any(|age| path == rotated(&self.path, age))
    }

    /// Checks that the log can be written, and adds nothing to it.
    pub fn probe(&self) -> Result<(), AuditError> {
        self.open()
            .map(drop)
            .map_err(|cause| self.write_error(cause))
    }

    /// The number of a new call.
    pub(crate) fn next_call(&self) -> u64 {
        self.calls.fetch_add(1, Ordering::Relaxed) + 1
    }

    /// Appends one line. With `durable`, it is on the disk when this returns.
    pub(crate) fn append(&self, record: &Record, durable: bool) -> Result<(), AuditError> {
        let write = || {
            let mut line = serde_json::to_vec(record)?;
            line.push(b'\n');
            self.append_line(line, durable)
        };
        write().map_err(|cause| self.write_error(cause))
    }

    fn append_line(&self, mut line: Vec<u8>, durable: bool) -> io::Result<()> {
        loop {
            // Opening for each line costs microseconds, and follows a file that
            // another server has rotated or an operator has removed.
            let mut file = self.open()?;
            if !file.metadata()?.is_file() {
                return file.write_all(&line);
            }
            let has_lock = self.lock(&file)?;
            let length = file.metadata()?.len();
            if !still_named(&file, &self.path) {
                continue;
            }
            if length > 0 && length + line.len() as u64 > self.rotate_at {
                if has_lock {
                    self.rotate()?;
                    continue;
                }
                if length > 2 * self.rotate_at {
                    return Err(io::Error::other(
                        "it is full, and another process's lock keeps it from being rotated",
                    ));
                }
            }
            // A server that was killed in mid-line must not spoil this line too.
            if length > 0 && last_byte(&mut file)? != b'\n' {
                line.insert(0, b'\n');
            }
            file.write_all(&line)?;
            if has_lock {
                file.unlock()?;
            }
            return if durable { file.sync_data() } else { Ok(()) };
        }
    }

    /// False if another process keeps the lock. Only rotating needs it, since one write to the end
    /// of a file is never mixed with another. So one line waits, and the later ones do not.
    fn lock(&self, file: &File) -> io::Result<bool> {
        let began = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(error)) => return Err(error),
                Err(_) if self.is_locked_out.load(Ordering::Relaxed) => return Ok(false),
                Err(_) if began.elapsed() < LOCK_TIMEOUT => std::thread::sleep(LOCK_RETRY),
                Err(_) => {
                    self.is_locked_out.store(true, Ordering::Relaxed);
                    tracing::warn!(
                        "Another process has locked the audit log {}. It is written all the same, and not rotated meanwhile.",
                        self.path.display()
                    );
                }
            }
        }
        self.is_locked_out.store(false, Ordering::Relaxed);
        Ok(true)
    }

    fn rotate(&self) -> io::Result<()> {
        for age in (1..KEPT).rev() {
            match fs::rename(rotated(&self.path, age), rotated(&self.path, age + 1)) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        fs::rename(&self.path, rotated(&self.path, 1))
    }

    fn open(&self) -> io::Result<File> {
        let mut options = OpenOptions::new();
        options.read(true).append(true).create(true);
        let mut folder = fs::DirBuilder::new();
        folder.recursive(true);
        #[cfg(unix)]
        {
            use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
            options.mode(0o600);
            folder.mode(0o700);
        }
        match (options.open(&self.path), self.path.parent()) {
            (Err(error), Some(parent)) if error.kind() == io::ErrorKind::NotFound => {
                folder.create(parent)?;
                options.open(&self.path)
            }
            (opened, _) => opened,
        }
    }

    fn write_error(&self, cause: io::Error) -> AuditError {
        AuditError::Write {
            path: self.path.to_path_buf(),
            cause,
        }
    }
}

pub(crate) fn rotated(path: &Path, age: u32) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{age}"));
    name.into()
}

fn last_byte(file: &mut File) -> io::Result<u8> {
    let mut byte = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut byte)?;
    Ok(byte[0])
}

/// False if the file was rotated while this server waited for its lock.
fn still_named(file: &File, path: &Path) -> bool {
    let (Ok(open), Ok(named)) = (file.metadata(), fs::metadata(path)) else {
        return false;
    };
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        (open.dev(), open.ino()) == (named.dev(), named.ino())
    }
    // Nobody can append to a locked file, so another length means another file.
    #[cfg(not(unix))]
    {
        open.len() == named.len()
    }
}
