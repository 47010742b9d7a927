//! A checked policy, with the defaults filled in.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::file::{ElementRule, Origins, PluginRule, RequestRule, SecretRule, Site};
use crate::origin::Origin;
use crate::{Capability, Command, Mode, Reserved, Zone};

/// What one plugin call may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    pub memory_bytes: usize,
    /// The clock stops for a command or an approval.
    pub time: Duration,
    /// How long a person has to answer.
    pub approval: Duration,
    /// The size of one download.
    pub download_bytes: u64,
}

/// What may be done. It cannot be changed once a server holds it.
#[derive(Debug, Clone)]
pub struct Policy {
    /// By `Zone as usize`.
    pub(crate) modes: [Mode; 4],
    /// The capabilities that the file lists.
    pub(crate) moved: BTreeMap<Capability, Zone>,
    pub(crate) plugins: BTreeMap<String, PluginRule>,
    pub(crate) origins: Origins,
    pub(crate) sites: Vec<Site>,
    pub(crate) elements: Vec<ElementRule>,
    pub(crate) requests: Vec<RequestRule>,
    pub(crate) secrets: BTreeMap<String, SecretRule>,
    pub(crate) commands: BTreeMap<String, Command>,
    pub(crate) limits: Limits,
    pub(crate) keyed: bool,
    pub(crate) reserved: Reserved,
}

impl Default for Policy {
    fn default() -> Self {
        let playwright = Command::playwright();
        Self {
            modes: [Mode::Allow, Mode::Allow, Mode::Force, Mode::Deny],
            moved: BTreeMap::new(),
            plugins: BTreeMap::new(),
            origins: Origins::default(),
            sites: Vec::new(),
            elements: Vec::new(),
            requests: Vec::new(),
            secrets: BTreeMap::new(),
            commands: BTreeMap::from([(playwright.name.clone(), playwright)]),
            limits: Limits {
                memory_bytes: 256 << 20,
                time: Duration::from_secs(60),
                approval: Duration::from_secs(120),
                download_bytes: 1024 << 20,
            },
            keyed: false,
            reserved: Reserved::default(),
        }
    }
}

/// A zone's mode at some place, and where the policy says so.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Setting {
    pub zone: Zone,
    pub mode: Mode,
    /// The index of the `[[sites]]` entry, if one decides.
    pub site: Option<usize>,
}

impl Setting {
    pub fn rule(self) -> String {
        match (self.zone, self.site) {
            (Zone::Black, _) => "zones.black".into(),
            (zone, Some(index)) => format!("sites[{}].{zone}", index + 1),
            (zone, None) => format!("zones.{zone}.mode"),
        }
    }
}

impl Policy {
    /// Adds the defaults of a server with keys: no commands, and no loopback
    /// or private addresses, unless the file allows them.
    #[must_use]
    pub fn for_keys(self) -> Self {
        Self {
            keyed: true,
            ..self
        }
    }

    /// Shares one list of reserved endpoints between the policies of a server.
    #[must_use]
    pub fn with_reserved(self, reserved: &Reserved) -> Self {
        Self {
            reserved: reserved.clone(),
            ..self
        }
    }

    /// The endpoints that no page may reach. They can be added at any time.
    pub fn reserved(&self) -> &Reserved {
        &self.reserved
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    pub fn zone_of(&self, capability: Capability) -> Zone {
        self.moved
            .get(&capability)
            .copied()
            .unwrap_or(capability.default_zone())
    }

    /// A zone's mode away from any `[[sites]]` entry.
    pub fn mode_of(&self, zone: Zone) -> Mode {
        self.modes[zone as usize]
    }

    /// The `css` of each `[[elements]]` rule, for the page script to test.
    pub fn element_selectors(&self) -> Vec<String> {
        self.elements
            .iter()
            .filter_map(|rule| rule.css.clone())
            .collect()
    }

    pub fn has_sites(&self) -> bool {
        !self.sites.is_empty()
    }

    /// The plugins that have a table in the file.
    pub fn named_plugins(&self) -> impl Iterator<Item = &str> {
        self.plugins.keys().map(String::as_str)
    }

    /// A plugin's `settings`. A value that is not a string is given as JSON.
    pub fn plugin_settings(&self, plugin: &str) -> Vec<(String, String)> {
        let settings = self
            .plugins
            .get(plugin)
            .into_iter()
            .flat_map(|rule| &rule.settings);
        settings
            .map(|(key, value)| {
                let text = match value {
                    toml::Value::String(text) => text.clone(),
                    toml::Value::Datetime(time) => time.to_string(),
                    other => serde_json::to_string(other).unwrap_or_else(|_| other.to_string()),
                };
                (key.clone(), text)
            })
            .collect()
    }

    /// Whether `plugin` may take over a tool name that another plugin has.
    /// `overrides = ["tool"]` in its table says so.
    pub fn may_override(&self, plugin: &str, tool: &str) -> bool {
        self.plugins
            .get(plugin)
            .is_some_and(|rule| rule.overrides.iter().any(|each| each == tool))
    }

    /// The environment variables that hold secrets, which a command must not inherit.
    pub fn secret_variables(&self) -> Vec<&str> {
        self.secrets
            .iter()
            .map(|(name, rule)| rule.variable(name))
            .collect()
    }

    /// The mode of a zone at an origin. Of several matching sites the
    /// strictest decides, so that adding an entry never undoes another.
    pub(crate) fn setting(&self, zone: Zone, at: Option<&Origin>) -> Setting {
        let here = |setting: &Setting| {
            setting
                .site
                .zip(at)
                .is_some_and(|(index, at)| self.sites[index].origin.matches(at))
        };
        let general = Setting {
            zone,
            mode: self.mode_of(zone),
            site: None,
        };
        self.settings(zone)
            .filter(here)
            .max_by_key(|setting| setting.mode)
            .unwrap_or(general)
    }

    /// Every mode that a zone has somewhere, the general one first.
    pub(crate) fn settings(&self, zone: Zone) -> impl Iterator<Item = Setting> {
        let sites = self
            .sites
            .iter()
            .enumerate()
            .filter_map(move |(index, site)| {
                Some(Setting {
                    zone,
                    mode: site.mode(zone)?,
                    site: Some(index),
                })
            });
        std::iter::once(Setting {
            zone,
            mode: self.mode_of(zone),
            site: None,
        })
        .chain(sites)
    }
}
