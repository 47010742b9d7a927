//! The little that has to be read from a selector.

use std::sync::LazyLock;

use regex::Regex;

static COMPARISON: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\[\s*(?:[\w*-]*\|)?([\w-]+)\s*[~|^$*]?=").expect("it is valid"));
static HOST_SUBJECT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^:host(-context)?(\([^()]*(\([^()]*\)[^()]*)*\))?[^\s>]*$").expect("it is valid")
});

/// Nesting lists inside lists doubles a selector at each level.
const MAX_RESOLVED_BYTES: usize = 2000;

/// Puts the selectors around a nested one, which come innermost first, in the place of its `&`.
pub fn resolve(selector: &str, parents: &[String]) -> String {
    let mut resolved = selector.to_owned();
    for parent in parents {
        let added = parent.len() * resolved.matches('&').count().saturating_sub(1);
        if resolved.len() + added > MAX_RESOLVED_BYTES {
            break;
        }
        let is_list = parent.contains(',') && resolved != "&";
        let parent = match is_list {
            true => format!(":is({parent})"),
            false => parent.clone(),
        };
        resolved = match resolved.contains('&') {
            true => resolved.replace('&', &parent),
            false => format!("{parent} {resolved}"),
        };
    }
    resolved
}

/// Whether the rule is in a tree inside the element's own (-1), around it (1) or the same (0).
pub fn tree_of(selector: &str) -> i32 {
    match selector.contains("::part(") {
        true => 1,
        false => -i32::from(selector.contains("::slotted(") || HOST_SUBJECT.is_match(selector)),
    }
}

/// The attributes whose values it tests, in lower case.
pub fn compared_attributes(selector: &str) -> impl Iterator<Item = String> {
    (COMPARISON.captures_iter(selector)).map(|found| found[1].to_ascii_lowercase())
}
