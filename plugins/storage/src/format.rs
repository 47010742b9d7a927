//! Entries as lines. Names, values and attributes come from the page, so all are escaped.

use tabwarden_sdk::Attributes;
use tabwarden_sdk::storage::{Entry, Kind};
use tabwarden_sdk::text::{clip, count, length, plain, quote};

/// It has no quotes, so no value can be mistaken for it.
pub const MASK: &str = "[masked]";

const MAX_NAME_CHARS: usize = 200;
const MAX_ATTRIBUTE_CHARS: usize = 80;
/// Below the host's 200, so that a value that the host cut also ends in an ellipsis.
const MAX_PREVIEW_CHARS: usize = 100;
const MAX_SUGGESTIONS: usize = 5;

/// The kind as the tool's argument spells it.
pub fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Cookies => "cookies",
        Kind::Local => "local",
        Kind::Session => "session",
        Kind::Indexeddb => "indexeddb",
    }
}

pub fn name(name: &str) -> String {
    quote(&clip(name, MAX_NAME_CHARS))
}

/// An entry without its value: `"sid" (path=/, http-only, expires=session, 32 bytes)`.
pub fn summary(kind: Kind, entry: &Entry) -> String {
    let mut facts: Vec<_> = entry.attributes.iter().map(attribute).collect();
    if kind == Kind::Cookies && !entry.attributes.has("expires") {
        facts.push("expires=session".into());
    }
    if kind != Kind::Indexeddb {
        facts.push(count(entry.size as usize, "byte"));
    }
    format!("{} ({})", name(&entry.name), facts.join(", "))
}

fn attribute((key, value): &(String, String)) -> String {
    let (key, value) = (plain(key), clip(value, MAX_ATTRIBUTE_CHARS));
    let is_simple = |c: char| c.is_ascii_alphanumeric() || "./:_-".contains(c);
    if value.is_empty() {
        key
    } else if value.chars().all(is_simple) {
        format!("{key}={value}")
    } else {
        format!("{key}={}", quote(&value))
    }
}

/// An entry with the start of its value. A listing has no value for an object store.
pub fn preview(kind: Kind, entry: &Entry) -> String {
    let summary = summary(kind, entry);
    match &entry.value {
        Some(value) => format!("{summary}: {}", quote(&clip(value, MAX_PREVIEW_CHARS))),
        None if kind == Kind::Indexeddb => summary,
        None => format!("{summary}: {MASK}"),
    }
}

/// The characters that lines take, with a line break each.
pub fn cost(lines: &[String]) -> usize {
    lines.iter().map(|line| length(line) + 1).sum()
}

/// Divides `room` among several needs. Each gets an equal share, and what a small one leaves
/// goes to the larger ones.
pub fn share(mut room: usize, needs: &[usize]) -> Vec<usize> {
    let mut order: Vec<_> = (0..needs.len()).collect();
    order.sort_by_key(|&at| needs[at]);
    let mut shares = vec![0; needs.len()];
    for (served, at) in order.into_iter().enumerate() {
        shares[at] = needs[at].min(room / (needs.len() - served));
        room -= shares[at];
    }
    shares
}

/// How many of the first lines fit in `room`.
pub fn fitting(lines: &[String], room: usize) -> usize {
    let mut used = 0;
    let fits = |line: &&String| {
        used += length(line) + 1;
        used <= room
    };
    lines.iter().take_while(fits).count()
}

/// The end of an error about a missing name: the names that are most like it.
pub fn nearest(wanted: &str, entries: &[(Kind, Entry)]) -> String {
    let normalize = |name: &str| clip(name, MAX_NAME_CHARS).to_lowercase();
    let wanted = normalize(wanted);
    let mut scored: Vec<_> = entries
        .iter()
        .map(|(kind, entry)| {
            let other = normalize(&entry.name);
            let bonus = f64::from(u8::from(other.contains(&wanted)));
            let score = strsim::normalized_levenshtein(&wanted, &other) + bonus;
            (score, kind_name(*kind), entry.name.as_str())
        })
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
    scored.dedup();
    if scored.is_empty() {
        return "There are no entries.".into();
    }
    let lines = scored.iter().take(MAX_SUGGESTIONS);
    let lines = lines.map(|(_, kind, found)| format!("\n- {kind} {}", name(found)));
    format!("The nearest are:{}", lines.collect::<String>())
}
