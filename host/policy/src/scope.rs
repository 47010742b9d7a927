//! The origins, hosts, secrets, commands and scripts that a plugin asks for.

use serde::{Deserialize, Serialize};

use crate::origin::{Origin, OriginPattern};
use crate::words::{is_word, words};

/// In a list of secrets or commands, it stands for every one.
pub(crate) const EVERY: &str = "*";

words! {
    /// One list of a [`Scope`]. A manifest and a plugin's table in the policy name it alike.
    #[derive(Clone, Copy, PartialEq, Eq)]
    ScopeKey, "list", {
        Origins = "origins",
        Hosts = "hosts",
        Secrets = "secrets",
        Commands = "commands",
        Scripts = "scripts",
    }
}

/// Five lists. A plugin gets nothing that they leave out.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scope {
    /// The sites whose pages it may use.
    pub(crate) origins: Vec<OriginPattern>,
    /// Where its own requests may go.
    pub(crate) hosts: Vec<OriginPattern>,
    pub(crate) secrets: Vec<String>,
    pub(crate) commands: Vec<String>,
    /// Digests.
    pub(crate) scripts: Vec<String>,
}

/// What a plugin asks for, and what of that a person has accepted.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PluginScope {
    pub asked: Scope,
    pub has_manifest: bool,
    /// What `plugin add` recorded. Without it, only the policy accepts hosts and scripts.
    pub accepted: Option<Scope>,
}

/// One thing that a plugin wants to use.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Wanted<'a> {
    Origin(&'a Origin),
    Host(&'a Origin),
    Secret(&'a str),
    Command(&'a str),
    Script(&'a str),
}

impl Scope {
    /// One list, as a file has it.
    pub fn list(&self, key: ScopeKey) -> Vec<String> {
        let spelled = |list: &[OriginPattern]| list.iter().map(ToString::to_string).collect();
        match key {
            ScopeKey::Origins => spelled(&self.origins),
            ScopeKey::Hosts => spelled(&self.hosts),
            ScopeKey::Secrets => self.secrets.clone(),
            ScopeKey::Commands => self.commands.clone(),
            ScopeKey::Scripts => self.scripts.clone(),
        }
    }

    /// What this asks for and `earlier` does not cover.
    #[must_use]
    pub fn beyond(&self, earlier: &Self) -> Self {
        let patterns = |own: &[OriginPattern], others: &[OriginPattern]| {
            let is_new = |it: &&OriginPattern| !others.iter().any(|other| other.includes(it));
            own.iter().filter(is_new).cloned().collect()
        };
        let names = |own: &[String], others: &[String]| {
            let new = own.iter().filter(|name| !has_name(others, name));
            new.cloned().collect()
        };
        Self {
            origins: patterns(&self.origins, &earlier.origins),
            hosts: patterns(&self.hosts, &earlier.hosts),
            secrets: names(&self.secrets, &earlier.secrets),
            commands: names(&self.commands, &earlier.commands),
            scripts: names(&self.scripts, &earlier.scripts),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn covers(&self, wanted: Wanted) -> bool {
        match wanted {
            Wanted::Origin(origin) => self.origins.iter().any(|it| it.matches(origin)),
            Wanted::Host(origin) => self.hosts.iter().any(|it| it.matches(origin)),
            Wanted::Secret(name) => has_name(&self.secrets, name),
            Wanted::Command(name) => has_name(&self.commands, name),
            Wanted::Script(digest) => self.scripts.iter().any(|it| it == digest),
        }
    }

    pub(crate) fn has_every_origin(&self) -> bool {
        (self.origins.iter()).any(|it| it.includes(&OriginPattern::EVERY))
    }
}

impl PluginScope {
    /// `declared` has the digests that the plugin's code declares, which it asks for as well.
    pub fn new(manifest: Option<&Scope>, declared: &[String]) -> Self {
        let mut asked = manifest.cloned().unwrap_or_else(|| Scope {
            origins: vec![OriginPattern::EVERY],
            secrets: vec![EVERY.into()],
            commands: vec![EVERY.into()],
            ..Scope::default()
        });
        for digest in declared {
            if !asked.scripts.contains(digest) {
                asked.scripts.push(digest.clone());
            }
        }
        Self {
            asked,
            has_manifest: manifest.is_some(),
            accepted: None,
        }
    }
}

/// That of a plugin with no manifest.
impl Default for PluginScope {
    fn default() -> Self {
        Self::new(None, &[])
    }
}

impl Wanted<'_> {
    pub fn key(self) -> ScopeKey {
        match self {
            Self::Origin(_) => ScopeKey::Origins,
            Self::Host(_) => ScopeKey::Hosts,
            Self::Secret(_) => ScopeKey::Secrets,
            Self::Command(_) => ScopeKey::Commands,
            Self::Script(_) => ScopeKey::Scripts,
        }
    }

    /// As a list would have it.
    pub fn entry(self) -> String {
        match self {
            Self::Origin(origin) | Self::Host(origin) => origin.to_string(),
            Self::Secret(name) | Self::Command(name) | Self::Script(name) => name.into(),
        }
    }
}

/// Whether a text can be in a list of secrets or commands.
pub(crate) fn is_listable(name: &str) -> bool {
    name == EVERY || is_word(name, "_-")
}

fn has_name(list: &[String], name: &str) -> bool {
    list.iter().any(|it| it == name || it == EVERY)
}
