//! The checks that span several keys, and filling in the defaults.

use std::time::Duration;

use toml::Spanned;

use super::error::SpannedError;
use super::shape::{CommandRule, File, LimitRules, Zones};
use crate::capabilities::Capability;
use crate::command::Command;
use crate::config::Config;
use crate::digest::is_script_digest;
use crate::rules::{ElementRule, Site};
use crate::scope::{ScopeKey, is_listable};
use crate::words::is_word;
use crate::zone::{Mode, Zone};

const DAY: i64 = 24 * 60 * 60;

pub(super) fn build(file: File, version: u32) -> Result<Config, SpannedError> {
    let mut config = Config {
        version,
        ..Config::default()
    };
    check_keys_of_version(&file, version)?;
    move_capabilities(&mut config, &file.zones)?;
    check_red_modes(&config, &file)?;
    for zone in file
        .plugins
        .values()
        .flat_map(|rule| rule.zones.iter().flatten())
    {
        if *zone.get_ref() == Zone::Black {
            return Err(SpannedError::at(
                zone.span(),
                "the black zone is never granted. Remove it from this list.",
            ));
        }
    }
    let lists = file.plugins.values().flat_map(|rule| &rule.scripts);
    let mut digests = lists.flat_map(Spanned::get_ref);
    if let Some(digest) = digests.find(|digest| !is_script_digest(digest.get_ref())) {
        return Err(SpannedError::at(
            digest.span(),
            "a script is named by \"sha256:\" and the 64 lower-case digits that sha256sum prints for it.",
        ));
    }
    let lists = (file.plugins.values()).flat_map(|rule| rule.secrets.iter().chain(&rule.commands));
    let mut names = lists.flat_map(Spanned::get_ref);
    if let Some(name) = names.find(|name| !is_listable(name.get_ref())) {
        return Err(SpannedError::at(
            name.span(),
            "write one name as its table has it, such as \"TOKEN\" for [secrets.TOKEN], or \"*\" for every one.",
        ));
    }
    for site in &file.sites {
        if site.get_ref().shares_with.is_some() && !site.get_ref().is_private() {
            return Err(SpannedError::at(
                site.span(),
                "`shares_with` is for a private site. Add private = true to this entry.",
            ));
        }
    }
    for rule in &file.elements {
        check_element(rule.get_ref()).map_err(|message| SpannedError::at(rule.span(), message))?;
    }
    for (name, rule) in file.secrets {
        if !is_word(name.get_ref(), "_-") {
            return Err(SpannedError::at(
                name.span(),
                "a secret's name takes letters, digits, _ and - only.",
            ));
        }
        if rule.origins.is_empty() {
            return Err(SpannedError::at(
                name.span(),
                "this secret has no origins. List where it may be typed, as in origins = [\"localhost:*\"].",
            ));
        }
        if !is_word(rule.variable(name.get_ref()), "_-.") {
            return Err(SpannedError::at(
                name.span(),
                "`env` is the name of an environment variable, such as \"ADMIN_PASSWORD\", and not its value.",
            ));
        }
        config.secrets.insert(name.into_inner(), rule);
    }
    for (name, rule) in file.commands {
        let command = command(&config, &name, rule)?;
        config.commands.insert(name.into_inner(), command);
    }
    set_limits(&mut config, &file.limits)?;
    config.plugins = file.plugins;
    config.origins = file.origins;
    config.sites = file.sites.into_iter().map(Spanned::into_inner).collect();
    config.elements = file.elements.into_iter().map(Spanned::into_inner).collect();
    config.requests = file.requests.into_iter().map(Spanned::into_inner).collect();
    config.writes = (file.writes.mode).map_or(config.writes, Spanned::into_inner);
    Ok(config)
}

/// A version 1 file takes an empty form for an approval, which these keys must not inherit unseen.
fn check_keys_of_version(file: &File, version: u32) -> Result<(), SpannedError> {
    let writes = file.writes.mode.iter().map(|it| ("[writes]", it.span()));
    let requests = (file.requests.iter())
        .filter_map(|rule| Some((rule.get_ref().key_of_version_2()?, rule.span())));
    let sites = file.sites.iter().filter_map(|site| {
        let Site {
            writes, private, ..
        } = site.get_ref();
        let key = writes.map(|_| "writes").or(private.map(|_| "private"))?;
        Some((key, site.span()))
    });
    let secrets =
        (file.secrets.iter().filter(|(_, rule)| rule.totp)).map(|(name, _)| ("totp", name.span()));
    let lists = file.plugins.values().flat_map(|rule| {
        (ScopeKey::ALL.iter()).filter_map(|key| Some((key.name(), rule.span_of(*key)?)))
    });
    let mut keys = (writes.chain(requests).chain(sites).chain(secrets)).chain(lists);
    match keys.next() {
        Some((key, span)) if version < 2 => Err(SpannedError::at(
            span,
            format!("`{key}` needs a version 2 policy. Write version = 2 at the top of the file."),
        )),
        _ => Ok(()),
    }
}

fn move_capabilities(config: &mut Config, zones: &Zones) -> Result<(), SpannedError> {
    for (&zone, rule) in
        Zone::ALL
            .iter()
            .zip([&zones.green, &zones.yellow, &zones.red, &zones.black])
    {
        if let Some(mode) = &rule.mode {
            if zone == Zone::Black && *mode.get_ref() != Mode::Deny {
                return Err(SpannedError::at(
                    mode.span(),
                    "the black zone is never granted, so it has no mode. Remove this line.",
                ));
            }
            config.modes[zone as usize] = *mode.get_ref();
        }
        for listed in &rule.capabilities {
            let capability = *listed.get_ref();
            if zone < capability.lowest_zone() {
                return Err(SpannedError::at(
                    listed.span(),
                    below_lowest_zone(capability),
                ));
            }
            if let Some(other) = config
                .listed
                .insert(capability, zone)
                .filter(|other| *other != zone)
            {
                let message = format!(
                    "{capability} is listed under both [zones.{other}] and [zones.{zone}]. Remove one of them."
                );
                return Err(SpannedError::at(listed.span(), message));
            }
        }
    }
    Ok(())
}

