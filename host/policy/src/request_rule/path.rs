//! The `path` of a rule.

use std::str::FromStr;

use regex::Regex;
use url::Url;

use super::Match;
use crate::request::path::{decode, normal, readings, segments};

/// A whole path, in which `{name}` stands for one segment or a part of one.
#[derive(Debug, Clone)]
pub(crate) struct PathPattern {
    exact: Regex,
    /// Many servers ignore the case of a path.
    any_case: Regex,
}

impl PathPattern {
    pub fn matches(&self, url: &Url) -> Match {
        let surely = normal(url).is_some_and(|path| self.exact.is_match(&path));
        Match::new(surely, || {
            let mut paths = readings(url).into_iter().chain(normal(url));
            paths.any(|path| self.any_case.is_match(&path))
        })
    }
}

impl FromStr for PathPattern {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const BRACES: &str =
            "`path` has a brace with no partner. Write a segment that varies as {name}.";
        let text = text.trim();
        if !text.starts_with('/') {
            return Err(
                "`path` starts with a slash, as in \"/orders/{id}\". The site goes in `origin`.",
            );
        }
        if text.contains(['?', '#']) {
            return Err("`path` has no query or fragment. Match a query's values with `fields`.");
        }
        if text.contains('*') || text.contains("/:") {
            return Err(
                "`path` writes a segment that varies as {name}. For any number of segments, use `url` with *.",
            );
        }
        let mut source = String::new();
        for segment in segments(text) {
            source.push('/');
            for (index, part) in segment.split('{').enumerate() {
                let literal = match (index, part.split_once('}')) {
                    (0, None) => part,
                    (1.., Some((_, rest))) if !rest.contains('}') => {
                        source += "[^/]+";
                        rest
                    }
                    _ => return Err(BRACES),
                };
                source += &regex::escape(&decode(literal));
            }
        }
        let compile =
            |flags| Regex::new(&format!("{flags}^{source}$")).or(Err("`path` is too long."));
        Ok(Self {
            exact: compile("")?,
            any_case: compile("(?i)")?,
        })
    }
}
