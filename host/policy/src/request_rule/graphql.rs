//! The `graphql` of a rule.

use std::str::FromStr;

use regex::Regex;

use super::Match;
use crate::request::{Content, Operation, Request};

/// An operation's type, and the root fields that it may have.
#[derive(Debug, Clone)]
pub(crate) struct GraphQlPattern {
    kind: String,
    fields: Regex,
}

impl GraphQlPattern {
    /// A request with keys that are not GraphQL's may do more than its document says.
    pub fn matches(&self, request: &Request) -> Match {
        let Some(graphql) = &request.graphql else {
            return Match::new(false, || matches!(request.content, Content::Unreadable(_)));
        };
        let fits = |it: &Operation| it.kind == self.kind && self.fields.is_match(&it.field);
        let some_fit = graphql.operations.iter().any(fits);
        let surely = some_fit
            && !graphql.has_unknown
            && !graphql.has_other_keys
            && (graphql.operations.iter()).all(|it| fits(it) || !it.is_mutation());
        Match::new(surely, || some_fit || graphql.has_unknown)
    }
}

impl FromStr for GraphQlPattern {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const WRONG: &str = "`graphql` is query, mutation or subscription, and then any root fields, as in \"mutation addComment\".";
        let mut words =
            (text.split(|c: char| c.is_whitespace() || c == ',')).filter(|it| !it.is_empty());
        let kind = words.next().ok_or(WRONG)?.to_lowercase();
        let fields: Vec<_> = words.collect();
        let is_name = |word: &&str| {
            word.chars()
                .all(|c| c.is_ascii_alphanumeric() || "_*".contains(c))
        };
        if !matches!(&*kind, "query" | "mutation" | "subscription") || !fields.iter().all(is_name) {
            return Err(WRONG);
        }
        let source = match fields.is_empty() {
            true => ".*".into(),
            false => fields.join("|").replace('*', ".*"),
        };
        let fields = Regex::new(&format!("^(?:{source})$")).or(Err("`graphql` is too long."))?;
        Ok(Self { kind, fields })
    }
}
