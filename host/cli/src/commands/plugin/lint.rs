//! Warnings for a manifest that leaves out what the plugin's code needs.

use tabwarden_policy::{Capabilities, Capability, ScopeKey};
use tabwarden_runtime::Inspection;

use super::review::{self, join};

/// These are not errors, since a plugin can work with a part of what it declares.
pub fn warn(inspection: &Inspection) {
    let used = review::usable(inspection);
    let lacks = |key| inspection.scope.asked.list(key).is_empty();
    let fix = |line: &str| match inspection.manifest {
        Some(_) => format!("In plugin.toml, write for example: {line}"),
        None => format!(
            "Write a plugin.toml with `version`, `description`, `origins` and, for example: {line}"
        ),
    };
    let of_pages: Capabilities = (used.iter())
        .filter(|it| it.sees_page() || it.causes_requests())
        .collect();
    if lacks(ScopeKey::Origins) && !of_pages.is_empty() {
        errln!(
            "warning: It declares {}, and lists no `origins`, so it gets no page{}. {}",
            join(of_pages),
            if inspection.hooks.is_empty() {
                ""
            } else {
                " and its hooks never run"
            },
            fix(r#"origins = ["https://example.com"], or ["*"] for every site"#)
        );
    }
    for (capability, key, result, example) in [
        (
            Capability::Http,
            ScopeKey::Hosts,
            "every request of its own is refused",
            "https://api.example.com",
        ),
        (
            Capability::PinnedScript,
            ScopeKey::Scripts,
            "it can run no script of its own",
            "src/page.js",
        ),
        (
            Capability::Command,
            ScopeKey::Commands,
            "every command is refused",
            "playwright",
        ),
    ] {
        if used.contains(capability) && lacks(key) {
            errln!(
                "warning: It declares {capability}, and lists no `{key}`, so {result}. {}",
                fix(&format!("{key} = [\"{example}\"]"))
            );
        }
    }
}
