//! What is valid in a policy, and probably not what its author wants.

use crate::capabilities::Capability;
use crate::config::Config;
use crate::origin::OriginPattern;
use crate::request_rule::RequestRule;
use crate::scope::EVERY;
use crate::zone::{Mode, WriteMode, Zone};

/// A sentence or two for each likely mistake, with its fix.
pub(crate) fn warnings(config: &Config) -> Vec<String> {
    let mut warnings = Vec::from_iter(command_warning(config));
    for (name, rule) in &config.secrets {
        if rule.origins.iter().any(OriginPattern::matches_every_host) {
            warnings.push(format!("The secret {name} may be typed into any site. List its own in secrets.{name}.origins."));
        }
    }
    for (plugin, rule) in &config.plugins {
        let scope = rule.scope();
        let secrets = scope
            .secrets
            .iter()
            .filter(|it| !config.secrets.contains_key(*it));
        let commands = scope
            .commands
            .iter()
            .filter(|it| !config.commands.contains_key(*it));
        let unknown =
            (secrets.map(|it| ("secrets", it))).chain(commands.map(|it| ("commands", it)));
        for (key, name) in unknown.filter(|(_, name)| *name != EVERY) {
            warnings.push(format!("plugins.{plugin}.{key} lists {name}, and there is no [{key}.{name}]. Add that table, or correct the name."));
        }
    }
    if config.origins.allow.as_ref().is_some_and(Vec::is_empty) {
        warnings.push("origins.allow is empty, so the browser can open nothing. Remove it to allow every origin.".into());
    }
    for &capability in Capability::ALL {
        if let Some(parent) = capability.comes_with()
            && config.zone_of(capability) < config.zone_of(parent)
        {
            warnings.push(format!("{capability} is in a milder zone than {parent}. That has no effect, since it needs {parent} as well."));
        }
    }
    if let Some(index) = config
        .requests
        .iter()
        .position(RequestRule::matches_everything)
        .filter(|index| index + 1 < config.requests.len())
    {
        warnings.push(format!("requests[{}] matches every request, so the rules after it never apply. Move it to the end.", index + 1));
    }
    for (index, site) in config.sites.iter().enumerate() {
        let has_mode = Zone::ALL.iter().any(|zone| site.mode(*zone).is_some());
        if !has_mode && site.writes.is_none() && !site.is_private() {
            warnings.push(format!(
                "sites[{}] sets no mode. Add green, yellow, red, writes or private to it.",
                index + 1
            ));
        }
    }
    let usable = |capability| {
        config
            .settings(config.zone_of(capability))
            .any(|each| each.mode == Mode::Force)
    };
    if !config.secrets.is_empty() && usable(Capability::PageEval) {
        warnings.push(
                "A forced script can read a secret from its field and encode it, which masking does not catch. \
                 Move page-eval to [zones.black], or make the red zone \"confirm\"."
                    .into(),
            );
    }
    warnings
}

fn command_warning(config: &Config) -> Option<String> {
    let unguarded = config
        .settings(config.zone_of(Capability::Command))
        .any(|each| each.mode <= Mode::Force);
    let limits = [
        (
            config.origins.allow.is_some() || !config.origins.block.is_empty(),
            "[origins]",
        ),
        (
            config.requests.iter().any(|rule| rule.zone >= Zone::Red),
            "[[requests]]",
        ),
        (
            config.elements.iter().any(|rule| rule.zone >= Zone::Red),
            "[[elements]]",
        ),
        (config.writes != WriteMode::Allow, "[writes]"),
        (!config.sites.is_empty(), "[[sites]]"),
        (!config.secrets.is_empty(), "[secrets]"),
        (
            config.mode_of(Zone::Red) >= Mode::Confirm,
            "the red zone's mode",
        ),
        (
            config.listed.values().any(|zone| *zone == Zone::Black),
            "[zones.black]",
        ),
    ];
    let undone: Vec<_> = limits
        .iter()
        .filter(|(set, _)| *set)
        .map(|(_, name)| *name)
        .collect();
    (unguarded && !undone.is_empty()).then(|| {
            format!(
                "The command capability runs the workspace's code outside every browser rule, so it undoes {}. \
                 To close that gap, add \"command\" to `capabilities` under [zones.black].",
                undone.join(", ")
            )
        })
}
