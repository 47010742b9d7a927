//! A session's files: the workspace to read, and its output folder to write.

mod error;
mod folders;
mod listing;
mod names;
mod output;
mod pages;
mod protected;
mod root;
#[cfg(test)]
mod tests;

use std::borrow::Borrow;
use std::fs::File;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use self::error::FileError;
pub(crate) use self::error::FileUse;
pub use self::folders::Folders;
pub use self::listing::{ListedFile, Listing, MAX_FOLDER_BYTES, MAX_UPLOAD_FILES};
pub use self::output::{Output, SESSION_ID_BYTES};
pub use self::pages::PageFile;
pub use self::protected::Protected;
pub use self::root::Root;
use crate::error::{SystemError, blocking};
use crate::placeholders::Placeholders;

/// The folders as one call's plugins see them, with a placeholder for each one's path.
pub struct Files<'a> {
    pub folders: &'a Arc<Folders>,
    pub placeholders: &'a Placeholders,
}

pub struct OpenFile {
    /// As the plugin named it, with its placeholder filled in.
    pub path: PathBuf,
    pub file: File,
}

impl Files<'_> {
    pub async fn open(&self, named: &str) -> Result<OpenFile, SystemError> {
        let (folders, path) = (Arc::clone(self.folders), self.real_path(named));
        let opened = blocking(move || folders.open(&path).map(|file| OpenFile { path, file }));
        opened
            .await?
            .map_err(|error| error.explain(FileUse::Read, named, &self.about_workspace()))
    }

    /// The file at a path, or the files of the folder there.
    pub async fn list(&self, named: &str) -> Result<Listing, SystemError> {
        let (folders, path) = (Arc::clone(self.folders), self.real_path(named));
        let listed = blocking(move || listing::list(&folders, &path)).await?;
        listed.map_err(|error| error.explain(FileUse::Read, named, &self.about_workspace()))
    }

    /// The page that a path names, relative to the workspace. None if there is no such file.
    pub async fn find_page(&self, path: &Path) -> Result<Option<PathBuf>, SystemError> {
        let (folders, owned) = (Arc::clone(self.folders), path.to_owned());
        match blocking(move || pages::find(&folders, &owned)).await? {
            Ok(relative) => Ok(Some(relative)),
            Err(FileError::Missing | FileError::Io(_)) => Ok(None),
            Err(FileError::NoWorkspace) => Ok(None),
            Err(error) => {
                let named = path.to_string_lossy();
                Err(error.explain(FileUse::Open, &named, &self.about_workspace()))
            }
        }
    }

    /// Fails if [`create`](Self::create) would refuse the path.
    pub async fn check_new(&self, named: &str) -> Result<(), SystemError> {
        let (folders, path) = (Arc::clone(self.folders), self.real_path(named));
        let checked = blocking(move || folders.place_for(&path).map(drop)).await?;
        checked.map_err(|error| error.explain(FileUse::Write, named, &self.about_workspace()))
    }

    /// Returns the path that was written, which starts with the placeholder.
    pub async fn create(
        &self,
        named: &str,
        data: impl Borrow<Vec<u8>> + Send + 'static,
    ) -> Result<String, SystemError> {
        let (folders, path) = (Arc::clone(self.folders), self.real_path(named));
        let created = blocking(move || {
            let data = data.borrow().as_slice();
            folders.create(&path, data, data.len() as u64)
        })
        .await?;
        let created = created
            .map_err(|error| error.explain(FileUse::Write, named, &self.about_workspace()))?;
        let folder = self
            .placeholders
            .hide(&self.folders.output().to_string_lossy());
        Ok(format!("{folder}{MAIN_SEPARATOR}{}", created.display()))
    }

    /// Where the workspace is, or why there is none. A client may start the server anywhere.
    pub(crate) fn about_workspace(&self) -> String {
        match self.folders.workspace() {
            Ok(root) => format!(
                "The workspace is {}, and an operator can name another with --workspace.",
                self.placeholders.hide(&root.path().to_string_lossy())
            ),
            Err(_) if self.folders.is_of_key => {
                "This key has no workspace. An operator can name one with --workspace, for the key or the server.".into()
            }
            Err(_) => "There is no workspace, because the server was started in the home or the root folder. \
                An operator can name one with --workspace DIR."
                .into(),
        }
    }

    fn real_path(&self, named: &str) -> PathBuf {
        let output: &Path = self.folders.output();
        self.placeholders
            .restore_prefix(named, &output.to_string_lossy())
            .into()
    }
}
