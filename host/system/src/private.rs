//! Folders and files that only the user may touch.

use std::fs::DirBuilder;
use std::io::{self, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

/// A file name for what belongs to a key, or with none to the local user.
pub(crate) fn owner_name(key: Option<&str>) -> String {
    // A hash keeps keys apart on a file system that ignores letter case.
    key.map_or("local".into(), |key| {
        format!("key-{}", hex::encode(&Sha256::digest(key)[..16]))
    })
}

/// Makes a folder, and any parent that is missing, closed to other users.
pub fn create_dir(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Fails if another user could have changed what a folder holds.
#[cfg(unix)]
pub fn check_owner(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;
    let metadata = path.metadata()?;
    if metadata.uid() != rustix::process::geteuid().as_raw() || metadata.mode() & 0o022 != 0 {
        return Err(io::Error::other("another user owns it or can write to it"));
    }
    Ok(())
}

/// A folder under a Windows profile inherits that profile's private access list.
#[cfg(not(unix))]
pub fn check_owner(path: &Path) -> io::Result<()> {
    path.metadata().map(drop)
}

/// Replaces a file in one step, so that a reader or a crash never meets half of it.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(())
}
