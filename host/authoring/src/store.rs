//! The installed plugins.
//!
//! Each has a record, `NAME.toml`, and a copy of its component, `NAME.DIGEST.wasm`.
//! The record is written last, so an interrupted upgrade leaves the old plugin whole.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tabwarden_policy::Scope;

use crate::{Error, Name, files};

const VERSION: u32 = 2;

/// A folder of installed plugins. It is created by the first `add`.
#[derive(Debug, Clone)]
pub struct Store {
    folder: PathBuf,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Installed {
    pub name: String,
    /// The store's copy of the component.
    pub path: PathBuf,
    pub record: Record,
}

/// What `NAME.toml` holds besides its version. Version 1 has only `digest` and `source`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// What the user approved. Whoever loads the copy must check it against this.
    pub digest: String,
    /// The file, URL or `oci://` reference that it was added from, with no credentials.
    pub source: String,
    /// Whether a part of the URL was left out of `source`, which then cannot be fetched again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub redacted: bool,
    /// Whether the user named the digest, so that an update must name one too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pinned: bool,
    /// The events of its hooks, which show that a plugin that no longer loads was a guard.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hooks: Vec<String>,
    /// The lists that the user accepted.
    pub accepted: Option<Scope>,
}

#[derive(Serialize)]
struct Written<'a> {
    version: u32,
    #[serde(flatten)]
    record: &'a Record,
}

impl Store {
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
        }
    }

    /// Every installed plugin, by name.
    pub fn installed(&self) -> Result<Vec<Installed>, Error> {
        self.names()?.iter().map(|name| self.get(name)).collect()
    }

    /// The names alone, which even a damaged record has.
    pub fn names(&self) -> Result<Vec<Name>, Error> {
        let name = |path: &PathBuf| {
            let stem = path.file_name()?.to_str()?.strip_suffix(".toml")?;
            stem.parse().ok()
        };
        let entries = files::entries(&self.folder)?;
        Ok(entries.iter().filter_map(name).collect())
    }

    pub fn get(&self, name: &Name) -> Result<Installed, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let bytes = files::read(&self.existing_record(name)?)?;
        let damaged = |error: toml::de::Error| Error::DamagedRecord {
            name: name.to_string(),
            problem: error.message().into(),
        };
        // A newer record may have any other fields, so its version is read alone first.
        let Versioned { version } = toml::from_slice(&bytes).map_err(damaged)?;
        if version > VERSION {
            let name = name.to_string();
            return Err(Error::NewerRecord { name, version });
        }
        let record: Record = toml::from_slice(&bytes).map_err(damaged)?;
        Ok(Installed {
            name: name.to_string(),
            path: self.copy(name, &record.digest),
            record,
        })
    }

    /// Installs a component, in place of any other of that name.
    pub fn add(&self, name: &Name, component: &[u8], record: &Record) -> Result<(), Error> {
        let (copy, path) = (self.copy(name, &record.digest), self.record(name));
        let written = Written {
            version: VERSION,
            record,
        };
        let text = toml::to_string(&written).map_err(|error| Error::bad_file(&path, error))?;
        files::write_atomically(&copy, component)?;
        files::write_atomically(&path, text.as_bytes())?;
        self.remove_copies(name, Some(&copy))
    }

    /// Uninstalls a plugin, even one whose record cannot be read.
    pub fn remove(&self, name: &Name) -> Result<(), Error> {
        let record = self.existing_record(name)?;
        fs::remove_file(&record).map_err(Error::io("remove", &record))?;
        self.remove_copies(name, None)
    }

    /// The copies of a plugin's component, which can be found without its record.
    pub fn copies(&self, name: &Name) -> Result<Vec<PathBuf>, Error> {
        let mut paths = files::entries(&self.folder)?;
        paths.retain(|path| {
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            file.starts_with(&format!("{name}.")) && file.ends_with(".wasm")
        });
        Ok(paths)
    }

    fn remove_copies(&self, name: &Name, but: Option<&Path>) -> Result<(), Error> {
        for path in self.copies(name)? {
            if Some(&*path) != but {
                fs::remove_file(&path).map_err(Error::io("remove", &path))?;
            }
        }
        Ok(())
    }

    fn record(&self, name: &Name) -> PathBuf {
        self.folder.join(format!("{name}.toml"))
    }

    fn existing_record(&self, name: &Name) -> Result<PathBuf, Error> {
        Some(self.record(name))
            .filter(|path| path.symlink_metadata().is_ok())
            .ok_or_else(|| Error::NotInstalled(name.to_string()))
    }

    fn copy(&self, name: &Name, digest: &str) -> PathBuf {
        let hex = digest.rsplit(':').next().unwrap_or(digest);
        let start: String = hex
            .matches(|c: char| c.is_ascii_hexdigit())
            .take(16)
            .collect();
        self.folder.join(format!("{name}.{start}.wasm"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn name(text: &str) -> Name {
        text.parse().unwrap()
    }

    #[test]
    fn adding_again_replaces_that_plugin_alone() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path().join("plugins"));
        assert_eq!(store.installed().unwrap(), []);
        for (plugin, digest) in [("a", "sha256:01"), ("a-b", "sha256:02"), ("a", "sha256:03")] {
            let record = Record {
                digest: digest.into(),
                accepted: Some(Scope::default()),
                ..Record::default()
            };
            store
                .add(&name(plugin), digest.as_bytes(), &record)
                .unwrap();
            assert_eq!(store.get(&name(plugin)).unwrap().record, record);
        }
        let replaced = store.get(&name("a")).unwrap();
        assert_eq!(fs::read(replaced.path).unwrap(), b"sha256:03");
        assert_eq!(files::entries(&store.folder).unwrap().len(), 4);

        store.remove(&name("a")).unwrap();
        let [left] = &store.installed().unwrap()[..] else {
            panic!("one plugin is left")
        };
        assert_eq!(fs::read(&left.path).unwrap(), b"sha256:02");
        assert_eq!(files::entries(&store.folder).unwrap().len(), 2);
    }

    #[test]
    fn a_newer_record_is_refused_and_can_be_removed() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.toml"), "version = 3\ndigests = []").unwrap();
        let store = Store::new(folder.path());
        let refusal = store.installed().unwrap_err();
        assert!(matches!(refusal, Error::NewerRecord { version: 3, .. }));
        store.remove(&name("a")).unwrap();
        assert_eq!(store.installed().unwrap(), []);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_digest_points_outside_the_store(digest in r"[a-f0-9./\\:]{0,24}") {
            let copy = Store::new("store").copy(&name("a"), &digest);
            prop_assert_eq!(copy.parent(), Some(Path::new("store")));
        }
    }
}
