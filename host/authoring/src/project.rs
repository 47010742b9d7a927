//! A folder that holds a plugin's source.

use std::path::{Path, PathBuf};

use tabwarden_policy::Manifest;

use crate::{Error, Language, Name, embedded, files, manifest};

#[derive(Debug)]
pub struct Project {
    /// Absolute.
    pub folder: PathBuf,
    pub language: Language,
    pub name: Name,
}

impl Project {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let folder = std::path::absolute(folder).map_err(Error::io("find", folder))?;
        let folder: PathBuf = folder.components().collect();
        let has = |file| folder.join(file).is_file();
        let (language, manifest, keys): (_, _, &[_]) = if has("Cargo.toml") {
            (Language::Rust, "Cargo.toml", &["package", "name"])
        } else if has(Language::JavaScript.entry()) {
            (Language::JavaScript, "package.json", &["name"])
        } else if has(Language::Python.entry()) {
            (Language::Python, "pyproject.toml", &["project", "name"])
        } else {
            return Err(Error::NotAProject(folder));
        };
        let name = package_name(&folder.join(manifest), keys)?;
        Ok(Self {
            folder,
            language,
            name,
        })
    }

    /// Where a build puts the sealed component.
    pub fn component(&self) -> PathBuf {
        self.folder.join("dist").join(format!("{}.wasm", self.name))
    }

    /// What `plugin.toml` says, if the project has one.
    pub fn manifest(&self) -> Result<Option<Manifest>, Error> {
        let path = self.folder.join(manifest::FILE);
        path.exists()
            .then(|| manifest::read_manifest(&path))
            .transpose()
    }

    /// The files `tests/*.test.toml`, in order.
    pub fn test_files(&self) -> Result<Vec<PathBuf>, Error> {
        let mut paths = files::entries(&self.folder.join("tests"))?;
        paths.retain(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            // macOS leaves a binary `._NAME` beside each file that it copies to another system.
            name.ends_with(".test.toml") && !name.starts_with("._")
        });
        Ok(paths)
    }

    /// The folder that builds write and version control ignores.
    pub(crate) fn generated(&self) -> PathBuf {
        self.folder.join(".tabwarden")
    }

    pub(crate) fn write_sdk(&self) -> Result<(), Error> {
        // A crate that takes the SDK from somewhere else has no use for a copy.
        if self.language == Language::Rust
            && !files::read_text(&self.folder.join("Cargo.toml"))?.contains(".tabwarden")
        {
            return Ok(());
        }
        embedded::write_sdk(self.language, &self.generated())
    }
}

fn package_name(manifest: &Path, keys: &[&str]) -> Result<Name, Error> {
    let text = files::read_decoded(manifest)?;
    let root: serde_json::Value = if manifest.ends_with("package.json") {
        serde_json::from_str(&text).map_err(|error| Error::bad_file(manifest, error))?
    } else {
        toml::from_str(&text).map_err(|error| Error::bad_file(manifest, error))?
    };
    let name = keys.iter().fold(&root, |value, key| &value[key]).as_str();
    let name = name.ok_or_else(|| {
        let key = keys.join(".");
        Error::bad_file(manifest, format!("Set `{key}` to the plugin's name."))
    })?;
    // An npm name may start with a scope.
    let name = name.rsplit('/').next().unwrap_or(name);
    name.parse()
        .map_err(|error| Error::bad_file(manifest, error))
}
