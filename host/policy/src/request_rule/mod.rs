//! A `[[requests]]` rule, and what it matches. The comments on its fields become the JSON Schema's.

mod fields;
mod graphql;
mod method;
mod path;
mod url;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use self::fields::FieldPatterns;
use self::graphql::GraphQlPattern;
pub(crate) use self::method::Method;
use self::path::PathPattern;
use self::url::UrlPattern;
use crate::origin::{Origin, OriginPattern};
use crate::request::{self, Request, WEBSOCKET};
use crate::words::deserialize_from_text;
use crate::zone::Zone;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct RequestRule {
    /// Where the request goes, such as "https://git.example.com". By default anywhere.
    #[schemars(with = "Option<String>")]
    origin: Option<OriginPattern>,
    /// HTTP methods, or WEBSOCKET for a socket's messages. By default all.
    #[schemars(with = "Option<Vec<String>>")]
    methods: Option<Vec<Method>>,
    /// A URL in which * stands for anything. By default all.
    #[schemars(with = "Option<String>")]
    url: Option<UrlPattern>,
    /// The whole path, in which {name} stands for one segment.
    #[schemars(with = "Option<String>")]
    path: Option<PathPattern>,
    /// A regular expression for the whole value of each form, JSON or query field. A missing field is "", and "*" names all the others.
    #[schemars(with = "Option<BTreeMap<String, serde_json::Value>>")]
    fields: Option<FieldPatterns>,
    /// An operation's type and, optionally, its root fields, such as "mutation addComment". * works in a field.
    #[schemars(with = "Option<String>")]
    graphql: Option<GraphQlPattern>,
    pub zone: Zone,
}

/// Whether a rule is about a request. What may match is held to the rule, and gains nothing by it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Match {
    No,
    /// It depends on how the server reads the request, or on a part that cannot be read.
    Maybe,
    Yes,
}

deserialize_from_text!(UrlPattern, Method, PathPattern, GraphQlPattern);

impl Match {
    fn new(surely: bool, possibly: impl FnOnce() -> bool) -> Self {
        match surely {
            true => Self::Yes,
            false if possibly() => Self::Maybe,
            false => Self::No,
        }
    }
}

impl RequestRule {
    pub fn matches(&self, request: &Request, version: u32) -> Match {
        if version == 1 {
            return Match::new(self.matches_in_version_1(request), || false);
        }
        let url = &request.url;
        let is_there =
            |pattern: &OriginPattern| Origin::of(url).is_some_and(|it| pattern.matches(&it));
        if !self.origin.as_ref().is_none_or(is_there) {
            return Match::No;
        }
        let methods = Match::new(request.methods().all(|it| self.has_method(it)), || {
            request.methods().any(|it| self.has_method(it))
        });
        if methods == Match::No {
            return Match::No;
        }
        let others = [
            self.url.as_ref().map(|pattern| {
                let surely = pattern.matches(url, false) && request::path::normal(url).is_some();
                Match::new(surely, || pattern.matches(url, true))
            }),
            self.path.as_ref().map(|pattern| pattern.matches(url)),
            self.fields.as_ref().map(|fields| fields.matches(request)),
            (self.graphql.as_ref()).map(|pattern| pattern.matches(request)),
        ];
        others.into_iter().flatten().fold(methods, Match::min)
    }

    /// Whether it would allow the request if it had no `fields`.
    pub fn misses_only_by_fields(&self, request: &Request, version: u32) -> bool {
        let wider = || Self {
            fields: None,
            ..self.clone()
        };
        self.zone < Zone::Red
            && self.fields.is_some()
            && wider().matches(request, version) == Match::Yes
    }

    /// It knows one override, `_method` in the query, and only where the rule tightens.
    fn matches_in_version_1(&self, request: &Request) -> bool {
        let (url, tightens) = (&request.url, self.zone >= Zone::Red);
        let is_tunnelled =
            || (url.query_pairs()).any(|(key, value)| key == "_method" && self.has_method(&value));
        (self.has_method(&request.method) || (tightens && is_tunnelled()))
            && (self.url.as_ref()).is_none_or(|pattern| pattern.matches(url, tightens))
    }

    fn has_method(&self, method: &str) -> bool {
        let is = |each: &Method| each.0 == "*" || each.0.eq_ignore_ascii_case(method);
        self.methods.as_ref().is_none_or(|list| list.iter().any(is))
    }

    pub fn names_messages(&self) -> bool {
        self.methods.iter().flatten().any(|it| it.0 == WEBSOCKET)
    }

    pub fn matches_everything(&self) -> bool {
        self.methods.is_none()
            && self.url.as_ref().is_none_or(|url| url.text == "*")
            && self.key_of_version_2().is_none()
    }

    pub fn key_of_version_2(&self) -> Option<&'static str> {
        let keys = [
            ("origin", self.origin.is_some()),
            ("path", self.path.is_some()),
            ("fields", self.fields.is_some()),
            ("graphql", self.graphql.is_some()),
            (WEBSOCKET, self.names_messages()),
        ];
        keys.into_iter()
            .find_map(|(key, is_set)| is_set.then_some(key))
    }
}