fn below_lowest_zone(capability: Capability) -> String {
    let zones = Zone::ALL
        .iter()
        .filter(|zone| (capability.lowest_zone()..Zone::Black).contains(zone));
    let zones: Vec<_> = zones.map(|zone| zone.name()).collect();
    let force = if capability.always_needs_force() {
        ", and always needs force"
    } else {
        ""
    };
    format!(
        "{capability} is only ever {} or black{force}. Remove it from this list.",
        zones.join(", ")
    )
}

/// A red zone that needs no force would get around a capability's lowest zone.
fn check_red_modes(config: &Config, file: &File) -> Result<(), SpannedError> {
    let site_modes = file.sites.iter().map(|site| &site.get_ref().red);
    let allow = site_modes
        .chain([&file.zones.red.mode])
        .flatten()
        .find(|mode| *mode.get_ref() == Mode::Allow);
    let forced = Capability::ALL
        .iter()
        .find(|each| each.always_needs_force() && config.zone_of(**each) == Zone::Red);
    match allow.zip(forced) {
        Some((mode, capability)) => Err(SpannedError::at(
            mode.span(),
            format!(
                "{capability} always needs force, so the red zone cannot be \"allow\" while it holds {capability}. \
                 Use \"force\", move risky-input to [zones.yellow], or move {capability} to [zones.black]."
            ),
        )),
        None => Ok(()),
    }
}

fn check_element(rule: &ElementRule) -> Result<(), &'static str> {
    if rule.name.is_none() && rule.css.is_none() && rule.role.is_none() {
        return Err("this rule does not say which elements it means. Add `name`, `css` or `role`.");
    }
    // Only a browser can fully check a selector, and there a bad one makes all input red.
    match &rule.css {
        Some(css) if css.trim().is_empty() || !is_balanced(css) => {
            Err("`css` is not a valid selector. Check its brackets and quotes.")
        }
        _ => Ok(()),
    }
}

fn is_balanced(css: &str) -> bool {
    let mut closers = Vec::new();
    let mut chars = css.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => drop(chars.next()),
            _ if closers.last() == Some(&c) => drop(closers.pop()),
            _ if matches!(closers.last(), Some('"' | '\'')) => {}
            '"' | '\'' => closers.push(c),
            '[' => closers.push(']'),
            '(' => closers.push(')'),
            ']' | ')' => return false,
            _ => {}
        }
    }
    closers.is_empty()
}

fn command(
    config: &Config,
    name: &Spanned<String>,
    rule: CommandRule,
) -> Result<Command, SpannedError> {
    let known = config.commands.get(name.get_ref()).cloned();
    let mut command = known.unwrap_or_else(|| Command::new(name.get_ref()));
    command.argv = rule.argv.unwrap_or(command.argv);
    if command.argv.first().is_none_or(String::is_empty) {
        return Err(SpannedError::at(
            name.span(),
            "this command has no program. Add one, as in argv = [\"npm\", \"test\"].",
        ));
    }
    if let Some(options) = rule.options {
        command.options.clear();
        for option in options {
            let bare = option.get_ref().trim_start_matches('-');
            if !is_word(bare, "_-.") {
                return Err(SpannedError::at(
                    option.span(),
                    "an option is a name alone, such as \"grep\".",
                ));
            }
            command.options.push(bare.to_owned());
        }
    }
    command.timeout =
        within(&rule.seconds, "seconds", DAY)?.map_or(command.timeout, Duration::from_secs);
    command.with_keys = rule.with_keys;
    Ok(command)
}

fn set_limits(config: &mut Config, rules: &LimitRules) -> Result<(), SpannedError> {
    let limits = &mut config.limits;
    if let Some(mib) = within(&rules.memory_mib, "memory_mib", 4096)? {
        limits.memory_bytes = usize::try_from(mib << 20).unwrap_or(usize::MAX);
    }
    limits.time = within(&rules.seconds, "seconds", DAY)?.map_or(limits.time, Duration::from_secs);
    limits.approval = within(&rules.approval_seconds, "approval_seconds", DAY)?
        .map_or(limits.approval, Duration::from_secs);
    limits.guard = within(&rules.guard_seconds, "guard_seconds", 300)?
        .map_or(limits.guard, Duration::from_secs);
    limits.after_load = within(&rules.after_load_seconds, "after_load_seconds", 300)?
        .map_or(limits.after_load, Duration::from_secs);
    if let Some(mib) = within(&rules.download_mib, "download_mib", 1 << 20)? {
        limits.download_bytes = mib << 20;
    }
    if let Some(mib) = within(&rules.output_mib, "output_mib", 1 << 30)? {
        limits.output_bytes = mib << 20;
    }
    Ok(())
}

fn within(value: &Option<Spanned<i64>>, key: &str, max: i64) -> Result<Option<u64>, SpannedError> {
    match value {
        Some(value) if !(1..=max).contains(value.get_ref()) => Err(SpannedError::at(
            value.span(),
            format!("`{key}` must be from 1 to {max}."),
        )),
        _ => Ok(value.as_ref().map(|value| value.get_ref().unsigned_abs())),
    }
}
