//! The tables of a policy file that are kept as written, and what they match.
//! The comments on their fields become the JSON Schema's.

use std::collections::BTreeMap;
use std::str::FromStr;

use percent_encoding::percent_decode_str;
use regex::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;
use url::{Position, Url};

use crate::capabilities::Capability;
use crate::gate::{Subject, plain};
use crate::origin::{Origin, OriginPattern};
use crate::quote::quoted;
use crate::suggest::UnknownName;
use crate::words::from_text;
use crate::zone::{Mode, Zone};

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(crate) struct PluginRule {
    /// The zones that it may use. By default all for a bundled plugin, and green for any other.
    #[schemars(with = "Option<Vec<Zone>>")]
    pub zones: Option<Vec<Spanned<Zone>>>,
    /// Capabilities that it does not get, whatever their zone.
    pub without: Vec<Capability>,
    /// Tool names that it may take over from other plugins.
    pub overrides: Vec<String>,
    /// Handed to the plugin.
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    pub settings: BTreeMap<String, toml::Value>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(crate) struct Origins {
    /// If present, the only origins that the browser connects to.
    #[schemars(with = "Option<Vec<String>>")]
    pub allow: Option<Vec<OriginPattern>>,
    /// Never connected to, even if allowed.
    #[schemars(with = "Vec<String>")]
    pub block: Vec<OriginPattern>,
    /// On a server with keys, the origins that may be at a loopback or private address.
    #[schemars(with = "Vec<String>")]
    pub private: Vec<OriginPattern>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Site {
    /// Such as "https://admin.example.com" or "localhost:*".
    #[schemars(with = "String")]
    pub origin: OriginPattern,
    #[schemars(with = "Option<Mode>")]
    pub green: Option<Spanned<Mode>>,
    #[schemars(with = "Option<Mode>")]
    pub yellow: Option<Spanned<Mode>>,
    #[schemars(with = "Option<Mode>")]
    pub red: Option<Spanned<Mode>>,
}

impl Site {
    pub fn mode(&self, zone: Zone) -> Option<Mode> {
        let mode = match zone {
            Zone::Green => &self.green,
            Zone::Yellow => &self.yellow,
            Zone::Red => &self.red,
            Zone::Black => &None,
        };
        mode.as_ref().map(|mode| *mode.get_ref())
    }
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct ElementRule {
    /// A regular expression for the accessible name, in any letter case.
    #[schemars(with = "Option<String>")]
    pub name: Option<NamePattern>,
    /// A selector for the element or something around it.
    pub css: Option<String>,
    /// An ARIA role, such as "button".
    pub role: Option<String>,
    /// Limits the rule to frames at this origin.
    #[schemars(with = "Option<String>")]
    pub origin: Option<OriginPattern>,
    /// red or black to guard the element; yellow or green to make it ordinary input.
    pub zone: Zone,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct RequestRule {
    /// HTTP methods. By default all.
    #[schemars(with = "Option<Vec<String>>")]
    pub methods: Option<Vec<Method>>,
    /// A URL in which * stands for anything. By default all.
    #[schemars(with = "Option<String>")]
    pub url: Option<UrlPattern>,
    pub zone: Zone,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct SecretRule {
    /// The environment variable that holds the value. By default the secret's name.
    pub env: Option<String>,
    /// The origins of the frames that it may be typed into.
    #[schemars(with = "Vec<String>")]
    pub origins: Vec<OriginPattern>,
    /// Lets it go into fields other than password fields.
    #[serde(default)]
    pub any_field: bool,
    /// The value is a seed, and the current one-time code is what is typed, into any field.
    #[serde(default)]
    pub totp: bool,
}

impl SecretRule {
    pub fn variable<'a>(&'a self, name: &'a str) -> &'a str {
        self.env.as_deref().unwrap_or(name)
    }
}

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
    type Err = UnknownName;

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
            Err(UnknownName::new("method", text, KNOWN))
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
    /// Why an element that it matches has its zone, as a clause.
    pub fn evidence(&self) -> String {
        let keys = [
            ("name", self.name.as_ref().map(|name| name.0.as_str())),
            ("css", self.css.as_deref()),
            ("role", self.role.as_deref()),
        ];
        let terms = keys
            .iter()
            .filter_map(|(key, value)| Some(format!("{key} {}", quoted((*value)?))));
        format!(
            "the policy's [[elements]] rule for {} makes it {}",
            terms.collect::<Vec<_>>().join(" and "),
            self.zone
        )
    }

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
