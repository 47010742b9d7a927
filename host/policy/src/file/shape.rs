//! The file as it is written. The comments on fields become the JSON Schema's.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::capabilities::{Capability, in_zone_by_default};
use crate::config::{Config, VERSION};
use crate::request_rule::RequestRule;
use crate::rules::{ElementRule, Origins, PluginRule, SecretRule, Site};
use crate::zone::{Mode, WriteMode, Zone};

/// What an agent may do in the browser. Whatever is left out keeps its default.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Tabwarden policy")]
pub(super) struct File {
    /// The format of this file, 1 if left out. A capability from a later version is black until the file lists it.
    #[schemars(range(min = 1, max = VERSION))]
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
    #[schemars(with = "Vec<RequestRule>")]
    pub requests: Vec<Spanned<RequestRule>>,
    /// Whatever may change something on a server, where no rule for requests is about it.
    pub writes: Writes,
    /// Values that are typed as {{secret:NAME}} and never shown.
    #[schemars(with = "BTreeMap<String, SecretRule>")]
    pub secrets: BTreeMap<Spanned<String>, SecretRule>,
    /// Programs that a plugin with the command capability may run.
    #[schemars(with = "BTreeMap<String, CommandRule>")]
    pub commands: BTreeMap<Spanned<String>, CommandRule>,
    /// What a plugin call, a download and the output folder may use.
    pub limits: LimitRules,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct Zones {
    #[schemars(description = describe(Zone::Green))]
    pub green: ZoneRule,
    #[schemars(description = describe(Zone::Yellow))]
    pub yellow: ZoneRule,
    #[schemars(description = describe(Zone::Red))]
    pub red: ZoneRule,
    /// Never granted.
    pub black: ZoneRule,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a table, as in [writes] with mode = \"ask\""
)]
pub(super) struct Writes {
    /// allow (the default); ask (it waits for a person); deny.
    #[schemars(with = "Option<WriteMode>")]
    pub mode: Option<Spanned<WriteMode>>,
}

fn describe(zone: Zone) -> String {
    let mode = Config::default().mode_of(zone);
    let names: Vec<_> = in_zone_by_default(zone).map(Capability::name).collect();
    format!(
        "By default its mode is {mode}, and it holds {}.",
        names.join(", ")
    )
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
    /// The time of a hook that judges an action or a write. By default 3.
    #[schemars(with = "Option<i64>", range(min = 1, max = 300))]
    pub guard_seconds: Option<Spanned<i64>>,
    /// The time of a hook that runs after a page loads. By default 8.
    #[schemars(with = "Option<i64>", range(min = 1, max = 300))]
    pub after_load_seconds: Option<Spanned<i64>>,
    /// The size of one download. By default 1024.
    #[schemars(with = "Option<i64>", range(min = 1, max = 1_048_576))]
    pub download_mib: Option<Spanned<i64>>,
    /// What tools may put in the output folder. By default 10240.
    #[schemars(with = "Option<i64>", range(min = 1, max = 1_073_741_824))]
    pub output_mib: Option<Spanned<i64>>,
}
