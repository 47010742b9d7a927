//! The file as it is written. The comments on fields become the JSON Schema's.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::origin::OriginPattern;
use crate::rules::{Method, NamePattern, UrlPattern};
use crate::{Capability, Mode, Zone};

/// What an agent may do in the browser. Whatever is left out keeps its default.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Tabwarden policy")]
pub(super) struct File {
    /// The format of this file.
    #[schemars(range(min = 1, max = 1))]
    pub version: Option<i64>,
    /// The mode of each zone, and the capabilities that move into it.
    pub zones: Zones,
    /// Rights and settings by plugin name.
    pub plugins: BTreeMap<String, PluginRule>,
    /// Where the browser may connect at all.
    pub origins: Origins,
    /// Other modes while the acted-on frame is at an origin.
    #[schemars(with = "Vec<Site>")]
    pub sites: Vec<Spanned<Site>>,
    /// Rules ahead of the built-in element gate. The first match decides.
    #[schemars(with = "Vec<ElementRule>")]
    pub elements: Vec<Spanned<ElementRule>>,
    /// Rules for requests, whatever caused them. The first match decides.
    pub requests: Vec<RequestRule>,
    /// Values that are typed as {{secret:NAME}} and never shown.
    #[schemars(with = "BTreeMap<String, SecretRule>")]
    pub secrets: BTreeMap<Spanned<String>, SecretRule>,
    /// Programs that a plugin with the command capability may run.
    #[schemars(with = "BTreeMap<String, CommandRule>")]
    pub commands: BTreeMap<Spanned<String>, CommandRule>,
    /// What one plugin call may use.
    pub limits: LimitRules,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct Zones {
    /// By default: allow page-read, console and capture.
    pub green: ZoneRule,
    /// By default: allow navigate, input, network-read, session, files and command.
    pub yellow: ZoneRule,
    /// By default: page-eval and risky-input, with force.
    pub red: ZoneRule,
    /// Never granted.
    pub black: ZoneRule,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct ZoneRule {
    /// allow; force (the call must say so); confirm (force, and a person approves); deny.
    #[schemars(with = "Option<Mode>")]
    pub mode: Option<Spanned<Mode>>,
    /// These move to this zone. The others stay where they are.
    #[schemars(with = "Vec<Capability>")]
    pub capabilities: Vec<Spanned<Capability>>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(crate) struct PluginRule {
    /// The zones that it may use. By default all for a bundled plugin, and green for any other.
    #[schemars(with = "Option<Vec<Zone>>")]
    pub zones: Option<Vec<Spanned<Zone>>>,
    /// Capabilities that it does not get, whatever their zone.
    pub without: Vec<Capability>,
    /// Tool names that it may take over from other plugins.
    pub overrides: Vec<String>,
    /// Handed to the plugin.
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    pub settings: BTreeMap<String, toml::Value>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(crate) struct Origins {
    /// If present, the only origins that the browser connects to.
    #[schemars(with = "Option<Vec<String>>")]
    pub allow: Option<Vec<OriginPattern>>,
    /// Never connected to, even if allowed.
    #[schemars(with = "Vec<String>")]
    pub block: Vec<OriginPattern>,
    /// On a server with keys, the origins that may be at a loopback or private address.
    #[schemars(with = "Vec<String>")]
    pub private: Vec<OriginPattern>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Site {
    /// Such as "https://admin.example.com" or "localhost:*".
    #[schemars(with = "String")]
    pub origin: OriginPattern,
    #[schemars(with = "Option<Mode>")]
    pub green: Option<Spanned<Mode>>,
    #[schemars(with = "Option<Mode>")]
    pub yellow: Option<Spanned<Mode>>,
    #[schemars(with = "Option<Mode>")]
    pub red: Option<Spanned<Mode>>,
}

impl Site {
    pub fn mode(&self, zone: Zone) -> Option<Mode> {
        let mode = match zone {
            Zone::Green => &self.green,
            Zone::Yellow => &self.yellow,
            Zone::Red => &self.red,
            Zone::Black => &None,
        };
        mode.as_ref().map(|mode| *mode.get_ref())
    }
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct ElementRule {
    /// A regular expression for the accessible name, in any letter case.
    #[schemars(with = "Option<String>")]
    pub name: Option<NamePattern>,
    /// A selector for the element or something around it.
    pub css: Option<String>,
    /// An ARIA role, such as "button".
    pub role: Option<String>,
    /// Limits the rule to frames at this origin.
    #[schemars(with = "Option<String>")]
    pub origin: Option<OriginPattern>,
    /// red or black to guard the element; yellow or green to make it ordinary input.
    pub zone: Zone,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct RequestRule {
    /// HTTP methods. By default all.
    #[schemars(with = "Option<Vec<String>>")]
    pub methods: Option<Vec<Method>>,
    /// A URL in which * stands for anything. By default all.
    #[schemars(with = "Option<String>")]
    pub url: Option<UrlPattern>,
    pub zone: Zone,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct SecretRule {
    /// The environment variable that holds the value. By default the secret's name.
    pub env: Option<String>,
    /// The origins of the frames that it may be typed into.
    #[schemars(with = "Vec<String>")]
    pub origins: Vec<OriginPattern>,
    /// Lets it go into fields other than password fields.
    #[serde(default)]
    pub any_field: bool,
}

impl SecretRule {
    pub fn variable<'a>(&'a self, name: &'a str) -> &'a str {
        self.env.as_deref().unwrap_or(name)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(super) struct CommandRule {
    /// The program and its fixed arguments. No shell reads them.
    pub argv: Option<Vec<String>>,
    /// The names that a plugin may pass as --name=value.
    #[schemars(with = "Option<Vec<String>>")]
    pub options: Option<Vec<Spanned<String>>>,
    /// How long it may run. By default 600.
    #[schemars(with = "Option<i64>", range(min = 1))]
    pub seconds: Option<Spanned<i64>>,
    /// Lets it run on a server with keys.
    #[serde(default)]
    pub with_keys: bool,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct LimitRules {
    /// A plugin's memory. By default 256.
    #[schemars(with = "Option<i64>", range(min = 1, max = 4096))]
    pub memory_mib: Option<Spanned<i64>>,
    /// A call's time, less that of commands and approvals. By default 60.
    #[schemars(with = "Option<i64>", range(min = 1))]
    pub seconds: Option<Spanned<i64>>,
    /// How long a person has to approve. By default 120.
    #[schemars(with = "Option<i64>", range(min = 1))]
    pub approval_seconds: Option<Spanned<i64>>,
    /// The size of one download. By default 1024.
    #[schemars(with = "Option<i64>", range(min = 1, max = 1_048_576))]
    pub download_mib: Option<Spanned<i64>>,
}
