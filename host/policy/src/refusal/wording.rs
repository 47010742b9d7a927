//! The English of refusals. Nothing is decided here.

use std::fmt;

use super::cause::{Attempted, Cause, Held, SecretProblem};
use super::held;
use super::rule::Rule;
use crate::capabilities::Capability;
use crate::quote::quoted;
use crate::zone::{Mode, ModeSetting, Zone};

/// The `howToRun` of every refusal that force would lift.
pub const FORCE_HINT: &str =
    "Re-run with force: true (the MCP tool parameter; --force is the CLI flag).";

/// Why a variable that the user has set may not reach the server.
pub const DROPPED_VARIABLES: &str = "Some MCP clients pass on only the variables that their entry \
    for the server lists: see docs/clients.md.";

pub(super) const NO_SETTING: &str = "No policy setting allows this.";

/// The reason for a refusal, and how to run what it refused.
type Sentences = (String, String);

pub(super) fn of(cause: &Cause, zone: Zone, rule: &Rule) -> Sentences {
    match cause {
        Cause::BlackCapability { attempted, capability } => (
            format!("{attempted}, which is in the black zone and never granted."),
            format!(
                "An operator can move \"{capability}\" from `capabilities` under [zones.black] to [zones.{}] in the policy.",
                capability.default_zone()
            ),
        ),
        Cause::NewerThanPolicy { attempted, capability, version, listed } => (
            format!("{attempted}, which is off in a version {version} policy until the file lists it."),
            format!(
                "An operator can write version = {} at the top of the policy, or list it under its zone:\n[zones.{}]\ncapabilities = {}",
                capability.since(),
                capability.default_zone(),
                toml_list(listed.iter().chain([capability]))
            ),
        ),
        Cause::BlackRule(attempted) => black_rule(attempted, rule),
        Cause::Mode { attempted, setting, site } => mode(attempted, zone, *setting, site.as_deref()),
        Cause::Withheld { origin, setting, site } => withheld(origin.as_deref(), *setting, site.as_deref()),
        Cause::ForceUsed(attempted) => (force_used(attempted), FORCE_HINT.into()),

        Cause::Undeclared { attempted, capability, plugin, tool } => (
            format!("{attempted}, which the tool {tool} does not declare."),
            format!("No policy setting allows this: the author of the plugin {plugin} must declare \"{capability}\" for the tool."),
        ),
        Cause::NotImported { capability, plugin } => (
            format!("{}, which the plugin {plugin} does not import.", Attempted::Use(*capability)),
            "Its author can import that interface: a plugin passes on only the rights that its imports ask for.".into(),
        ),
        Cause::Without { attempted, capability, plugin } => (
            format!("{attempted}, which the policy withholds from the plugin {plugin}."),
            format!("An operator can remove \"{capability}\" from `without` under [plugins.{plugin}] in the policy."),
        ),
        Cause::ZoneNotGranted { attempted, plugin, zones, has_table } => {
            let edit = if *has_table { "change the plugin's table in the policy to" } else { "add these lines to the policy" };
            (
                format!("{attempted}, which is in the {zone} zone, and the plugin {plugin} is not granted that zone."),
                format!("An operator can {edit}:\n{}", plugin_table(plugin, zones)),
            )
        }
        Cause::EverySite { plugin, capability } => super::scope::every_site(plugin, *capability),
        Cause::OutOfScope { plugin, key, missing, listed, limit } => {
            super::scope::sentences(plugin, *key, missing, listed, *limit)
        }
        Cause::ForeignStore { owner, caller } => (
            format!("The plugin {owner} may not use its store while the plugin {caller} is calling it, since that would let one plugin reach another's store."),
            format!("{NO_SETTING} Call the tool of {owner} directly."),
        ),

        Cause::Guard(veto) => veto.sentences(),

        Cause::Declined => (
            unapproved(zone, "the person declined"),
            format!("Do not try again unless the user asks for it. Only {}.", change_confirm(rule)),
        ),
        Cause::ApprovalCancelled => (
            unapproved(zone, held::CANCELLED),
            format!("{}Otherwise {}.", held::CANCELLED_ADVICE, change_confirm(rule)),
        ),
        Cause::ApprovalTimedOut => (
            unapproved(zone, "the request timed out with no answer"),
            format!("Try again when someone is there to approve, or {}.", change_confirm(rule)),
        ),
        Cause::CannotAsk(cause) => {
            let outcome = "this client cannot ask for one (that takes MCP elicitation, or a terminal)";
            let cause = cause.as_ref().map(|cause| format!(" (Cause: {}.)", tabwarden_text::line(cause, 200)));
            (
                unapproved(zone, outcome) + &cause.unwrap_or_default(),
                format!("Use a client that supports elicitation, or {}.", change_confirm(rule)),
            )
        }

        Cause::NotSent { request, why, held } => (
            format!("{request} was not sent: {}.", held::clause(why, held, rule)),
            held::fix(why, held),
        ),
        Cause::NotShared { why, leak } => {
            let held = Held::Leak(leak.clone());
            (format!("This was not done: {}.", held::clause(why, &held, rule)), held::fix(why, &held))
        }

        Cause::Scheme(scheme) => (
            format!("The browser opens only http, https and about:blank, and this is a {scheme}: URL."),
            format!("{NO_SETTING} Serve the content over http instead."),
        ),
        Cause::LinkLocal { origin } => (
            format!("{origin} is a link-local or cloud metadata address, which the browser never reaches."),
            NO_SETTING.into(),
        ),
        Cause::ReservedEndpoint { origin, what } => (
            format!("{origin} is {what}, which the browser never reaches."),
            NO_SETTING.into(),
        ),
        Cause::WorkspaceHost => (
            "The workspace's pages are for the browser, and a plugin's own request cannot reach them.".into(),
            format!("{NO_SETTING} A plugin reads the workspace with the files capability."),
        ),
        Cause::PrivateAddress { origin } => (
            format!("{origin} is a loopback or private address, which a server with keys keeps out of reach."),
            format!("An operator can add \"{origin}\" to `allow` or `private` under [origins] in this key's policy."),
        ),
        Cause::OriginNotAllowed { origin } => (
            format!("{origin} is not among the origins that the policy allows."),
            format!("An operator can add \"{origin}\" to `allow` under [origins] in the policy (origins.allow)."),
        ),
        Cause::OriginBlocked { origin, pattern } => (
            format!("The policy blocks {origin}."),
            format!("An operator can remove \"{pattern}\" from `block` under [origins] in the policy (origins.block)."),
        ),

        Cause::UnknownCommand(name) => {
            let name = quoted(name);
            (
                format!("The policy names no command {name}."),
                format!("An operator can add these lines to the policy:\n[commands.{name}]\nargv = [\"program\", \"argument\"]"),
            )
        }
        Cause::UnknownOption { command, option } => {
            let option = quoted(option);
            (
                format!("The command {command} takes no option {option} from a plugin."),
                format!("An operator can add {option} to `options` under [commands.{command}] in the policy."),
            )
        }
        Cause::CommandOffWithKeys(name) => (
            "The command capability is off on a server with keys, since a command runs as the server's user.".into(),
            format!("An operator can set with_keys = true under [commands.{name}] in this key's policy."),
        ),

        Cause::Secret { name, problem, pasted } => {
            let (reason, fix) = secret(name, problem);
            let outcome = if *pasted { "It was not pasted or dropped there." } else { "Nothing was typed." };
            (format!("{reason} {outcome}"), fix)
        }
        Cause::SecretInRequest { name, problem } => {
            let (mut reason, fix) = secret(name, problem);
            if *problem == SecretProblem::NotPasswordField {
                reason = format!("The secret {name} goes only into a header, and this is the URL's query.");
            }
            (format!("{reason} The request that held it was not sent."), fix)
        }

        Cause::Path { reason, fix } => (reason.clone(), fix.clone()),
        Cause::Unaudited(error) => (
            format!("Red actions do not run while the audit log cannot be written ({error})."),
            "An operator can fix that, or name another file with --audit.".into(),
        ),
        Cause::Omitted(count) => (
            match count {
                1 => "1 more request was blocked, and is not listed.".into(),
                _ => format!("{count} more requests were blocked, and are not listed one by one."),
            },
            "No policy setting changes this limit.".into(),
        ),
        Cause::NoCall => ("Input is sent only inside a call.".into(), "Make the call again.".into()),
    }
}

