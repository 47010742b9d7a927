//! The tables of a policy file that are kept as written, and what they match.
//! The comments on their fields become the JSON Schema's.

use std::collections::BTreeMap;
use std::ops::Range;
use std::str::FromStr;
use std::sync::OnceLock;

use regex::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::capabilities::Capability;
use crate::gate::{Subject, plain};
use crate::origin::{Origin, OriginPattern};
use crate::quote::quoted;
use crate::scope::{Scope, ScopeKey};
use crate::words::deserialize_from_text;
use crate::zone::{Mode, WriteMode, Zone};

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
    /// The only sites whose pages it may use, of those that its manifest asks for.
    #[schemars(with = "Option<Vec<String>>")]
    pub origins: Option<Spanned<Vec<OriginPattern>>>,
    /// The only origins that its own requests may go to, of those that its manifest asks for.
    #[schemars(with = "Option<Vec<String>>")]
    pub hosts: Option<Spanned<Vec<OriginPattern>>>,
    /// The only secrets that it may type or send, of those that its manifest asks for.
    #[schemars(with = "Option<Vec<String>>")]
    pub secrets: Option<Spanned<Vec<Spanned<String>>>>,
    /// The only commands that it may run, of those that its manifest asks for.
    #[schemars(with = "Option<Vec<String>>")]
    pub commands: Option<Spanned<Vec<Spanned<String>>>>,
    /// The only scripts that it may run in pages, of those that it asks for, each as sha256:HEX.
    #[schemars(with = "Option<Vec<String>>")]
    pub scripts: Option<Spanned<Vec<Spanned<String>>>>,
    /// Handed to the plugin.
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    pub settings: BTreeMap<String, toml::Value>,
    #[serde(skip)]
    scope: OnceLock<Scope>,
}

impl PluginRule {
    /// Its five lists, with those that it leaves out empty.
    pub fn scope(&self) -> &Scope {
        let patterns = |list: &Option<Spanned<Vec<OriginPattern>>>| {
            list.iter().flat_map(Spanned::get_ref).cloned().collect()
        };
        let names = |list: &Option<Spanned<Vec<Spanned<String>>>>| {
            let names = list.iter().flat_map(Spanned::get_ref);
            names.map(|name| name.get_ref().clone()).collect()
        };
        self.scope.get_or_init(|| Scope {
            origins: patterns(&self.origins),
            hosts: patterns(&self.hosts),
            secrets: names(&self.secrets),
            commands: names(&self.commands),
            scripts: names(&self.scripts),
        })
    }

    /// Where the file has one of those lists, if it does.
    pub fn span_of(&self, key: ScopeKey) -> Option<Range<usize>> {
        match key {
            ScopeKey::Origins => self.origins.as_ref().map(Spanned::span),
            ScopeKey::Hosts => self.hosts.as_ref().map(Spanned::span),
            ScopeKey::Secrets => self.secrets.as_ref().map(Spanned::span),
            ScopeKey::Commands => self.commands.as_ref().map(Spanned::span),
            ScopeKey::Scripts => self.scripts.as_ref().map(Spanned::span),
        }
    }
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
    /// In place of the mode of [writes] for requests to this origin. If stricter, also for those from it.
    pub writes: Option<WriteMode>,
    /// Once this site has been shown, whatever the model supplies for another origin needs a person.
    pub private: Option<bool>,
    /// The origins that may get what is read on this private site.
    #[schemars(with = "Option<Vec<String>>")]
    pub shares_with: Option<Vec<OriginPattern>>,
}

impl Site {
    pub fn is_private(&self) -> bool {
        self.private == Some(true)
    }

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
            .map_err(|error| invalid_regex("`name`", &error))
    }
}

pub(crate) fn invalid_regex(what: &str, error: &regex::Error) -> String {
    let error = error.to_string();
    let cause = error.lines().last().unwrap_or_default();
    format!(
        "{what} is not a valid regular expression: {}.",
        cause.trim_start_matches("error: ")
    )
}

deserialize_from_text!(NamePattern);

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
