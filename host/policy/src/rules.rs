//! Matching `[[elements]]` and `[[requests]]`. In each list the first match decides.

use std::str::FromStr;

use percent_encoding::percent_decode_str;
use regex::{Regex, RegexBuilder};
use url::{Position, Url};

use crate::Zone;
use crate::file::{ElementRule, RequestRule, from_text};
use crate::gate::{Subject, plain};
use crate::origin::Origin;

/// A regular expression for an element's name. It ignores letter case.
#[derive(Debug, Clone)]
pub(crate) struct NamePattern(pub Regex);

impl FromStr for NamePattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        RegexBuilder::new(text)
            .case_insensitive(true)
            .build()
            .map(Self)
            .map_err(|error| {
                let error = error.to_string();
                let cause = error
                    .lines()
                    .last()
                    .unwrap_or_default()
                    .trim_start_matches("error: ");
                format!("`name` is not a valid regular expression: {cause}.")
            })
    }
}

/// A URL in which `*` stands for any run of characters.
#[derive(Debug, Clone)]
pub(crate) struct UrlPattern {
    pub text: String,
    regex: Regex,
}

impl FromStr for UrlPattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.is_empty() {
            return Err("`url` is empty. Leave it out to match every URL.".into());
        }
        let decoded = percent_decode_str(text).decode_utf8_lossy();
        let parts: Vec<_> = decoded.split('*').map(regex::escape).collect();
        let regex = Regex::new(&format!("(?is)^{}/?$", parts.join(".*")));
        let regex = regex.map_err(|_| "`url` is too long.".to_owned())?;
        Ok(Self {
            text: text.to_owned(),
            regex,
        })
    }
}

/// An HTTP method in upper case, or `*`.
#[derive(Debug, Clone)]
pub(crate) struct Method(pub String);

impl FromStr for Method {
    type Err = crate::UnknownName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A closed list, since a misspelt method would make a rule that guards nothing.
        const KNOWN: &[&str] = &[
            "GET",
            "HEAD",
            "POST",
            "PUT",
            "PATCH",
            "DELETE",
            "OPTIONS",
            "QUERY",
            "PURGE",
            "COPY",
            "MOVE",
            "MKCOL",
            "LOCK",
            "UNLOCK",
            "PROPFIND",
            "PROPPATCH",
            "REPORT",
            "SEARCH",
            "MERGE",
            "*",
        ];
        let method = text.trim().to_ascii_uppercase();
        if KNOWN.contains(&method.as_str()) {
            Ok(Self(method))
        } else {
            Err(crate::UnknownName::new("method", text, KNOWN))
        }
    }
}

macro_rules! deserialize_from_text {
    ($($name:ty),+) => {$(
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                from_text(deserializer)
            }
        }
    )+};
}

deserialize_from_text!(NamePattern, UrlPattern, Method);

impl ElementRule {
    pub fn matches(&self, subject: &Subject, at: Option<&Origin>) -> bool {
        if self
            .origin
            .as_ref()
            .is_some_and(|pattern| !at.is_some_and(|at| pattern.matches(at)))
        {
            return false;
        }
        // A rule that tightens reads every control that is set off, and the visible
        // text that an aria-label would hide. One that loosens must not be won by a decoy.
        let tightens = self.zone >= Zone::Red;
        let mut wordings =
            subject
                .wordings()
                .into_iter()
                .take(if tightens { usize::MAX } else { 1 });
        wordings.any(|(role, name, text)| {
            let named = |pattern: &NamePattern| {
                pattern.0.is_match(&plain(name))
                    || ((tightens || name.is_empty()) && pattern.0.is_match(&plain(text)))
            };
            self.name.as_ref().is_none_or(named)
                && self
                    .role
                    .as_ref()
                    .is_none_or(|wanted| wanted.eq_ignore_ascii_case(role))
                && self
                    .css
                    .as_ref()
                    .is_none_or(|css| subject.selectors().contains(css))
        })
    }
}

impl RequestRule {
    pub fn matches(&self, method: &str, url: &Url) -> bool {
        let tightens = self.zone >= Zone::Red;
        let is = |method: &str| {
            self.methods.as_ref().is_none_or(|list| {
                list.iter()
                    .any(|each| each.0 == "*" || each.0.eq_ignore_ascii_case(method))
            })
        };
        // Several frameworks take the real method from the query.
        let tunnelled = || {
            url.query_pairs()
                .any(|(key, value)| key == "_method" && is(&value))
        };
        (is(method) || (tightens && tunnelled()))
            && self
                .url
                .as_ref()
                .is_none_or(|pattern| pattern.matches(url, tightens))
    }
}

impl UrlPattern {
    /// Matches the URL as a server would read it, from its scheme, its host or
    /// its path on. An exemption cannot be won by text placed in the query.
    fn matches(&self, url: &Url, tightens: bool) -> bool {
        let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let mut path = decode(url.path());
        if !tightens && path.contains("..") {
            return false;
        }
        while path.contains("//") {
            path = path.replace("//", "/");
        }
        let mut tails = vec![path.clone()];
        if tightens || self.text.contains('?') {
            tails.push(path + &decode(&url[Position::AfterPath..Position::AfterQuery]));
        }
        let mut heads = vec![String::new()];
        if let Some(origin) = Origin::of(url) {
            let shown = origin.to_string();
            let authority = shown.split_once("://").map_or("", |(_, rest)| rest);
            let with_port = format!("{}:{}", origin.host, origin.port);
            for host in [authority, &with_port] {
                heads.push(host.to_owned());
                heads.push(format!("{}://{host}", url.scheme()));
                heads.push(format!(
                    "http{}://{host}",
                    if origin.secure { "s" } else { "" }
                ));
            }
        }
        heads.iter().any(|head| {
            tails
                .iter()
                .any(|tail| self.regex.is_match(&format!("{head}{tail}")))
        })
    }
}