/// The start of a sentence, which a clause such as ", which is in the red zone" continues.
impl fmt::Display for Attempted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Use(capability) => write!(f, "{} takes {capability}", capability.activity()),
            Self::Input { action, evidence } => {
                write!(
                    f,
                    "{action} was not done: {evidence}. That takes {}",
                    Capability::RiskyInput
                )
            }
            Self::Request { method, url, index } => {
                write!(
                    f,
                    "{}: it matches the rule {}",
                    blocked(method, url),
                    Rule::Request(*index)
                )
            }
        }
    }
}

fn blocked(method: &str, url: &str) -> String {
    format!(
        "The request {method} {} was blocked",
        quoted(url).trim_matches('"')
    )
}

fn black_rule(attempted: &Attempted, rule: &Rule) -> Sentences {
    let fix =
        |table| format!("An operator can change `zone` in that {table} of the policy ({rule}).");
    match attempted {
        Attempted::Input { action, evidence } => (
            format!("{action} is never allowed: {evidence}."),
            fix("[[elements]] rule"),
        ),
        Attempted::Request { method, url, .. } => (
            format!(
                "{}: the rule {rule} puts it in the black zone.",
                blocked(method, url)
            ),
            fix("[[requests]] rule"),
        ),
        Attempted::Use(_) => (format!("{attempted}, which is never allowed."), fix("rule")),
    }
}

