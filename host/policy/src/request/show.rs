//! Requests in words, for a person. All that a page chose is masked, then cut, then quoted.

use std::sync::LazyLock;

use regex::Regex;
use tabwarden_text::clip;

use super::{Content, Field, Request, RequestKind};
use crate::masker::Masker;
use crate::origin::Origin;
use crate::quote::{quoted, quoted_value};

const MAX_URL_CHARS: usize = 300;
const MAX_VALUE_CHARS: usize = 300;
/// Of the fields past these, only the names are shown.
const MAX_VALUES: usize = 40;
const MAX_NAMES: usize = 60;

/// The names of fields that hold a credential.
pub(super) static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)(passw(or)?d|secret|token|[cx]srf|api[-_]?key)(_?confirm\w*|\d)?\]?$")
        .expect("the pattern is valid")
});

/// The request on one line, then a line for each thing that it carries.
pub(crate) fn request(request: &Request, masker: &Masker) -> Vec<String> {
    let origin = Origin::of(&request.url).map_or(String::new(), |it| it.to_string());
    let path = clip(&masker.mask(request.url.path()), MAX_URL_CHARS);
    let mut lines = vec![format!("{} {origin}{path}", verb(request))];
    let value = |text: &str| quoted_value(&masker.mask(text), MAX_VALUE_CHARS);
    let name = |field: &Field| word(&masker.mask(&field.name));
    lines.extend(
        (request.overrides.iter()).map(|other| format!("Overrides its method: {}", word(other))),
    );
    if let Some(graphql) = &request.graphql {
        let known =
            (graphql.operations.iter()).map(|it| format!("{} {}", it.kind, word(&it.field)));
        let unknown = graphql
            .has_unknown
            .then(|| "an operation that cannot be read".into());
        lines.push(format!("GraphQL: {}", list(known.chain(unknown))));
    }
    let (filled, empty): (Vec<_>, Vec<_>) =
        request.fields.iter().partition(|it| !it.value.is_empty());
    for field in filled.iter().take(MAX_VALUES) {
        let shown = match field.is_file {
            true => format!("the file {}", value(&field.value)),
            false if CREDENTIAL.is_match(&field.name) => "[masked]".into(),
            false if request.graphql.is_some() && field.name == "query" => {
                value(&field.value.split_whitespace().collect::<Vec<_>>().join(" "))
            }
            false => value(&field.value),
        };
        lines.push(format!("{} = {shown}", name(field)));
    }
    let rest = filled.get(MAX_VALUES..).unwrap_or_default();
    for (label, fields) in [("More fields", rest), ("Empty", &empty)] {
        if !fields.is_empty() {
            lines.push(format!(
                "{label}: {}",
                list(fields.iter().map(|it| name(it)))
            ));
        }
    }
    match &request.content {
        Content::Fields => {}
        Content::Text(text) => lines.push(format!("Body: {}", value(text))),
        Content::Unreadable(what) => lines.push(format!("Body: {what}")),
    }
    lines
}

pub(super) fn verb(request: &Request) -> &str {
    match request.is_message() {
        true => "WebSocket message to",
        false => &request.method,
    }
}

/// What its method and path leave out, such as `as DELETE` or `mutation addComment`.
pub(super) fn detail(request: &Request) -> String {
    let overrides = request
        .overrides
        .iter()
        .map(|it| format!("as {}", word(it)));
    let operations = request.graphql.iter().flat_map(|it| &it.operations);
    let mutations = operations.filter(|it| it.is_mutation());
    list(overrides.chain(mutations.map(|it| format!("mutation {}", word(&it.field)))))
}

pub(crate) fn kind(kind: &RequestKind) -> String {
    let methods: Vec<_> = kind.methods.iter().map(|it| word(it)).collect();
    let path = clip(&kind.path, MAX_URL_CHARS);
    let mut text = format!("{} {}{path}", methods.join(" as "), kind.origin);
    if !kind.graphql.is_empty() {
        text += &format!(", {},", list(kind.graphql.iter().map(|it| clip(it, 80))));
    }
    for id in kind.persisted.values() {
        text += &format!(", the persisted query {},", quoted(id));
    }
    // The document is held to its root fields, whatever else it says.
    let is_document =
        |name: &str| !kind.graphql.is_empty() && matches!(name, "query" | "operationName");
    let names = list((kind.fields.iter().filter(|it| !is_document(it))).map(|it| word(it)));
    text + &match (kind.opaque, names.is_empty()) {
        (true, _) => " with any body like this one".into(),
        (false, true) if kind.graphql.is_empty() => " with no fields".into(),
        (false, true) => " with any arguments".into(),
        (false, false) => format!(" with any value in {names}"),
    }
}

/// A name as it is if it is plain, and otherwise in quotes.
fn word(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-.[]*$".contains(c);
    match (1..=80).contains(&text.len()) && text.chars().all(is_plain) {
        true => text.into(),
        false => quoted_value(text, 80),
    }
}

fn list(mut items: impl Iterator<Item = String>) -> String {
    let mut shown: Vec<_> = items.by_ref().take(MAX_NAMES).collect();
    if let more @ 1.. = items.count() {
        shown.push(format!("and {more} more"));
    }
    shown.join(", ")
}
