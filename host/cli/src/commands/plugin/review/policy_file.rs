//! The policy together with its file, and the edits of that file which grant a plugin its rights.

use std::collections::BTreeMap;
use std::path::PathBuf;

use tabwarden_policy::{Capabilities, Policy, VERSION, Zone};
use tabwarden_text::{MAX_TEXT_MIB, read_file};
use toml::{Table, Value};

use crate::{folders::Folders, options::Options, setup::load_policy};

pub struct PolicyFile {
    pub policy: Policy,
    /// Where it is, or where a new one would be found.
    pub path: PathBuf,
    /// None if there is no file.
    written: Option<Table>,
}

/// Lines of TOML for the policy.
pub struct Edit {
    pub lines: String,
    /// Whether the file has this table, which TOML does not allow twice.
    pub is_in_file: bool,
}

impl PolicyFile {
    pub fn load(options: &Options, folders: &Folders) -> anyhow::Result<Self> {
        let path = options.policy_file(folders);
        let policy = load_policy(path.as_deref())?;
        let table = |path| {
            let text =
                tabwarden_text::decode(&read_file(path, MAX_TEXT_MIB).unwrap_or_default()).text;
            text.parse().unwrap_or_default()
        };
        Ok(Self {
            policy,
            written: path.as_ref().map(table),
            path: path.unwrap_or_else(|| folders.policy()),
        })
    }

    pub fn exists(&self) -> bool {
        self.written.is_some()
    }

    pub fn has_table(&self, keys: &[&str]) -> bool {
        self.table(keys).is_some()
    }

    /// What grants `wanted` to a plugin. It leaves alone what the file forbids by name.
    pub fn edits_to_grant(&self, plugin: &str, wanted: Capabilities) -> Vec<Edit> {
        let keys = ["plugins", plugin];
        let without = self.words(&keys, "without").unwrap_or_default();
        let mut zones = self
            .words(&keys, "zones")
            .unwrap_or(vec![Zone::Green.name()]);
        let held = zones.len();
        let mut to_list: BTreeMap<Zone, Vec<&str>> = BTreeMap::new();
        for capability in wanted.iter().filter(|it| !without.contains(&it.name())) {
            let mut zone = self.policy.zone_of(capability);
            // Listing it turns on that one, where a newer version would change the whole file's meaning.
            if self.policy.off_by_version().contains(capability) {
                zone = capability.default_zone();
                to_list.entry(zone).or_default().push(capability.name());
            }
            if zone != Zone::Black && !zones.contains(&zone.name()) {
                zones.push(zone.name());
            }
        }
        let mut edits = Vec::new();
        for (zone, names) in to_list {
            let keys = ["zones", zone.name()];
            let listed = self.words(&keys, "capabilities").unwrap_or_default();
            edits.push(self.edit(&keys, "capabilities", [listed, names].concat()));
        }
        if zones.len() > held {
            zones.sort_by_key(|name| name.parse::<Zone>().ok());
            edits.push(self.edit(&keys, "zones", zones));
        }
        // A file that names no version has the first, in which the newer capabilities are off.
        if !self.exists() && !edits.is_empty() {
            let (lines, is_in_file) = (format!("version = {VERSION}"), false);
            edits.insert(0, Edit { lines, is_in_file });
        }
        edits
    }

    fn edit(&self, table: &[&str], key: &str, words: Vec<&str>) -> Edit {
        Edit {
            lines: format!("[{}]\n{key} = {}", table.join("."), Value::from(words)),
            is_in_file: self.has_table(table),
        }
    }

    fn table(&self, keys: &[&str]) -> Option<&Table> {
        (keys.iter()).try_fold(self.written.as_ref()?, |table, key| {
            table.get(*key)?.as_table()
        })
    }

    fn words(&self, table: &[&str], key: &str) -> Option<Vec<&str>> {
        let list = self.table(table)?.get(key)?.as_array()?;
        Some(list.iter().filter_map(Value::as_str).collect())
    }
}
