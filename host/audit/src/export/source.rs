//! Values as JavaScript source.

use std::collections::BTreeSet;

use tabwarden_policy::{Piece, Secrets, Url};

use crate::AuditedElement;
use crate::varying::looks_random;

/// A string literal in single quotes.
pub(super) fn literal(text: &str) -> String {
    let mut source = String::from("'");
    for c in text.chars() {
        match c {
            '\'' | '\\' => source.extend(['\\', c]),
            '\n' => source.push_str("\\n"),
            _ if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') => {
                source.push_str(&format!("\\u{:04x}", u32::from(c)))
            }
            _ => source.push(c),
        }
    }
    source + "'"
}

pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

/// Typed text, with each secret read from the environment.
pub(super) fn typed(text: &str, variables: &mut BTreeSet<String>) -> String {
    let parts = Secrets::pieces(text).into_iter().map(|piece| match piece {
        Piece::Text(text) => literal(text),
        Piece::Secret(name) => {
            let seed = name.strip_suffix(Secrets::TOTP_SUFFIX);
            variables.insert(seed.unwrap_or(name).to_owned());
            match seed {
                Some(seed) => format!("oneTimeCode(secret({}))", literal(seed)),
                None => format!("secret({})", literal(name)),
            }
        }
    });
    parts
        .reduce(|all, part| format!("{all} + {part}"))
        .unwrap_or_else(|| literal(""))
}

/// A text as a part of a regular expression's literal.
pub(super) fn escaped(text: &str) -> String {
    let mut source = String::new();
    for c in text.chars() {
        match c {
            _ if r"\/^$.*+?()[]{}|".contains(c) => source.extend(['\\', c]),
            _ if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') => {
                source.push_str(&format!("\\u{:04x}", u32::from(c)))
            }
            _ => source.push(c),
        }
    }
    source
}

/// A pattern for a URL's path.
pub(super) fn address_pattern(url: &str) -> String {
    match Url::parse(url).ok().filter(|url| url.has_host()) {
        Some(url) => format!(r"/\/\/[^/]+{}([?#]|$)/", path_pattern(url.path())),
        None => "/^about:/".into(),
    }
}

/// The same, with the path in the fragment for a router that keeps it there.
pub(super) fn route_pattern(url: &str) -> String {
    let address = address_pattern(url);
    let fragment = url.split_once('#').map_or("", |(_, fragment)| fragment);
    let route = fragment
        .split('?')
        .next()
        .filter(|it| it.starts_with('/') || it.starts_with("!/"));
    match address.strip_suffix("([?#]|$)/").zip(route) {
        Some((start, route)) => format!(r"{start}(\?[^#]*)?#{}(\?|$)/", path_pattern(route)),
        None => address,
    }
}

/// Ids differ from run to run, so a part of a path that looks like one matches any.
pub(super) fn path_pattern(path: &str) -> String {
    let parts = path.split('/').map(|part| {
        let digits = part.bytes().filter(u8::is_ascii_digit).count();
        let is_id = digits == part.len()
            || part.len() >= 12
            || (!part.contains(['.', '%']) && looks_random(part));
        if (digits > 0 && is_id) || part.contains('[') {
            return "[^/]+".into();
        }
        escaped(part)
    });
    parts.collect::<Vec<String>>().join(r"\/")
}

pub(super) fn locator(place: &AuditedElement) -> String {
    let root = place.frame.as_ref().map_or("page".into(), |url| {
        format!("(await frameAt(page, {}))", address_pattern(url))
    });
    let target = &place.target;
    if !target.css.is_empty() {
        return format!("{root}.locator({})", literal(&target.css));
    }
    let nth = target
        .nth
        .map(|nth| format!(".nth({nth})"))
        .unwrap_or_default();
    format!(
        "{root}.getByRole({}, {{ name: {}, exact: true }}){nth}",
        literal(&target.role),
        literal(&target.name)
    )
}