fn force_used(attempted: &Attempted) -> String {
    match attempted {
        Attempted::Input { action, evidence } => format!(
            "{action} was not done: {evidence}. `force` allows one red action per call, and it was already used. Send what is left as a call of its own."
        ),
        _ => format!(
            "{attempted}. `force` allows one red request per call, and it was already used."
        ),
    }
}

fn mode(attempted: &Attempted, zone: Zone, setting: ModeSetting, site: Option<&str>) -> Sentences {
    let at = site.map(|site| format!(" at {site}")).unwrap_or_default();
    let needs = match setting.mode {
        Mode::Confirm => "force and a person's approval",
        _ => "force",
    };
    // Another zone's mode applies where a site restricts reading.
    let clause = match (setting.mode, setting.zone == zone) {
        (Mode::Deny, true) => format!("is in the {zone} zone, and the policy denies that zone{at}"),
        (_, true) => format!("is in the {zone} zone and needs {needs}{at}"),
        (Mode::Deny, false) => format!(
            "can show the page, and the policy denies reading{at} ({})",
            Rule::from(setting)
        ),
        (_, false) => format!(
            "can show the page, and reading needs {needs}{at} ({})",
            Rule::from(setting)
        ),
    };
    let fix = match setting.mode {
        Mode::Deny => format!("An operator can {}.", change_mode(setting, site)),
        _ => FORCE_HINT.into(),
    };
    (format!("{attempted}, which {clause}."), fix)
}

fn withheld(origin: Option<&str>, setting: ModeSetting, site: Option<&str>) -> Sentences {
    let (origin, zone, rule) = (
        origin.unwrap_or("a frame with no origin"),
        setting.zone,
        Rule::from(setting),
    );
    let change = change_mode(setting, site);
    let (why, fix) = match setting.mode {
        Mode::Allow | Mode::Force => ("needs force", FORCE_HINT.into()),
        Mode::Confirm => (
            "needs force and a person's approval",
            format!(
                "Open that site in the current tab and call with force: true, so that a person is asked. Or an operator can {change}."
            ),
        ),
        Mode::Deny => ("is denied", format!("An operator can {change}.")),
    };
    (
        format!(
            "The policy withholds {origin} from this call: the {zone} zone {why} there ({rule})."
        ),
        fix,
    )
}

fn change_mode(setting: ModeSetting, site: Option<&str>) -> String {
    let key = match (site, setting.zone) {
        (Some(site), zone) => format!("`{zone}` in the [[sites]] entry for \"{site}\""),
        (None, Zone::Black) => "`capabilities` under [zones.black]".into(),
        (None, zone) => format!("`mode` under [zones.{zone}]"),
    };
    format!("change {key} in the policy ({})", Rule::from(setting))
}

fn unapproved(zone: Zone, outcome: &str) -> String {
    format!("This {zone}-zone action needs a person's approval, and {outcome}. It was not done.")
}

fn change_confirm(rule: &Rule) -> String {
    format!("an operator can change the mode \"confirm\" in the policy ({rule})")
}

fn secret(name: &str, problem: &SecretProblem) -> Sentences {
    match problem {
        SecretProblem::Unknown { nearest } => {
            let hint = nearest
                .as_ref()
                .map(|known| format!(" Did you mean {known}?"));
            let name = quoted(name);
            (
                format!(
                    "The policy has no secret {name}.{}",
                    hint.unwrap_or_default()
                ),
                format!(
                    "An operator can add a [secrets.{}] table with `env` and `origins` to the policy.",
                    name.trim_matches('"')
                ),
            )
        }
        SecretProblem::WrongOrigin { origin } => (
            format!(
                "The secret {name} may not be used at {}.",
                origin.as_deref().unwrap_or("a frame with no origin")
            ),
            format!(
                "An operator can add the origin to `origins` under [secrets.{name}] in the policy."
            ),
        ),
        SecretProblem::NotPasswordField => (
            format!("The secret {name} goes only into a password field, and this is not one."),
            format!("An operator can set any_field = true under [secrets.{name}] in the policy."),
        ),
        SecretProblem::BadSeed { variable, error } => error.sentences(name, variable),
        SecretProblem::Unset { variable } => (
            format!(
                "The secret {name} has no value: {variable} is unset or empty in the server's environment."
            ),
            format!(
                "An operator can set the environment variable {variable} and restart the server. {DROPPED_VARIABLES}"
            ),
        ),
    }
}

/// The TOML lines that grant a plugin these zones.
pub(crate) fn plugin_table(plugin: &str, zones: &[Zone]) -> String {
    format!("{}\nzones = {}", plugin_header(plugin), toml_list(zones))
}

pub(super) fn plugin_header(plugin: &str) -> String {
    let is_bare = plugin
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    let key = if is_bare {
        plugin.to_owned()
    } else {
        toml::Value::from(plugin).to_string()
    };
    format!("[plugins.{key}]")
}

pub(super) fn toml_list(words: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let words: Vec<_> = words
        .into_iter()
        .map(|word| format!("\"{word}\""))
        .collect();
    format!("[{}]", words.join(", "))
}
