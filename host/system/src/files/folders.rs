//! Keeps every path inside the workspace or the output folder.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cap_std::fs::OpenOptions;

use super::error::FileError;
use super::names;
use super::output::{Output, is_session_folder};
use super::pages::{self, PageFile};
use super::protected::{self, Protected};
use super::root::Root;
use crate::error::blocking;
use crate::private;

/// The folders of one session. Its methods block, unless they are async.
pub struct Folders {
    workspace: Option<Arc<Root>>,
    /// The output folder of all of the caller's sessions.
    shared_output: Arc<Output>,
    output: PathBuf,
    protected: Arc<Protected>,
    pub(super) is_of_key: bool,
}

impl Folders {
    /// With a session's id, its output goes to a folder of its own.
    pub fn new(
        workspace: Option<Arc<Root>>,
        shared_output: Arc<Output>,
        session: Option<&str>,
        protected: Arc<Protected>,
    ) -> Self {
        let own = session.map(|id| shared_output.of_session(id));
        let output = own.unwrap_or_else(|| shared_output.path.clone());
        Self {
            workspace,
            shared_output,
            output,
            protected,
            is_of_key: false,
        }
    }

    /// Says whether these are a key's, which never gets the working folder as its workspace.
    #[must_use]
    pub fn of_key(mut self, is_of_key: bool) -> Self {
        self.is_of_key = is_of_key;
        self
    }

    pub fn output(&self) -> &Path {
        &self.output
    }

    pub(crate) fn workspace(&self) -> Result<&Root, FileError> {
        self.workspace.as_deref().ok_or(FileError::NoWorkspace)
    }

    /// Opens a file of the workspace, or else of the output folder.
    pub(crate) fn open(&self, path: &Path) -> Result<File, FileError> {
        self.find(path, |root| self.open_in(root, path))
    }

    /// Tries `look` in the workspace, and then in the output folder.
    pub(super) fn find<T>(
        &self,
        path: &Path,
        look: impl Fn(&Arc<Root>) -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        let in_workspace = || look(self.workspace.as_ref().ok_or(FileError::NoWorkspace)?);
        let in_output = || look(&Arc::new(Root::open(&self.output)?));
        if path.starts_with(&self.output) {
            return in_output();
        }
        in_workspace().or_else(|error| match error {
            FileError::NoWorkspace if path.is_absolute() => {
                in_output().map_err(|_| FileError::Outside)
            }
            FileError::Missing | FileError::NoWorkspace | FileError::Outside => {
                in_output().map_err(|_| error)
            }
            _ => Err(error),
        })
    }

    /// Checks a path for a command, and returns it relative to the workspace.
    /// It need not exist, since commands take patterns and `file:line` too.
    pub(crate) fn workspace_path(&self, path: &Path) -> Result<PathBuf, FileError> {
        let root = self.workspace()?;
        let relative = root.relative(path)?;
        self.reach_new(root, &relative)?;
        Ok(relative)
    }

    /// Makes the folder for a new file. Returns the output folder, that folder in it, and the name.
    pub(crate) fn place_for(&self, path: &Path) -> Result<(Root, PathBuf, String), FileError> {
        private::create_dir(&self.output)?;
        let root = Root::open(&self.output)?;
        let relative = root.relative(path)?;
        if !names::is_printable(&relative.to_string_lossy()) {
            return Err(FileError::Unprintable);
        }
        let (Some(parent), Some(name)) = (relative.parent(), relative.file_name()) else {
            return Err(FileError::NotAFile);
        };
        self.reach_new(&root, parent)?;
        root.dir.create_dir_all(Path::new(".").join(parent))?;
        let folder = self.reach(&root, parent)?;
        self.admit(&root, &folder.join(name))?;
        Ok((root, folder, name.to_string_lossy().into()))
    }

    /// Writes a new file, under another name if this one is taken. Returns its
    /// path relative to the output folder.
    pub(crate) fn create(
        &self,
        path: &Path,
        mut content: impl Read,
        bytes: u64,
    ) -> Result<PathBuf, FileError> {
        let (root, folder, name) = self.place_for(path)?;
        let mut taken = 0;
        loop {
            let path = folder.join(names::numbered(&name, taken));
            self.admit(&root, &path)?;
            match root
                .dir
                .open_with(&path, OpenOptions::new().write(true).create_new(true))
            {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => taken += 1,
                file => {
                    let mut file = file?.into_std();
                    let written = (self.shared_output.reserve(&self.output.join(&path), bytes))
                        .and_then(|()| io::copy(&mut content, &mut file).map_err(FileError::Io));
                    if let Err(error) = written {
                        // Half a file would pass for the whole.
                        let _ = root.dir.remove_file(&path);
                        return Err(error);
                    }
                    return Ok(path);
                }
            }
        }
    }

