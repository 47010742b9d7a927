//! One folder that no path or symlink leads out of.

use std::io;
use std::path::{Component, Path, PathBuf};

use cap_std::ambient_authority;
use cap_std::fs::Dir;

use super::error::FileError;

pub struct Root {
    pub(super) dir: Dir,
    /// As the operator wrote it, made absolute.
    path: PathBuf,
    /// With every symlink resolved.
    real: PathBuf,
}

impl Root {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self {
            dir: Dir::open_ambient_dir(path, ambient_authority())?,
            path: std::path::absolute(path)?,
            real: path.canonicalize()?,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn real(&self) -> &Path {
        &self.real
    }

    /// Makes a path relative to this folder by its text alone.
    pub(super) fn relative(&self, path: &Path) -> Result<PathBuf, FileError> {
        let path = [&self.path, &self.real]
            .into_iter()
            .find_map(|prefix| path.strip_prefix(prefix).ok())
            .unwrap_or(path);
        let mut relative = PathBuf::new();
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir if relative.pop() => {}
                Component::Normal(name) => relative.push(name),
                _ => return Err(FileError::Outside),
            }
        }
        visible(relative)
    }

    /// Follows a relative path's symlinks. One may stay inside and still end at a hidden file.
    pub(super) fn resolve(&self, relative: &Path) -> Result<PathBuf, FileError> {
        if relative.as_os_str().is_empty() {
            return Ok(PathBuf::new());
        }
        let resolved = self.dir.canonicalize(relative)?;
        // The system's own answer has the letter case and the long names that are on disk.
        let real = self.real.join(resolved).canonicalize()?;
        visible(
            real.strip_prefix(&self.real)
                .map_err(|_| FileError::Outside)?
                .to_owned(),
        )
    }
}

fn visible(path: PathBuf) -> Result<PathBuf, FileError> {
    match path
        .iter()
        .any(|name| name.as_encoded_bytes().starts_with(b"."))
    {
        true => Err(FileError::Hidden),
        false => Ok(path),
    }
}
