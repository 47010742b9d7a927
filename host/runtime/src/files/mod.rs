//! A session's files: the workspace to read, and its output folder to write.

mod names;
mod protected;
mod root;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cap_std::fs::OpenOptions;

pub(crate) use self::protected::Protected;
pub(crate) use self::root::Root;
use crate::{Principal, private};

/// Starts the name of a session's own folder, inside the output folder.
const SESSION_PREFIX: &str = "session-";

/// Each message is a clause about the path.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error("it leads outside the folders that tools may use")]
    Outside,
    #[error("hidden files and folders are out of a tool's reach")]
    Hidden,
    #[error("it is one of Tabwarden's own files, or another session's")]
    Protected,
    #[error(
        "there is no workspace, since none was named and the working folder is not a project's"
    )]
    NoWorkspace,
    #[error("there is no such file")]
    Missing,
    #[error("it is not a file")]
    NotAFile,
    #[error("{0}")]
    Io(io::Error),
}

impl FileError {
    /// Whether a rule forbids the path, as opposed to a mistake in it.
    pub fn is_denial(&self) -> bool {
        matches!(self, Self::Outside | Self::Hidden | Self::Protected)
    }
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            // cap-std reports an escape so. The system's own denials have a code.
            io::ErrorKind::PermissionDenied if error.raw_os_error().is_none() => Self::Outside,
            _ => Self::Io(error),
        }
    }
}

/// All of its methods block.
pub(crate) struct Folders {
    principal: Principal,
    output: PathBuf,
    protected: Arc<Protected>,
}

impl Folders {
    /// With a session's id, its output goes to a folder of its own.
    pub fn new(principal: Principal, session: Option<&str>, protected: Arc<Protected>) -> Self {
        let mut output = principal.0.output.clone();
        output.extend(session.map(|id| format!("{SESSION_PREFIX}{id}")));
        Self {
            principal,
            output,
            protected,
        }
    }

    pub fn output(&self) -> &Path {
        &self.output
    }

    pub fn workspace(&self) -> Result<&Root, FileError> {
        self.principal
            .0
            .workspace
            .as_ref()
            .ok_or(FileError::NoWorkspace)
    }

    /// Opens a file of the workspace, or else of the output folder.
    pub fn open(&self, path: &Path) -> Result<File, FileError> {
        let in_workspace = || self.open_in(self.workspace()?, path);
        let in_output = || self.open_in(&Root::open(&self.output)?, path);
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

    /// Checks a path for a command, and gives it relative to the workspace.
    /// It need not exist, since commands take patterns and `file:line` too.
    pub fn workspace_path(&self, path: &Path) -> Result<PathBuf, FileError> {
        let root = self.workspace()?;
        let relative = root.relative(path)?;
        self.reach_new(root, &relative)?;
        Ok(relative)
    }

    /// Writes a new file, under another name if this one is taken. Gives its
    /// path relative to the output folder.
    pub fn create(&self, path: &Path, mut content: impl Read) -> Result<PathBuf, FileError> {
        private::create_dir(&self.output)?;
        let root = Root::open(&self.output)?;
        let relative = root.relative(path)?;
        let (Some(parent), Some(name)) = (relative.parent(), relative.file_name()) else {
            return Err(FileError::NotAFile);
        };
        self.reach_new(&root, parent)?;
        root.dir.create_dir_all(Path::new(".").join(parent))?;
        let folder = self.reach(&root, parent)?;

        let name = name.to_string_lossy();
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
                    if let Err(error) = io::copy(&mut content, &mut file?.into_std()) {
                        // Half a file would pass for the whole.
                        let _ = root.dir.remove_file(&path);
                        return Err(FileError::Io(error));
                    }
                    return Ok(path);
                }
            }
        }
    }

    /// Keeps a copy of a download under a safe name, and gives its full path.
    pub fn keep_download(&self, suggested_name: &str, file: &Path) -> Result<PathBuf, FileError> {
        let name = names::safe(suggested_name);
        Ok(self
            .output
            .join(self.create(Path::new(&name), File::open(file)?)?))
    }

    fn open_in(&self, root: &Root, path: &Path) -> Result<File, FileError> {
        let relative = root.relative(path)?;
        self.admit(root, &relative)?;
        let resolved = Path::new(".").join(self.reach(root, &relative)?);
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
        let shared = protected::resolve(&self.principal.0.output);
        let Ok(rest) = real.strip_prefix(&shared) else {
            return false;
        };
        let own = self
            .output
            .strip_prefix(&self.principal.0.output)
            .unwrap_or(Path::new(""));
        let in_session_folder = rest
            .iter()
            .next()
            .and_then(|name| name.to_str())
            .is_some_and(|name| {
                name.strip_prefix(SESSION_PREFIX)
                    .is_some_and(crate::sessions::is_id)
            });
        match own.as_os_str().is_empty() {
            true => in_session_folder,
            // What lies at the top is the user's own session's, unless that is the workspace too.
            false => {
                !rest.starts_with(own) && (in_session_folder || !root.real().starts_with(&shared))
            }
        }
    }
}
