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
    facts.extend(overrides.map(|method| ("method-override", method.to_string())));
    let operations = request.graphql.iter().flat_map(|it| &it.operations);
    facts.extend(operations.map(|it| ("graphql", format!("{} {}", it.kind, it.field))));
    let files = request.fields.iter().filter(|field| field.is_file);
    facts.extend((files.clone()).map(|field| ("file", Field::dotted(&field.name))));
    match &request.content {
        Content::Fields => {}
        Content::Text(text) => facts.push(("text", text.to_string())),
        Content::Unreadable(what) => facts.push(("unreadable", (*what).into())),
    }
    // An agent could type an amount or a name into a password field, to have it hidden from a guard.
    let mut masked = Vec::new();
    for (name, value) in &mut facts {
        if masker.matches(value) {
            masked.push((*name).to_owned());
            *value = mask(value);
        }
    }
    let mut fields = Vec::new();
    for Field { name, value, .. } in &request.fields {
        let (dotted, is_hidden) = (Field::dotted(name), is_credential(name, value, masker));
        let told = (
            mask(&dotted),
            if is_hidden {
                MASKED.into()
            } else {
                mask(value)
            },
        );
        if !CREDENTIAL.is_match(name) && (told.0 != dotted || told.1 != *value) {
            masked.push(told.0.clone());
        }
        fields.push(told);
    }
    let url = address(request, masker);
    let told_url = mask(&url);
    if told_url.split('?').next() != url.split('?').next() {
        masked.push("(url)".into());
    }
    let is_complete = request.content == Content::Fields && files.count() == 0 && masked.is_empty();
    facts.extend(masked.into_iter().map(|name| ("masked", name)));
    ToldWrite {
        url: told_url,
        fields,
        is_complete,
        facts,
    }
}

/// The masker hides a short password only after a password's name, which its field may lack.
fn is_credential(name: &str, value: &str, masker: &Masker) -> bool {
    let is_known = || {
        let pair = format!("password={}", masker.mask(value));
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

#[cfg(test)]
mod tests {
    use super::super::Body;
    use super::*;

    #[test]
    fn a_password_is_hidden_under_any_name_and_the_guard_is_told() {
        let mut masker = Masker::default();
        masker.learn("admin");
        let url = "https://me:pw@a.example/in?api_key=k&page=2"
            .parse()
            .unwrap();
        let form = [("content-type", "application/x-www-form-urlencoded")];
        let request = Request::new("POST", url, &form, Body::Whole(b"a[pin]=admin&n=1"));
        let told = tell(&request, &masker);
        assert_eq!(told.url, "https://a.example/in?api_key=[masked]&page=2");
        let values: Vec<_> = told.fields.iter().map(|it| &it.1).collect();
        assert_eq!(values, [MASKED, "2", MASKED, "1"]);
        assert_eq!(told.facts, [("masked", "a.pin".into())]);
        assert!(!told.is_complete);
    }

    #[test]
    fn a_masked_host_or_text_is_named_too() {
        let mut masker = Masker::default();
        masker.learn("shop.example");
        let url = "https://shop.example/order".parse().unwrap();
        let told = tell(
            &Request::new("POST", url, &[], Body::Whole(b"to shop.example")),
            &masker,
        );
        let masked = told.facts.iter().filter(|(name, _)| *name == "masked");
        assert_eq!(Vec::from_iter(masked.map(|it| &it.1)), ["text", "(url)"]);
    }
}
