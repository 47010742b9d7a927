//! A write as a plugin's guard is told of it: masked, and with no credential.

use url::form_urlencoded;

use super::show::CREDENTIAL;
use super::{Content, Field, Request};
use crate::masker::Masker;

const MASKED: &str = "[masked]";

pub struct ToldWrite {
    pub url: String,
    pub fields: Vec<(String, String)>,
    /// Whether the fields have all that the body holds.
    pub is_complete: bool,
    pub facts: Vec<(&'static str, String)>,
}

pub(super) fn tell(request: &Request, masker: &Masker) -> ToldWrite {
    let mask = |text: &str| masker.mask(text).into_owned();
    let mut facts = Vec::new();
    let overrides = request.overrides.iter();
    facts.extend(overrides.map(|method| ("method-override", mask(method))));
    let operations = request.graphql.iter().flat_map(|it| &it.operations);
    facts.extend(operations.map(|it| ("graphql", mask(&format!("{} {}", it.kind, it.field)))));
    let files = request.fields.iter().filter(|field| field.is_file);
    facts.extend((files.clone()).map(|field| ("file", mask(&Field::dotted(&field.name)))));
    match &request.content {
        Content::Fields => {}
        Content::Text(text) => facts.push(("text", mask(text))),
        Content::Unreadable(what) => facts.push(("unreadable", (*what).into())),
    }
    let field = |Field { name, value, .. }: &Field| match is_credential(name, value, masker) {
        true => (mask(&Field::dotted(name)), MASKED.into()),
        false => (mask(&Field::dotted(name)), mask(value)),
    };
    ToldWrite {
        url: mask(&address(request, masker)),
        fields: request.fields.iter().map(field).collect(),
        is_complete: request.content == Content::Fields && files.count() == 0,
        facts,
    }
}

/// The masker hides a short password only after its field's name.
fn is_credential(name: &str, value: &str, masker: &Masker) -> bool {
    let is_known = || {
        let (name, value) = (masker.mask(name), masker.mask(value));
        let pair = format!("{name}={value}");
        masker.mask(&pair) != pair
    };
    !value.is_empty() && (CREDENTIAL.is_match(name) || is_known())
}

fn address(request: &Request, masker: &Masker) -> String {
    let mut url = request.url.clone();
    // These fail only for a URL that can have neither.
    let _ = (url.set_username(""), url.set_password(None));
    let hide = |pair: &str| match form_urlencoded::parse(pair.as_bytes()).next() {
        Some((name, value)) if is_credential(&name, &value, masker) => {
            format!("{}={MASKED}", pair.split('=').next().unwrap_or_default())
        }
        _ => pair.to_owned(),
    };
    let query = (url.query()).map(|query| Vec::from_iter(query.split('&').map(hide)).join("&"));
    url.set_query(query.as_deref());
    url.into()
}
