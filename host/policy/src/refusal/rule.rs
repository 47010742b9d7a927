//! The names of the rules that decide.

use std::fmt;

use crate::scope::ScopeKey;
use crate::zone::{ModeSetting, Zone};

/// A setting of the policy, or a built-in rule. It is displayed as the audit
/// log has it, such as `zones.red.mode` or `sites[1].yellow`. An index counts
/// from 0 here, and from 1 when displayed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Rule {
    /// The general mode of a zone.
    Zone(Zone),
    /// The mode of a zone in a `[[sites]]` entry.
    Site(usize, Zone),
    /// The file's version is older than the capability.
    Version,
    /// The built-in element gate.
    Gate,
    Element(usize),
    Request(usize),
    /// The mode of `[writes]`.
    Writes,
    SiteWrites(usize),
    SitePrivate(usize),
    /// The rule that put an element or a request in a zone, then the rule that decided.
    Both(Box<(Rule, Rule)>),
    PluginZones(String),
    PluginWithout(String),
    /// One list of a plugin's table.
    PluginList(String, ScopeKey),
    /// One list of a plugin's manifest.
    Manifest(String, ScopeKey),
    /// A plugin's guard, as `PLUGIN.HOOK`.
    Hook(String),
    OriginsAllow,
    OriginsBlock,
    /// `origins.private`
    PrivateAddress,
    Commands,
    CommandOptions(String),
    CommandWithKeys(String),
    Secrets,
    SecretOrigins(String),
    SecretAnyField(String),
    SecretEnv(String),
    DeclaredCapabilities,
    OneRedAction,
    OneRedRequest,
    Schemes,
    LinkLocal,
    ReservedEndpoint,
    Folders,
    OwnStore,
    Audit,
    AuditLimit,
    NoCall,
}

impl Rule {
    /// Whether a `[[requests]]` entry is among the rules.
    pub fn is_request_rule(&self) -> bool {
        match self {
            Self::Both(both) => both.0.is_request_rule() || both.1.is_request_rule(),
            rule => matches!(rule, Self::Request(_)),
        }
    }

    pub(crate) fn then(self, next: Self) -> Self {
        Self::Both(Box::new((self, next)))
    }
}

impl From<ModeSetting> for Rule {
    fn from(setting: ModeSetting) -> Self {
        match setting.site {
            Some(index) => Self::Site(index, setting.zone),
            None => Self::Zone(setting.zone),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Zone(Zone::Black) => f.write_str("zones.black"),
            Self::Zone(zone) => write!(f, "zones.{zone}.mode"),
            Self::Site(index, zone) => write!(f, "sites[{}].{zone}", index + 1),
            Self::Version => f.write_str("version"),
            Self::Gate => f.write_str("gate"),
            Self::Element(index) => write!(f, "elements[{}]", index + 1),
            Self::Request(index) => write!(f, "requests[{}]", index + 1),
            Self::Writes => f.write_str("writes.mode"),
            Self::SiteWrites(index) => write!(f, "sites[{}].writes", index + 1),
            Self::SitePrivate(index) => write!(f, "sites[{}].private", index + 1),
            Self::Both(both) => write!(f, "{}, {}", both.0, both.1),
            Self::PluginZones(plugin) => write!(f, "plugins.{plugin}.zones"),
            Self::PluginWithout(plugin) => write!(f, "plugins.{plugin}.without"),
            Self::PluginList(plugin, key) => write!(f, "plugins.{plugin}.{key}"),
            Self::Manifest(plugin, key) => write!(f, "manifest of {plugin}: {key}"),
            Self::Hook(guard) => write!(f, "hook {guard}"),
            Self::OriginsAllow => f.write_str("origins.allow"),
            Self::OriginsBlock => f.write_str("origins.block"),
            Self::PrivateAddress => f.write_str("origins.private"),
            Self::Commands => f.write_str("commands"),
            Self::CommandOptions(name) => write!(f, "commands.{name}.options"),
            Self::CommandWithKeys(name) => write!(f, "commands.{name}.with_keys"),
            Self::Secrets => f.write_str("secrets"),
            Self::SecretOrigins(name) => write!(f, "secrets.{name}.origins"),
            Self::SecretAnyField(name) => write!(f, "secrets.{name}.any_field"),
            Self::SecretEnv(name) => write!(f, "secrets.{name}.env"),
            Self::DeclaredCapabilities => f.write_str("built-in: declared capabilities"),
            Self::OneRedAction => f.write_str("built-in: one red action"),
            Self::OneRedRequest => f.write_str("built-in: one red request"),
            Self::Schemes => f.write_str("built-in: schemes"),
            Self::LinkLocal => f.write_str("built-in: link-local"),
            Self::ReservedEndpoint => f.write_str("built-in: reserved endpoint"),
            Self::Folders => f.write_str("built-in: folders"),
            Self::OwnStore => f.write_str("built-in: own store"),
            Self::Audit => f.write_str("built-in: audit"),
            Self::AuditLimit => f.write_str("built-in: audit limit"),
            Self::NoCall => f.write_str("built-in: no call"),
        }
    }
}
