//! Reading `plugin.toml`.

use std::path::Path;

use tabwarden_policy::Manifest;

use crate::transfer::Digest;
use crate::{Error, files};

/// Its name in a project.
pub(crate) const FILE: &str = "plugin.toml";

/// Reads a manifest, and names each of its scripts by the digest of that file.
pub fn read_manifest(path: &Path) -> Result<Manifest, Error> {
    let text = files::read_decoded(path)?;
    let folder = path.parent().unwrap_or(path);
    let digest_of = |script: &str| {
        let source = files::read_text(&folder.join(script)).map_err(|error| {
            format!("{error} `scripts` lists files, from the manifest's folder.")
        })?;
        Ok(Digest::of(source.as_ref()).to_string())
    };
    Manifest::from_toml(&text, digest_of).map_err(|problem| Error::bad_file(path, problem))
}
