//! The files that a path stands for in an upload: one file, or all that a folder holds.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::FileError;
use super::folders::Folders;
use super::root::Root;

pub const MAX_UPLOAD_FILES: usize = 2000;
/// For files in folders. One that is named by itself may have any size.
pub const MAX_FOLDER_BYTES: u64 = 1 << 30;
pub(super) const MAX_DEPTH: usize = 32;
/// Ends the walk of a tree that has few files, or that links make wide.
const MAX_ENTRIES: usize = 5 * MAX_UPLOAD_FILES;

pub struct Listing {
    /// As the plugin named it, with its placeholder filled in.
    pub path: PathBuf,
    pub name: String,
    pub is_folder: bool,
    pub files: Vec<ListedFile>,
    /// How many entries of a folder are hidden, protected, outside the allowed folders or not files.
    pub left_out: u32,
}

pub struct ListedFile {
    /// Starts with the listing's name, and has `/` between its parts.
    pub path: String,
    pub size: u64,
    /// Checks the path again. A folder may hold more files than a process can have open.
    pub open: Box<dyn Fn() -> io::Result<File> + Send + Sync>,
}

struct Walk<'a> {
    folders: &'a Arc<Folders>,
    root: &'a Arc<Root>,
    files: Vec<ListedFile>,
    left_out: u32,
    entries: usize,
    bytes: u64,
    /// The folders being walked, with their links resolved.
    parents: Vec<PathBuf>,
}

pub(super) fn list(folders: &Arc<Folders>, path: &Path) -> Result<Listing, FileError> {
    folders.find(path, |root| {
        let relative = root.relative(path)?;
        let name = (relative.file_name().or(root.real().file_name()))
            .map_or("upload".into(), |name| name.to_string_lossy().into_owned());
        let mut walk = Walk {
            folders,
            root,
            files: Vec::new(),
            left_out: 0,
            entries: 0,
            bytes: 0,
            parents: Vec::new(),
        };
        let is_folder = walk.add(&relative, name.clone())?;
        if walk.files.is_empty() {
            return Err(FileError::EmptyFolder);
        }
        Ok(Listing {
            path: path.to_owned(),
            name,
            is_folder,
            files: walk.files,
            left_out: walk.left_out,
        })
    })
}

impl Walk<'_> {
    /// Returns whether it is a folder.
    fn add(&mut self, relative: &Path, shown: String) -> Result<bool, FileError> {
        let resolved = self.folders.locate(self.root, relative)?;
        let metadata = self.root.dir.metadata(&resolved)?;
        if metadata.is_dir() {
            return self.add_folder(resolved, &shown).map(|()| true);
        }
        self.folders.open_in(self.root, relative)?;
        self.bytes += metadata.len();
        let is_in_folder = !self.parents.is_empty();
        if self.files.len() == MAX_UPLOAD_FILES || (is_in_folder && self.bytes > MAX_FOLDER_BYTES) {
            return Err(FileError::FolderTooLarge);
        }
        let (folders, root) = (Arc::clone(self.folders), Arc::clone(self.root));
        let relative = relative.to_owned();
        self.files.push(ListedFile {
            path: shown,
            size: metadata.len(),
            open: Box::new(move || folders.open_in(&root, &relative).map_err(io::Error::other)),
        });
        Ok(false)
    }

    fn add_folder(&mut self, resolved: PathBuf, shown: &str) -> Result<(), FileError> {
        // A link back to a folder above would never end.
        if self.parents.contains(&resolved) {
            return Err(FileError::NotAFile);
        }
        let entries = self.root.dir.read_dir(&resolved)?.take(MAX_ENTRIES + 1);
        let names = entries.map(|entry| Ok(entry?.file_name()));
        let mut names = names.collect::<io::Result<Vec<_>>>()?;
        self.entries += names.len();
        if self.entries > MAX_ENTRIES || self.parents.len() == MAX_DEPTH {
            return Err(FileError::FolderTooLarge);
        }
        names.sort();
        self.parents.push(resolved.clone());
        for name in names {
            let added = (self.root.relative(&resolved.join(&name))).and_then(|relative| {
                let name = name.to_str().ok_or(FileError::NotAFile)?;
                self.add(&relative, format!("{shown}/{name}"))
            });
            match added {
                Ok(_) => {}
                Err(error @ FileError::FolderTooLarge) => return Err(error),
                Err(_) => self.left_out += 1,
            }
        }
        self.parents.pop();
        Ok(())
    }
}
