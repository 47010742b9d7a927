//! The copies of uploaded files. A page may read one at any time, so each lasts as long as its page.

use parking_lot::Mutex;
use tempfile::TempDir;

use crate::error::{Error, Result};
use crate::options::Upload;
use crate::page::PagesState;

/// For all the open pages of a session.
const MAX_COPIES_GIB: u64 = 4;
/// What a file counts as at least, so that the limit also bounds their number.
const MIN_FILE_BYTES: u64 = 64 << 10;

/// Guards the copies.
#[derive(Default)]
pub struct Uploads(Mutex<Vec<Copy>>);

struct Copy {
    /// The main document of the tab that got it.
    page: u64,
    bytes: u64,
    _folder: TempDir,
}

impl Uploads {
    pub fn check_room(&self, bytes: u64) -> Result<()> {
        let held: u64 = self.0.lock().iter().map(|copy| copy.bytes).sum();
        let fix = match held + bytes <= MAX_COPIES_GIB << 30 {
            true => return Ok(()),
            false if bytes > MAX_COPIES_GIB << 30 => "These files are larger than that.",
            false => "Reload or close a page that has had uploads, and try again.",
        };
        Err(Error::Invalid(format!(
            "Nothing was uploaded: a session's open pages may be given {MAX_COPIES_GIB} GiB in all. {fix}"
        )))
    }

    pub fn keep(&self, page: u64, bytes: u64, folder: TempDir) {
        self.0.lock().push(Copy {
            page,
            bytes,
            _folder: folder,
        });
    }

    /// Takes those whose page is gone. The future deletes them.
    pub fn release(&self, state: &PagesState) -> impl Future<Output = ()> + use<> {
        let is_gone = |copy: &mut Copy| state.tabs.iter().all(|it| it.main().document != copy.page);
        let gone = Vec::from_iter(self.0.lock().extract_if(.., is_gone));
        async move {
            if !gone.is_empty() {
                _ = tokio::task::spawn_blocking(move || drop(gone)).await;
            }
        }
    }
}

/// The sizes of its files.
pub fn sizes(upload: &Upload) -> Vec<u64> {
    let files = (upload.files.iter()).filter_map(|file| (file.open)().ok()?.metadata().ok());
    files.map(|file| file.len().max(MIN_FILE_BYTES)).collect()
}
