//! One user's output folder, and the limit on what tools put there. Nothing is deleted to make room.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;

use super::error::FileError;

/// Starts the name of a session's own folder.
const SESSION_PREFIX: &str = "session-";
/// A session's id is this many bytes, in hexadecimal.
pub const SESSION_ID_BYTES: usize = 6;
/// What a file or a folder counts as at least, so that the limit also bounds their number.
const MIN_ENTRY_BYTES: u64 = 16 << 10;

/// The folder may be one that the user keeps other things in. So what counts is the folders of
/// sessions, however old, and what this server has written beside them.
pub struct Output {
    pub(super) path: PathBuf,
    max_bytes: u64,
    /// Guards the count, and is held while the folder is measured.
    usage: Mutex<Usage>,
}

#[derive(Default)]
struct Usage {
    /// None until it has been measured.
    bytes: Option<u64>,
    /// The entries at the top that this server has written in.
    written: HashSet<OsString>,
}

impl Output {
    /// Does no I/O.
    pub fn new(path: PathBuf, max_bytes: u64) -> Self {
        Self {
            path,
            max_bytes,
            usage: Mutex::default(),
        }
    }

    pub(super) fn of_session(&self, id: &str) -> PathBuf {
        self.path.join(format!("{SESSION_PREFIX}{id}"))
    }

    /// Counts a file that is about to be written at `path`, unless it does not fit.
    pub(super) fn reserve(&self, path: &Path, bytes: u64) -> Result<(), FileError> {
        let (mut usage, bytes) = (self.usage.lock(), bytes.max(MIN_ENTRY_BYTES));
        let fits = |used: &u64| used + bytes <= self.max_bytes;
        // Someone may have deleted files since.
        let used = (usage.bytes.filter(fits)).unwrap_or_else(|| self.measure(&mut usage.written));
        usage.bytes = Some(used);
        if !fits(&used) {
            return Err(FileError::OutputFull(self.max_bytes >> 20));
        }
        usage.bytes = Some(used + bytes);
        let top = (path.strip_prefix(&self.path).ok()).and_then(|rest| rest.iter().next());
        (usage.written).extend(top.filter(|it| !is_session_folder(it)).map(Into::into));
        Ok(())
    }

    fn measure(&self, written: &mut HashSet<OsString>) -> u64 {
        written.retain(|name| self.path.join(name).exists());
        let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
        let counts = |name: OsString| is_session_folder(&name) || written.contains(&name);
        let mut left = Vec::from_iter(entries(&self.path).filter(|it| counts(it.file_name())));
        let mut total = 0;
        while let Some(entry) = left.pop() {
            let Ok(metadata) = entry.metadata() else {
                continue;
            };
            total += metadata.len().max(MIN_ENTRY_BYTES);
            if metadata.is_dir() {
                left.extend(entries(&entry.path()));
            }
        }
        total
    }
}

pub(super) fn is_session_folder(name: &OsStr) -> bool {
    let id = name.to_str().and_then(|it| it.strip_prefix(SESSION_PREFIX));
    id.is_some_and(|id| {
        id.len() == SESSION_ID_BYTES * 2 && id.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}
