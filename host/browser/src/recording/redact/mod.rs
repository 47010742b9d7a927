//! Hides secrets and credentials in the text of a recording, and leaves the rest as it was, so that
//! it can be replayed. A credential that is found by its name is hidden wherever else it occurs.

mod names;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use percent_encoding::percent_decode_str;
use regex::{Captures, Regex};
use serde_json::Value;
use tabwarden_policy::Masker;
use url::form_urlencoded::byte_serialize;

use self::names::{is_credential_field, is_credential_name, is_mixed, is_weak_name, looks_random};
use super::source::Rules;

pub const MASKED: &str = "[masked]";

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is fixed")
}

/// In these, group 1 is a name and group 2 its value.
static PARAMETERS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        r#"(?:^|[?&#;]|\\u0026) ?([A-Za-z0-9_.\[\]%-]+)=([^&#;?\s"'`<>\\]+)"#,
        r"(?:%3[Ff]|%26)([A-Za-z0-9_.-]+)%3[Dd]([A-Za-z0-9_.~-]+)",
        r#"name="([^"\r\n]+)"\r\n\r\n([^\r]+)"#,
    ]
    .map(regex)
});
static FIELDS: LazyLock<[Regex; 5]> = LazyLock::new(|| {
    [
        r#"([A-Za-z0-9_-]+)["']? *[:=]\s*"((?:[^"\\\n]|\\.)*)""#,
        r#"([A-Za-z0-9_-]+)["']? *[:=]\s*'([^'\\\n]*)'"#,
        r#"([A-Za-z0-9_-]+)(?:\\")? *: *\\"([^"\\\n]*)\\""#,
        r"([A-Za-z0-9_-]+)%22(?:%3[Aa]|:)%22([A-Za-z0-9_.~-]+)%22",
        r"<([A-Za-z0-9_:-]+)>([^<]+)</",
    ]
    .map(regex)
});
static TAGS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [
        r#"<(?:input|meta)\s[^<>]*?name=["']?([^"'\s<>]+)[^<>]*?\s(?:value|content)=["']?([^"'\s<>]+)"#,
        r#"<(?:input|meta)\s[^<>]*?(?:value|content)=["']?(?<value>[^"'\s<>]+)[^<>]*?\sname=["']?(?<name>[^"'\s<>]+)"#,
    ]
    .map(regex)
});
static USER_PASSWORD: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"://([^/\s:@"'<>]*):([^/\s@"'<>]+)@"#));
static BEARER: LazyLock<Regex> = LazyLock::new(|| regex(r"(Bearer|Basic) ([A-Za-z0-9_.~+/=-]+)"));
static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"("(?i-u:pin|t?otp|pass(?:word|code)|cv[vc])"\s*:\s*)[0-9]+"#));
static JWT: LazyLock<Regex> =
    LazyLock::new(|| regex(r"eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{2,}\.[A-Za-z0-9_-]*"));
static NESTED_URL: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"(?i)=((?:http|ws)s?(?::|%3A)[^&#\s"'`<>\\]+)"#));

#[derive(Clone, Copy, PartialEq)]
pub enum Text {
    /// A URL, a form, JSON and the like.
    Data,
    /// HTML, script or style, where `credentials: "include"` must stay. Only what looks random goes.
    Code,
}

pub struct Redactor {
    masker: Masker,
    /// The credentials found so far.
    found: BTreeSet<String>,
}

/// Hides the credentials that a [`Redactor`] has found, and any JSON Web Token.
pub struct Found(AhoCorasick);

impl Redactor {
    pub fn new(masker: Masker) -> Self {
        let found = BTreeSet::new();
        Self { masker, found }
    }

    /// Hides only the secrets and the typed passwords.
    pub fn plain(&self, text: &str) -> String {
        self.masker.mask(text).into_owned()
    }

    pub fn has_secret(&self, text: &str) -> bool {
        self.masker.matches(text)
    }

