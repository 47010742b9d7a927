//! The contents of a checked policy, with the defaults filled in.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::capabilities::Capability;
use crate::command::Command;
use crate::origin::Origin;
use crate::request_rule::RequestRule;
use crate::reserved::Reserved;
use crate::rules::{ElementRule, Origins, PluginRule, SecretRule, Site};
use crate::zone::{Mode, ModeSetting, WriteMode, Zone};

/// The newest version of the policy file. It also applies when there is no file.
pub const VERSION: u32 = 2;

/// What one plugin call may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    pub memory_bytes: usize,
    /// The clock stops for a command or an approval.
    pub time: Duration,
    /// How long a person has to answer.
    pub approval: Duration,
    /// For one run of a `before-action` or `before-write` hook.
    pub guard: Duration,
    /// For one run of an `after-load` hook.
    pub after_load: Duration,
    /// The size of one download.
    pub download_bytes: u64,
    /// What tools may put in the output folder.
    pub output_bytes: u64,
}

/// What the loaded plugins need judged, though the policy itself would let it pass.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Watch {
    /// Each page that is loaded, for a plugin that is kept to some origins.
    pub pages: bool,
    /// Each write, a WebSocket's messages included, for a hook.
    pub writes: bool,
}

/// What a policy says. The decisions that follow from it are in `decide`.
#[derive(Debug, Clone)]
pub(crate) struct Config {
    pub version: u32,
    /// By `Zone as usize`.
    pub modes: [Mode; 4],
    /// The capabilities that the file lists under a zone.
    pub listed: BTreeMap<Capability, Zone>,
    pub plugins: BTreeMap<String, PluginRule>,
    pub origins: Origins,
    pub sites: Vec<Site>,
    pub elements: Vec<ElementRule>,
    pub requests: Vec<RequestRule>,
    pub writes: WriteMode,
    pub secrets: BTreeMap<String, SecretRule>,
    pub commands: BTreeMap<String, Command>,
    pub limits: Limits,
    pub keyed: bool,
    pub reserved: Reserved,
    pub watch: Watch,
}

impl Default for Config {
    fn default() -> Self {
        let playwright = Command::playwright();
        Self {
            version: VERSION,
            modes: [Mode::Allow, Mode::Allow, Mode::Force, Mode::Deny],
            listed: BTreeMap::new(),
            plugins: BTreeMap::new(),
            origins: Origins::default(),
            sites: Vec::new(),
            elements: Vec::new(),
            requests: Vec::new(),
            writes: WriteMode::Allow,
            secrets: BTreeMap::new(),
            commands: BTreeMap::from([(playwright.name.clone(), playwright)]),
            limits: Limits {
                memory_bytes: 256 << 20,
                time: Duration::from_secs(60),
                approval: Duration::from_secs(120),
                guard: Duration::from_secs(3),
                after_load: Duration::from_secs(8),
                download_bytes: 1024 << 20,
                output_bytes: 10_240 << 20,
            },
            keyed: false,
            reserved: Reserved::default(),
            watch: Watch::default(),
        }
    }
}

impl Config {
    pub fn zone_of(&self, capability: Capability) -> Zone {
        match self.listed.get(&capability) {
            Some(zone) => *zone,
            None if self.predates(capability) => Zone::Black,
            None => capability.default_zone(),
        }
    }

    /// Whether the capability is off because it is newer than the file, which does not list it.
    pub fn predates(&self, capability: Capability) -> bool {
        capability.since() > self.version && !self.listed.contains_key(&capability)
    }

    pub fn mode_of(&self, zone: Zone) -> Mode {
        self.modes[zone as usize]
    }

    /// The mode of a zone at an origin.
    pub fn setting(&self, zone: Zone, at: Option<&Origin>) -> ModeSetting {
        self.site_setting(zone, at)
            .unwrap_or(self.general_setting(zone))
    }

    /// The mode of a capability at an origin. One that can show the page is
    /// at least as restricted there as `[[sites]]` makes reading.
    pub fn capability_setting(&self, capability: Capability, at: Option<&Origin>) -> ModeSetting {
        let own = self.setting(self.zone_of(capability), at);
        // An approval given elsewhere covers the general mode, but not a site's own `confirm`.
        let is_stricter = |reading: &ModeSetting| {
            reading.mode > own.mode
                || (reading.mode == Mode::Confirm
                    && own.mode == Mode::Confirm
                    && own.site.is_none())
        };
        self.site_setting(self.reading_zone(), at)
            .filter(|reading| capability.sees_page() && is_stricter(reading))
            .unwrap_or(own)
    }

    /// The zone whose mode in a `[[sites]]` entry withholds that site's content.
    pub fn reading_zone(&self) -> Zone {
        match self.zone_of(Capability::PageRead) {
            // No site has a mode for black, and turning page-read off must not expose a site.
            Zone::Black => Capability::PageRead.default_zone(),
            zone => zone,
        }
    }

    /// The mode that `[[sites]]` sets for a zone at an origin. Of several matching
    /// entries the strictest decides, so that adding one never undoes another.
    pub fn site_setting(&self, zone: Zone, at: Option<&Origin>) -> Option<ModeSetting> {
        let at = at?;
        self.site_settings(zone)
            .filter(|setting| {
                setting
                    .site
                    .is_some_and(|index| self.sites[index].origin.matches(at))
            })
            .max_by_key(|setting| setting.mode)
    }

    /// Every mode that a zone has somewhere, the general one first.
    pub fn settings(&self, zone: Zone) -> impl Iterator<Item = ModeSetting> {
        std::iter::once(self.general_setting(zone)).chain(self.site_settings(zone))
    }

    /// Every mode that `[[sites]]` sets for a zone.
    pub fn site_settings(&self, zone: Zone) -> impl Iterator<Item = ModeSetting> {
        self.sites
            .iter()
            .enumerate()
            .filter_map(move |(index, site)| {
                Some(ModeSetting {
                    zone,
                    mode: site.mode(zone)?,
                    site: Some(index),
                })
            })
    }

    /// Whether a write waits or is denied anywhere.
    pub fn holds_writes(&self) -> bool {
        let modes = self.sites.iter().filter_map(|site| site.writes);
        modes
            .chain([self.writes])
            .any(|mode| mode != WriteMode::Allow)
    }

    /// The origin pattern of the `[[sites]]` entry behind a setting.
    pub fn site_of(&self, setting: ModeSetting) -> Option<String> {
        setting
            .site
            .map(|index| self.sites[index].origin.to_string())
    }

    fn general_setting(&self, zone: Zone) -> ModeSetting {
        ModeSetting {
            zone,
            mode: self.mode_of(zone),
            site: None,
        }
    }
}