    /// Writes a new file outside any call. Returns its full path, or a sentence on why it was not written.
    pub async fn keep(
        self: &Arc<Self>,
        path: PathBuf,
        data: Arc<Vec<u8>>,
    ) -> Result<String, String> {
        let folders = Arc::clone(self);
        match blocking(move || folders.create(&path, data.as_slice(), data.len() as u64)).await {
            Ok(Ok(path)) => Ok(self.output.join(path).display().to_string()),
            Ok(Err(error)) => Err(format!("Its file could not be written: {error}.")),
            Err(_) => Err("Its file could not be written.".into()),
        }
    }

    /// Keeps a copy of a download under a safe name. Returns its full path, or why it was not kept.
    pub async fn keep_download(
        self: &Arc<Self>,
        suggested_name: &str,
        file: &Path,
    ) -> Result<String, String> {
        let (folders, name, file) = (
            Arc::clone(self),
            names::safe(suggested_name),
            file.to_owned(),
        );
        let copy = move || {
            let file = File::open(file)?;
            folders.create(Path::new(&name), &file, file.metadata()?.len())
        };
        match blocking(copy).await {
            Ok(Ok(path)) => Ok(self.output.join(path).display().to_string()),
            Ok(Err(error)) => Err(format!("{error}.")),
            Err(_) => Err("it could not be copied.".into()),
        }
    }

    pub async fn read_page(self: &Arc<Self>, path: &Path) -> PageFile {
        let (folders, path) = (Arc::clone(self), path.to_owned());
        let read = blocking(move || pages::read(&folders, &path)).await;
        read.unwrap_or_else(|_| PageFile::Withheld("it could not be read".into()))
    }

    pub(super) fn is_output(&self, real: &Path) -> bool {
        real.starts_with(protected::resolve(&self.shared_output.path))
    }

    /// Where a relative path leads, if a tool may go there.
    pub(super) fn locate(&self, root: &Root, relative: &Path) -> Result<PathBuf, FileError> {
        self.admit(root, relative)?;
        Ok(Path::new(".").join(self.reach(root, relative)?))
    }

    pub(super) fn open_in(&self, root: &Root, path: &Path) -> Result<File, FileError> {
        let resolved = self.locate(root, &root.relative(path)?)?;
        // Opening a pipe would block for ever.
        if !root.dir.metadata(&resolved)?.is_file() {
            return Err(FileError::NotAFile);
        }
        Ok(root.dir.open(&resolved)?.into_std())
    }

    fn reach(&self, root: &Root, relative: &Path) -> Result<PathBuf, FileError> {
        let resolved = root.resolve(relative)?;
        self.admit(root, &resolved)?;
        Ok(resolved)
    }

    /// Judges a path that may not exist by where its existing part leads.
    fn reach_new(&self, root: &Root, relative: &Path) -> Result<(), FileError> {
        for known in relative.ancestors() {
            match self.reach(root, known) {
                Err(FileError::Missing) => {}
                resolved => {
                    let rest = relative.strip_prefix(known).unwrap_or(relative);
                    return self.admit(root, &resolved?.join(rest));
                }
            }
        }
        Err(FileError::Missing)
    }

    fn admit(&self, root: &Root, relative: &Path) -> Result<(), FileError> {
        let real = root.real().join(relative);
        match self.protected.covers(root.real(), &real) || self.is_another_sessions(root, &real) {
            true => Err(FileError::Protected),
            false => Ok(()),
        }
    }

    fn is_another_sessions(&self, root: &Root, real: &Path) -> bool {
        let shared = protected::resolve(&self.shared_output.path);
        let Ok(rest) = real.strip_prefix(&shared) else {
            return false;
        };
        let own = self
            .output
            .strip_prefix(&self.shared_output.path)
            .unwrap_or(Path::new(""));
        let in_session_folder = rest.iter().next().is_some_and(is_session_folder);
        match own.as_os_str().is_empty() {
            true => in_session_folder,
            // What lies at the top is the user's own session's, unless that is the workspace too.
            false => {
                !rest.starts_with(own) && (in_session_folder || !root.real().starts_with(&shared))
            }
        }
    }
}

impl Drop for Folders {
    /// Removes a session's own folder if it is empty.
    fn drop(&mut self) {
        if self.output != self.shared_output.path {
            _ = std::fs::remove_dir(&self.output);
        }
    }
}
