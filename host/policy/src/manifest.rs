//! A plugin's manifest: `plugin.toml` in its project, and JSON in its component.

use serde::{Deserialize, Serialize};

use crate::digest::is_script_digest;
use crate::origin::OriginPattern;
use crate::scope::{Scope, ScopeKey, is_listable};

/// The newest version of the format.
pub const MANIFEST_VERSION: u32 = 1;
const MAX_ENTRIES: usize = 256;
const MAX_ENTRY_BYTES: usize = 300;
const MAX_VERSION_BYTES: usize = 64;
const MAX_DESCRIPTION_CHARS: usize = 500;

/// What a plugin says that it is, and what it asks for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Manifest {
    pub version: semver::Version,
    /// One printable line.
    pub description: String,
    pub scope: Scope,
}

#[derive(Deserialize)]
struct Header {
    manifest_version: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    manifest_version: Option<u32>,
    version: String,
    description: String,
    #[serde(default)]
    origins: Vec<OriginPattern>,
    #[serde(default)]
    hosts: Vec<OriginPattern>,
    #[serde(default)]
    secrets: Vec<String>,
    #[serde(default)]
    commands: Vec<String>,
    #[serde(default)]
    scripts: Vec<String>,
}

/// Each error is a sentence that names the fix.
impl Manifest {
    /// Reads `plugin.toml`, whose `scripts` are files. `digest_of` returns the digest of one.
    pub fn from_toml(
        text: &str,
        mut digest_of: impl FnMut(&str) -> Result<String, String>,
    ) -> Result<Self, String> {
        check_format(toml::from_str(text).map_err(|error| error.to_string())?)?;
        let mut written: Written = toml::from_str(text).map_err(|error| error.to_string())?;
        for script in written
            .scripts
            .iter_mut()
            .filter(|it| !is_script_digest(it))
        {
            *script = digest_of(script)?;
        }
        check(written)
    }

    /// Reads a component's section. Anyone can write one, so it is checked in full.
    pub fn from_json(bytes: &[u8]) -> Result<Self, String> {
        check_format(serde_json::from_slice(bytes).map_err(|error| error.to_string())?)?;
        check(serde_json::from_slice(bytes).map_err(|error| error.to_string())?)
    }

    pub fn to_json(&self) -> Vec<u8> {
        let scope = self.scope.clone();
        let written = Written {
            manifest_version: Some(MANIFEST_VERSION),
            version: self.version.to_string(),
            description: self.description.clone(),
            origins: scope.origins,
            hosts: scope.hosts,
            secrets: scope.secrets,
            commands: scope.commands,
            scripts: scope.scripts,
        };
        serde_json::to_vec(&written).expect("it has only strings and lists")
    }
}

/// A newer format may have any other keys, so its version is read alone first.
fn check_format(header: Header) -> Result<(), String> {
    match header.manifest_version {
        Some(found) if found > MANIFEST_VERSION => Err(format!(
            "The manifest has format {found}, and this Tabwarden reads up to {MANIFEST_VERSION}. Upgrade Tabwarden."
        )),
        _ => Ok(()),
    }
}

fn check(written: Written) -> Result<Manifest, String> {
    let version = written.version.trim();
    let version = (version.parse().ok())
        .filter(|_| version.len() <= MAX_VERSION_BYTES)
        .ok_or("`version` takes three numbers, as in version = \"1.0.0\".")?;
    let description = tabwarden_text::line(&written.description, MAX_DESCRIPTION_CHARS + 1);
    if !(1..=MAX_DESCRIPTION_CHARS).contains(&description.chars().count()) {
        return Err(format!(
            "`description` says what the plugin does, in 1 to {MAX_DESCRIPTION_CHARS} characters."
        ));
    }
    let scope = Scope {
        origins: written.origins,
        hosts: written.hosts,
        secrets: written.secrets,
        commands: written.commands,
        scripts: written.scripts,
    };
    for &key in ScopeKey::ALL {
        let list = scope.list(key);
        if list.len() > MAX_ENTRIES || list.iter().any(|it| it.len() > MAX_ENTRY_BYTES) {
            return Err(format!(
                "`{key}` takes at most {MAX_ENTRIES} entries of {MAX_ENTRY_BYTES} bytes."
            ));
        }
    }
    if let Some(name) = (scope.secrets.iter().chain(&scope.commands)).find(|it| !is_listable(it)) {
        return Err(format!(
            "{name:?} is no name of a secret or a command. Write it as the policy does, with letters, digits, _ and -, or write \"*\" for every one."
        ));
    }
    if !scope.scripts.iter().all(|it| is_script_digest(it)) {
        return Err("`scripts` has an entry that is no digest.".into());
    }
    Ok(Manifest {
        version,
        description,
        scope,
    })
}