    pub fn text(&mut self, text: &str, kind: Text) -> String {
        let mut text = self.plain(text);
        if !text.contains(['=', '"', '\'', '@', '<', '%']) && !text.contains("Bearer ") {
            return text;
        }
        let is_data = kind == Text::Data;
        if is_data && let Ok(json) = serde_json::from_str(&text) {
            self.find_nested(&json, false);
        }
        let is_field = |name: &str, value: &str| {
            (is_data || looks_random(value)) && is_credential_field(name, value)
        };
        for pattern in PARAMETERS.iter() {
            text = self.hide(text, pattern, |name, value| {
                is_field(name, value) || (is_data && looks_random(value) && is_weak_name(name))
            });
        }
        for pattern in FIELDS.iter() {
            text = self.hide(text, pattern, is_field);
        }
        for pattern in TAGS.iter() {
            text = self.hide(text, pattern, is_credential_field);
        }
        text = self.hide(text, &BEARER, |_, value| {
            looks_random(value) && is_mixed(value)
        });
        text = self.hide(text, &USER_PASSWORD, |_, value| {
            is_data || looks_random(value)
        });
        match is_data {
            true => NUMBER.replace_all(&text, r#"$1"[masked]""#).into_owned(),
            false => text,
        }
    }

    /// Returns a header's value. One that may be a credential goes whole.
    pub fn header(&mut self, name: &str, value: &str) -> String {
        let lower = name.to_ascii_lowercase();
        if lower.contains("cookie") {
            let pairs: Vec<_> = match lower.starts_with("set-") {
                true => value.lines().flat_map(|it| it.split(';').next()).collect(),
                false => value.split(';').collect(),
            };
            for (name, value) in pairs.iter().filter_map(|pair| pair.split_once('=')) {
                if is_credential_name(name) || is_mixed(value) {
                    self.remember(value.trim().trim_matches('"'));
                }
            }
            return MASKED.into();
        }
        let is_key = is_weak_name(name) && looks_random(value);
        if is_key || (is_credential_name(name) && lower != "access-control-allow-credentials") {
            self.remember(value.rsplit(' ').next().unwrap_or(value));
            return MASKED.into();
        }
        self.text(value, Text::Data)
    }

    pub fn found(&self) -> Found {
        let mut builder = AhoCorasick::builder();
        let built = builder
            .match_kind(MatchKind::LeftmostLongest)
            .build(&self.found);
        Found(built.expect("a recording is far smaller than the 2 GiB that fit"))
    }

    /// Finds what lies deeper under a credential's name, as in `{"session": {"id": "…"}}`.
    fn find_nested(&mut self, json: &Value, is_under_name: bool) {
        match json {
            Value::String(text) if is_under_name && is_mixed(text) && !text.contains(':') => {
                self.remember(text);
            }
            Value::Array(items) => {
                (items.iter()).for_each(|item| self.find_nested(item, is_under_name));
            }
            Value::Object(fields) => {
                for (name, field) in fields {
                    let is_it = is_under_name && ["id", "value", "key"].contains(&name.as_str());
                    let is_access = is_under_name && ["access", "refresh"].contains(&name.as_str());
                    self.find_nested(field, is_it || is_access || is_credential_field(name, "?"));
                }
            }
            _ => {}
        }
    }

    fn hide(
        &mut self,
        text: String,
        pattern: &Regex,
        is_it: impl Fn(&str, &str) -> bool,
    ) -> String {
        let hidden = pattern.replace_all(&text, |found: &Captures<'_>| {
            let group = |name, index| found.name(name).or(found.get(index));
            let (Some(name), Some(value)) = (group("name", 1), group("value", 2)) else {
                return found[0].to_owned();
            };
            if is_label(value.as_str()) || !is_it(name.as_str(), value.as_str()) {
                return found[0].to_owned();
            }
            self.remember(value.as_str());
            let whole = found.get_match().range();
            let (before, after) = (whole.start..value.start(), value.end()..whole.end);
            format!("{}{MASKED}{}", &text[before], &text[after])
        });
        match hidden {
            Cow::Borrowed(_) => text,
            Cow::Owned(hidden) => hidden,
        }
    }

    fn remember(&mut self, value: &str) {
        let is_jwt = value.starts_with("eyJ") && value.matches('.').count() == 2;
        let decoded = percent_decode_str(value).decode_utf8_lossy();
        if looks_random(&decoded) && !is_jwt && !decoded.starts_with('/') {
            let encoded = byte_serialize(decoded.as_bytes()).collect();
            let escaped = decoded.replace('/', "\\/");
            (self.found).extend([value.to_owned(), encoded, escaped, decoded.into_owned()]);
        }
    }
}

/// Whether the masker has already put a label in a value's place.
fn is_label(value: &str) -> bool {
    let name = value.strip_prefix("[secret:");
    value == "[password]" || name.is_some_and(|name| name.find(']') == name.len().checked_sub(1))
}

impl Found {
    pub fn hide<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let text = JWT.replace_all(text, MASKED);
        if !self.0.is_match(&*text) {
            return text;
        }
        let mut hidden = String::new();
        self.0.replace_all_with(&text, &mut hidden, |_, _, hidden| {
            hidden.push_str(MASKED);
            true
        });
        hidden.into()
    }

    pub fn is_in(&self, text: &str) -> bool {
        JWT.is_match(text) || self.0.is_match(text)
    }
}

/// Hides a withheld site's address where it is a parameter's value, as in a login's redirect.
pub fn hide_nested_urls(text: &mut String, rules: &dyn Rules) {
    let hide = |parameter: &Captures<'_>| match rules
        .withholds(&percent_decode_str(&parameter[1]).decode_utf8_lossy())
    {
        true => "=[withheld]".to_owned(),
        false => parameter[0].to_owned(),
    };
    if let Cow::Owned(hidden) = NESTED_URL.replace_all(text, hide) {
        *text = hidden;
    }
}

/// Changes each string in some JSON.
pub fn each_string(json: &mut Value, change: &mut impl FnMut(&mut String)) {
    match json {
        Value::String(text) => change(text),
        Value::Array(items) => items.iter_mut().for_each(|item| each_string(item, change)),
        Value::Object(fields) => (fields.values_mut()).for_each(|it| each_string(it, change)),
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

#[cfg(test)]
mod tests;
