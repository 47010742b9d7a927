//! A `--profile` folder: who made it, and how it must be opened to keep its cookies.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use tabwarden_system::private;

use super::cookie_key::{self, CookieKey};
use crate::{Error, Result};

const MARKER: &str = "tabwarden-profile.v1.json";
/// A browser that has opened a folder has left one of these in it.
const TRACES: [&str; 3] = ["Local State", "Default", "SingletonLock"];

/// Says that Tabwarden made the profile.
#[derive(Default, Serialize, Deserialize)]
struct Marker {
    /// The first browser that started with it.
    browser: Option<PathBuf>,
}

pub struct KeptProfile {
    pub folder: PathBuf,
    pub key: CookieKey,
    /// What the browser needs in its environment to get that key.
    pub variables: Vec<(&'static str, OsString)>,
    /// The browser that Tabwarden made it with, if that is known.
    pub browser: Option<PathBuf>,
    /// Whether it holds nothing yet, so that any browser may open it.
    pub is_new: bool,
}

impl KeptProfile {
    /// Marks a folder that holds no profile yet as Tabwarden's. It blocks.
    pub fn open(folder: &Path) -> Result<Self> {
        let unusable = |error| {
            Error::Launch(format!(
                "The --profile folder {} cannot be used: {error}. Name one that you can write.",
                folder.display()
            ))
        };
        let folder = std::path::absolute(folder).map_err(unusable)?;
        let mut marker: Option<Marker> = fs::read(folder.join(MARKER))
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let has_trace = |name: &&str| folder.join(name).symlink_metadata().is_ok();
        if marker.is_none() && !TRACES.iter().any(has_trace) {
            write_marker(&folder, marker.insert(Marker::default())).map_err(unusable)?;
        }
        // The cookies have the last word: older releases left no marker, and a person may have
        // opened a marked profile since. Windows has no built-in key.
        let in_use = (cfg!(unix).then(|| cookie_key::in_use(&folder))).flatten();
        let key = in_use.unwrap_or(match marker {
            Some(_) => CookieKey::BuiltIn,
            None => CookieKey::Keychain,
        });
        let variables = match in_use {
            #[cfg(target_os = "linux")]
            Some(CookieKey::Keychain) => super::keyring::variables(&folder)?,
            _ => Vec::new(),
        };
        let is_unused = marker.as_ref().is_some_and(|it| it.browser.is_none());
        Ok(Self {
            is_new: is_unused && in_use.is_none(),
            browser: marker.and_then(|marker| marker.browser),
            folder,
            key,
            variables,
        })
    }

    /// Records the browser that has started with a new profile.
    pub fn started_with(&self, program: &Path) {
        let marker = Marker {
            browser: Some(program.into()),
        };
        if self.is_new
            && let Err(error) = write_marker(&self.folder, &marker)
        {
            tracing::warn!("The --profile folder could not record its browser: {error}.");
        }
    }
}

fn write_marker(folder: &Path, marker: &Marker) -> io::Result<()> {
    private::create_dir(folder)?;
    fs::write(folder.join(MARKER), serde_json::to_vec(marker)?)
}
