//! The workspace's files as pages. The output folder is left out even where it lies inside,
//! since a download there is a stranger's page, and its scripts could read the workspace.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::FileError;
use super::folders::Folders;

pub const MAX_PAGE_BYTES: u64 = 64 << 20;
const INDEX: &str = "index.html";

pub enum PageFile {
    Found {
        /// Whether the path named its folder.
        is_index: bool,
        content: Vec<u8>,
    },
    Missing,
    /// With a clause that says why.
    Withheld(String),
}

/// The file that a path names, or else its folder's index, relative to the workspace.
pub(super) fn find(folders: &Folders, path: &Path) -> Result<PathBuf, FileError> {
    let root = folders.workspace()?;
    let mut relative = root.relative(path)?;
    if root.dir.is_dir(folders.locate(root, &relative)?) {
        relative.push(INDEX);
    }
    let resolved = folders.locate(root, &relative)?;
    if folders.is_output(&root.real().join(&resolved)) {
        return Err(FileError::InOutput);
    }
    match root.dir.metadata(&resolved)? {
        file if !file.is_file() => Err(FileError::NotAFile),
        file if file.len() > MAX_PAGE_BYTES => Err(FileError::PageTooLarge),
        _ => Ok(relative),
    }
}

pub(super) fn read(folders: &Arc<Folders>, path: &Path) -> PageFile {
    let found = find(folders, path).and_then(|relative| {
        let file = folders.open_in(folders.workspace()?, &relative)?;
        let mut content = Vec::new();
        file.take(MAX_PAGE_BYTES).read_to_end(&mut content)?;
        let is_index = relative.file_name() != path.file_name();
        Ok(PageFile::Found { is_index, content })
    });
    found.unwrap_or_else(|error| match error {
        FileError::Missing => PageFile::Missing,
        other => PageFile::Withheld(other.to_string()),
    })
}
