//! The English of a refusal by one of a plugin's lists.

use super::cause::ScopeLimit;
use super::wording::{NO_SETTING, plugin_header, toml_list};
use crate::capabilities::Capability;
use crate::scope::ScopeKey;

/// The reason, and how to run what was refused.
pub(super) fn sentences(
    plugin: &str,
    key: ScopeKey,
    missing: &[String],
    listed: &[String],
    limit: ScopeLimit,
) -> (String, String) {
    let names = tabwarden_text::line(&missing.join(" or "), 400);
    let (what, who) = match key {
        ScopeKey::Origins => (format!("use pages at {names}"), "An operator"),
        ScopeKey::Hosts => (format!("send a request to {names}"), "An operator"),
        ScopeKey::Secrets => (format!("use the secret {names}"), "An operator"),
        ScopeKey::Commands => (format!("run the command {names}"), "An operator"),
        ScopeKey::Scripts => (
            format!("run the script {names}"),
            "An operator who trusts it with every page that the plugin can reach",
        ),
    };
    let has = match listed {
        [] => format!("no {key}"),
        _ if key == ScopeKey::Scripts => "other scripts".into(),
        _ => format!("only {}", tabwarden_text::line(&listed.join(", "), 300)),
    };
    let line = format!(
        "put this line under {} in the policy:\n{key} = {}",
        plugin_header(plugin),
        toml_list(listed.iter().chain(missing))
    );
    let rebuild =
        format!("Its author can list that under `{key}` in plugin.toml, and build it again.");
    let (why, fix) = match limit {
        ScopeLimit::Bundled => ("it does not declare that".into(), NO_SETTING.into()),
        ScopeLimit::Manifest => (format!("its manifest asks for {has}"), rebuild),
        ScopeLimit::NoManifest => ("it has no manifest that asks for that".into(), rebuild),
        ScopeLimit::Policy => (
            format!("the policy gives it {has}"),
            format!("{who} can {line}"),
        ),
        ScopeLimit::Unaccepted { version } => (
            "it asks for that, and nobody has accepted it".into(),
            format!(
                "{who} can install the plugin with `tabwarden plugin add`, or {}{line}",
                if version < 2 {
                    "write version = 2 at the top, and "
                } else {
                    ""
                },
            ),
        ),
    };
    (format!("The plugin {plugin} may not {what}: {why}."), fix)
}

pub(super) fn every_site(plugin: &str, capability: Capability) -> (String, String) {
    (
        format!(
            "{} like this reaches every site, and the plugin {plugin} is kept to some origins.",
            capability.activity()
        ),
        "Use another tool for this. A plugin can do it only with origins = [\"*\"].".into(),
    )
}
