//! The five lists of a manifest in plain words, and how the policy narrows each.

use serde_json::json;
use tabwarden_policy::{Scope, ScopeKey};

use super::{Subject, join};

/// What is asked for in one list, then a sentence for each thing to know about that.
pub fn lines(subject: &Subject, key: ScopeKey) -> Vec<String> {
    let asked = subject.inspection.scope.asked.list(key);
    let mut lines = match key {
        ScopeKey::Scripts if !asked.is_empty() => asked.clone(),
        _ => vec![words(key, &asked)],
    };
    let listed = subject.file.policy.plugin_list(subject.name, key);
    lines.extend(listed.and_then(|listed| narrowing(key, &asked, &listed)));
    let is_undefined = |name: &&String| match key {
        _ if *name == "*" => false,
        ScopeKey::Secrets => !subject.file.has_table(&["secrets", name]),
        ScopeKey::Commands => subject.file.policy.command(name).is_err(),
        _ => false,
    };
    let undefined = asked.iter().filter(is_undefined);
    lines.extend(undefined.map(|name| format!("The policy has no [{key}.{name}] yet.")));
    if key == ScopeKey::Scripts && !asked.is_empty() {
        lines.push(SCRIPT_WARNING.into());
    }
    lines
}

pub const SCRIPT_WARNING: &str = "A script runs inside the page. Accepting one is trusting it with the pages of the plugin's sites: all that they show, and all that you can do there.";

pub fn words(key: ScopeKey, list: &[String]) -> String {
    if list.is_empty() {
        return "none".into();
    }
    let every = match key {
        ScopeKey::Origins => "every site",
        ScopeKey::Hosts => "every host",
        ScopeKey::Secrets => "every secret of the policy",
        ScopeKey::Commands | ScopeKey::Scripts => "every command of the policy",
    };
    join(list.iter().map(|entry| {
        let host = entry.rsplit("://").next().unwrap_or(entry);
        match entry.as_str() {
            "*" | "*:*" => every.into(),
            _ if host == "*" || host.starts_with("*:") => format!("{every} that fits {entry}"),
            _ => entry.clone(),
        }
    }))
}

fn narrowing(key: ScopeKey, asked: &[String], listed: &[String]) -> Option<String> {
    let scope = |list| serde_json::from_value::<Scope>(json!({ key.name(): list })).ok();
    let (own, policy) = (scope(asked)?, scope(listed)?);
    if own.beyond(&policy).is_empty() {
        return None;
    }
    let words = words(key, listed);
    Some(match policy.beyond(&own).is_empty() {
        true => format!("The policy narrows this to {words}."),
        false => format!("The policy allows only what is also in its own list: {words}."),
    })
}
