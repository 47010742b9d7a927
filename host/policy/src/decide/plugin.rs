//! What a plugin and its tool hold, whatever the site and the force.

use super::call::Call;
use super::{commands, scope};
use crate::capabilities::{Capabilities, Capability};
use crate::config::Config;
use crate::refusal::{Attempted, Cause, Refusal, Rule, plugin_table};
use crate::zone::{Mode, ModeSetting, Zone};

/// Checks the tool's declaration and the plugin's table. A request has a zone and no capability.
pub(super) fn check(
    config: &Config,
    call: &Call,
    attempted: &Attempted,
    capability: Option<Capability>,
    zone: Zone,
) -> Result<(), Refusal> {
    let refuse = |rule, cause| Err(Refusal::new(zone, rule, cause).about(capability));
    let (plugin, table) = (|| call.plugin.clone(), config.plugins.get(&call.plugin));
    if let Some(capability) = capability {
        if !call.declared().contains(capability) {
            let cause = Cause::Undeclared {
                attempted: attempted.clone(),
                capability,
                plugin: plugin(),
                tool: call.tool.clone(),
            };
            return refuse(Rule::DeclaredCapabilities, cause);
        }
        if table.is_some_and(|table| table.without.contains(&capability)) {
            let cause = Cause::Without {
                attempted: attempted.clone(),
                capability,
                plugin: plugin(),
            };
            return refuse(Rule::PluginWithout(plugin()), cause);
        }
        if capability.reaches_every_site() {
            scope::check_every_origin(config, call, capability)?;
        }
        if capability == Capability::Command {
            commands::check_any(config)?;
        }
    }
    let held = zones_of(config, &call.plugin, call.bundled);
    if held.contains(&zone) {
        return Ok(());
    }
    // The advice covers all that the tool needs, so that one edit is enough.
    let wanted = call
        .needs
        .iter()
        .map(|each| config.zone_of(each))
        .chain([zone]);
    let cause = Cause::ZoneNotGranted {
        attempted: attempted.clone(),
        plugin: plugin(),
        zones: widened(held, wanted).unwrap_or_default(),
        has_table: table.is_some(),
    };
    refuse(Rule::PluginZones(plugin()), cause)
}

/// Refuses the store to a call with two third-party plugins in it. The one could otherwise read
/// and write the other's store through that one's tools.
pub(super) fn check_store(calls: &[Call]) -> Result<(), Refusal> {
    let mut third_parties = calls.iter().rev().filter(|call| !call.bundled);
    let Some(inner) = third_parties.next() else {
        return Ok(());
    };
    let Some(outer) = third_parties.find(|call| call.plugin != inner.plugin) else {
        return Ok(());
    };
    let cause = Cause::ForeignStore {
        owner: inner.plugin.clone(),
        caller: outer.plugin.clone(),
    };
    Err(Refusal::black(Rule::OwnStore, cause).about(Capability::Store))
}

pub(super) fn granted(config: &Config, call: &Call) -> Capabilities {
    let possible = |capability: Capability| {
        let zone = config.zone_of(capability);
        config.settings(zone).any(|each| each.mode != Mode::Deny)
            && check(
                config,
                call,
                &Attempted::Use(capability),
                Some(capability),
                zone,
            )
            .is_ok()
    };
    let usable = |each: &Capability| possible(*each) && each.comes_with().is_none_or(possible);
    call.declared().iter().filter(usable).collect()
}

pub(super) fn may_ask_force(config: &Config, call: &Call) -> bool {
    let needs_force = |setting: ModeSetting| matches!(setting.mode, Mode::Force | Mode::Confirm);
    let granted = granted(config, call);
    if (granted.iter().any(Capability::sees_page) || granted.contains(Capability::Http))
        && config.site_settings(config.reading_zone()).any(needs_force)
    {
        return true;
    }
    let elements = config
        .elements
        .iter()
        .map(|rule| rule.zone)
        .filter(|zone| *zone == Zone::Red && granted.contains(Capability::RiskyInput));
    let requests = config
        .requests
        .iter()
        .map(|rule| rule.zone)
        .filter(|_| call.causes_requests() || granted.contains(Capability::Http));
    let held = zones_of(config, &call.plugin, call.bundled);
    granted
        .iter()
        .map(|each| config.zone_of(each))
        .chain(elements)
        .chain(requests)
        .any(|zone| held.contains(&zone) && config.settings(zone).any(needs_force))
}

pub(super) fn lines_to_grant(
    config: &Config,
    plugin: &str,
    bundled: bool,
    wanted: Capabilities,
) -> Option<String> {
    let wanted = wanted.iter().map(|each| config.zone_of(each));
    let zones = widened(zones_of(config, plugin, bundled), wanted)?;
    Some(plugin_table(plugin, &zones))
}

fn zones_of(config: &Config, plugin: &str, bundled: bool) -> Vec<Zone> {
    match config
        .plugins
        .get(plugin)
        .and_then(|rule| rule.zones.as_ref())
    {
        Some(zones) => zones.iter().map(|zone| *zone.get_ref()).collect(),
        None if bundled => vec![Zone::Green, Zone::Yellow, Zone::Red],
        None => vec![Zone::Green],
    }
}

/// The held zones with the wanted ones, or None if that adds nothing.
fn widened(held: Vec<Zone>, wanted: impl Iterator<Item = Zone>) -> Option<Vec<Zone>> {
    let mut zones: Vec<_> = wanted
        .filter(|zone| *zone != Zone::Black && !held.contains(zone))
        .collect();
    if zones.is_empty() {
        return None;
    }
    zones.extend(held);
    zones.sort();
    zones.dedup();
    Some(zones)
}
