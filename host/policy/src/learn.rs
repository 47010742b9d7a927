//! Writing the `[[requests]]` rules that allow some kinds of write.

use std::collections::{BTreeMap, BTreeSet};

use url::Url;

use crate::request::{RequestKind, WEBSOCKET, path};
use crate::request_rule::Method;

/// A result has no room for more.
const MAX_ADVISED_FIELDS_BYTES: usize = 160;
const ZONE: &str = "zone = \"yellow\"";

/// Rules that allow these kinds and as little else as a rule can, as TOML. A rule that would allow
/// much more is commented out, with the reason.
pub fn learned_rules(kinds: impl IntoIterator<Item = RequestKind>) -> String {
    let mut merged = BTreeMap::<_, BTreeSet<String>>::new();
    for mut kind in kinds {
        let fields = std::mem::take(&mut kind.fields);
        merged.entry(kind).or_default().extend(fields);
    }
    let mut rules: Vec<_> = (merged.into_iter())
        .map(|(kind, fields)| rule(&RequestKind { fields, ..kind }))
        .collect();
    rules.dedup();
    rules.join("\n")
}

/// A sentence with a rule that allows a request of this kind.
pub(crate) fn allowing_rule(kind: &RequestKind) -> Option<String> {
    let mut keys = has_known_methods(kind).then(|| keys(kind))?;
    keys.extend(fields(kind).filter(|fields| fields.len() <= MAX_ADVISED_FIELDS_BYTES));
    let keys = keys.join(", ");
    let what = match is_message(kind) {
        true => "every message on that socket",
        false => "it",
    };
    Some(format!(
        "An operator can allow {what} with [[requests]] {keys}, {ZONE}"
    ))
}

fn rule(kind: &RequestKind) -> String {
    let mut lines = vec!["[[requests]]".to_owned()];
    lines.extend(keys(kind));
    lines.extend(fields(kind));
    lines.push(ZONE.into());
    let doubt = if is_message(kind) {
        "This would allow every message on the WebSocket."
    } else if !has_known_methods(kind) {
        "No rule can name this method."
    } else if !has_plain_path(kind) {
        "The path has an encoded slash or the like, so only a rule for the whole origin would match."
    } else if kind.opaque && (kind.fields.contains("query") || !kind.graphql.is_empty()) {
        "This is not plain GraphQL, so a rule would allow every mutation."
    } else if kind.opaque {
        return format!(
            "# The body could not be read, so this allows any.\n{}\n",
            lines.join("\n")
        );
    } else {
        return lines.join("\n") + "\n";
    };
    format!("# {doubt}\n# {}\n", lines.join("\n# "))
}

fn keys(kind: &RequestKind) -> Vec<String> {
    let methods: Vec<_> = kind.methods.iter().map(|it| string(it)).collect();
    let mut keys = vec![
        format!("origin = {}", string(&kind.origin)),
        format!("methods = [{}]", methods.join(", ")),
    ];
    keys.extend(
        has_plain_path(kind)
            .then(|| format!("path = {}", string(&kind.path.replace("/:", "/%3A")))),
    );
    keys.extend(operations(kind).map(|text| format!("graphql = {}", string(&text))));
    keys
}

/// The mutations, or else the operations of the first type.
fn operations(kind: &RequestKind) -> Option<String> {
    let all = || kind.graphql.iter().filter_map(|it| it.split_once(' '));
    let (first, _) = all()
        .next()
        .filter(|_| !kind.opaque && kind.persisted.is_empty())?;
    let fields: Vec<_> = all().filter(|it| it.0 == first).map(|it| it.1).collect();
    Some(format!("{first} {}", fields.join(" ")))
}

/// Any value in the fields that were filled, and none in the others.
fn fields(kind: &RequestKind) -> Option<String> {
    if kind.opaque || is_message(kind) || operations(kind).is_some() {
        return None;
    }
    let mut patterns = BTreeMap::new();
    for name in &kind.fields {
        // A name covers all that is inside it, and a batch has no name to start from.
        let outer = match name.split_once('*') {
            Some((start, _)) => start.rsplit_once('.').map_or("", |(outer, _)| outer),
            None => name,
        };
        patterns.insert(outer, ".*".to_owned());
    }
    let others = patterns.remove("").unwrap_or_default();
    patterns.extend(
        kind.persisted
            .iter()
            .map(|(name, id)| (&**name, regex::escape(id))),
    );
    let pairs = patterns.into_iter().chain([("*", others)]);
    let pairs: Vec<_> =
        (pairs.map(|(name, it)| format!("{} = {}", key(name), string(&it)))).collect();
    Some(format!("fields = {{ {} }}", pairs.join(", ")))
}

fn is_message(kind: &RequestKind) -> bool {
    kind.methods.iter().any(|method| method == WEBSOCKET)
}

fn has_known_methods(kind: &RequestKind) -> bool {
    (kind.methods.iter()).all(|method| method != "*" && method.parse::<Method>().is_ok())
}

fn has_plain_path(kind: &RequestKind) -> bool {
    Url::parse(&format!("http://host{}", kind.path)).is_ok_and(|url| path::normal(&url).is_some())
}

fn key(name: &str) -> String {
    match name
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
    {
        true => name.into(),
        false => string(name),
    }
}

/// A page chose the text, so it must stay on its line: in a comment, a break would start a rule.
fn string(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    json.replace('\x7f', "\\u007f")
}
