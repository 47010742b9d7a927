//! Which URLs a route is for.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use regex::Regex;
use url::Url;

use super::rule::Invalid;

pub const MAX_PATTERN_CHARS: usize = 1000;
/// What a browser encodes in both a path and a query.
const ENCODED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>');

/// A glob, as Playwright reads one: `*` stays within a segment, `**` does not, and `{a,b}` is a choice.
///
/// It may leave out the scheme, the origin or the query. One that starts with a single `*` would
/// match nothing that way, so there each `*` crosses segments, as in Chrome's own patterns.
#[derive(Clone, Debug)]
pub struct Pattern {
    text: String,
    regex: Regex,
    origin: Option<String>,
    literal: String,
}

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, Invalid> {
        let text = text.trim();
        let glob = text.split('#').next().unwrap_or_default();
        if glob.is_empty() || text.chars().count() > MAX_PATTERN_CHARS {
            return Err(Invalid::PatternLength);
        }
        if glob.starts_with('^') || glob.contains('\\') || text.contains(char::is_control) {
            return Err(Invalid::NotAGlob);
        }
        let (glob, origin) = normalize(glob)?;
        let start = match glob.as_bytes()[0] {
            b'*' => "",
            b'/' => "https?://[^/]+",
            _ if has_scheme(&glob) => "",
            _ => "[^?]*/",
        };
        let end = if glob.contains('?') { "" } else { r"(?:\?.*)?" };
        let regex = Regex::new(&format!("^{start}{}{end}$", translate(&glob)?));
        Ok(Self {
            text: text.into(),
            regex: regex.map_err(|_| Invalid::NotAGlob)?,
            origin,
            literal: longest_literal(&glob).into(),
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Matches the same whole URLs, in JavaScript too.
    pub fn regex(&self) -> &str {
        self.regex.as_str()
    }

    /// The origin of every URL that it matches, if it names one.
    pub fn origin(&self) -> Option<&str> {
        self.origin.as_deref()
    }

    pub fn matches(&self, url: &str) -> bool {
        self.regex.is_match(url)
    }

    /// Plain text that is in every URL that it matches. It may be empty.
    pub(crate) fn literal(&self) -> &str {
        &self.literal
    }
}

fn has_scheme(glob: &str) -> bool {
    (glob.split_once("://")).is_some_and(|(scheme, _)| !scheme.contains(['/', '?']))
}

/// Spells it as the browser spells a URL. Also returns its origin, if that has no wildcard.
fn normalize(glob: &str) -> Result<(String, Option<String>), Invalid> {
    let encode = |text: &str| utf8_percent_encode(text, ENCODED).to_string();
    let Some((scheme, rest)) = glob.split_once("://").filter(|_| has_scheme(glob)) else {
        return Ok((encode(glob), None));
    };
    let (host, path) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
    let origin = format!("{scheme}://{host}").to_lowercase();
    let is_wild = |text: &str| text.contains(['*', '{']);
    if !is_wild(scheme) && !matches!(&*scheme.to_lowercase(), "http" | "https") {
        return Err(Invalid::Scheme);
    }
    let has_path = path.starts_with('/') || host.ends_with("**");
    let path = format!("{}{}", if has_path { "" } else { "/" }, encode(path));
    if is_wild(&origin) {
        return Ok((format!("{origin}{path}"), None));
    }
    let url = Url::parse(&origin).map_err(|_| Invalid::NotAGlob)?;
    let origin = url.origin().ascii_serialization();
    Ok((format!("{origin}{path}"), Some(origin)))
}

fn translate(glob: &str) -> Result<String, Invalid> {
    let is_loose = glob.starts_with('*') && !glob.contains("**") && !has_scheme(glob);
    // Otherwise `**/users` would match `/login?next=/users`.
    let mut in_query = !glob.contains('?') && glob.contains(['=', '&']);
    let (mut regex, mut in_choice) = (String::new(), false);
    let mut chars = glob.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '*' => {
                let mut is_double = false;
                while chars.next_if_eq(&'*').is_some() {
                    is_double = true;
                }
                let is_whole = is_double && regex.ends_with('/') && !in_query;
                regex.push_str(match is_whole && chars.next_if_eq(&'/').is_some() {
                    true => "(?:[^?]*/)?",
                    false if in_query => ".*",
                    false if is_double || is_loose => "[^?]*",
                    false => "[^/?]*",
                });
            }
            '{' if !in_choice => {
                in_choice = true;
                regex.push_str("(?:");
            }
            ',' if in_choice => regex.push('|'),
            '}' if in_choice => {
                in_choice = false;
                regex.push(')');
            }
            '{' | '}' => return Err(Invalid::Braces),
            _ => {
                in_query |= c == '?';
                if "$()+.?[]^|".contains(c) {
                    regex.push('\\');
                }
                regex.push(c);
            }
        }
    }
    match in_choice {
        true => Err(Invalid::Braces),
        false => Ok(regex),
    }
}

fn longest_literal(glob: &str) -> &str {
    let outside_choices = glob.split(['{', '}']).step_by(2);
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "/:._-".contains(c);
    let runs = outside_choices.flat_map(|part| part.split(move |c| !is_plain(c)));
    runs.max_by_key(|run| run.len()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn matches(pattern: &str, path: &str) -> bool {
        let pattern = Pattern::parse(pattern).unwrap();
        let url = format!("http://app.test{path}");
        assert!(!pattern.matches(&url) || url.contains(pattern.literal()));
        pattern.matches(&url)
    }

    #[test]
    fn the_usual_spellings_match_with_or_without_a_query() {
        for pattern in [
            "**/api/users",
            "*/api/*",
            "/api/users",
            "api/users",
            "app.test/api/users",
            "HTTP://App.test:80/api/users#top",
            "*://*.test/api/{teams,users}",
            "/api/**/users",
            "**/api/users*",
            "*",
        ] {
            assert!(matches(pattern, "/api/users"), "{pattern}");
            assert!(matches(pattern, "/api/users?next=/a"), "{pattern}");
        }
    }

    #[test]
    fn a_pattern_matches_no_more_than_it_says() {
        assert!(!matches("**/api/users", "/api/users/1"));
        assert!(!matches("**/api/users", "/login?next=/api/users"));
        assert!(!matches("**/api/*", "/api/users/1") && matches("*/api/*", "/api/users/1"));
        assert!(!matches("/users", "/api/users") && !matches("users", "/superusers"));
        assert!(!matches("/a?b=1", "/a") && !matches("/a?b=1", "/a?b=12"));
        assert!(matches("/a?b=*", "/a?b=x/y") && matches("*b=1*", "/a?b=1&c"));
        assert!(matches("/café au lait", "/caf%C3%A9%20au%20lait"));
        assert!(matches("http://app.test", "/") && !matches("http://app.test", "/a"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_is_a_pattern_or_an_error(text in r"[a/*{},?#:.\[(é ]{0,12}") {
            let _ = Pattern::parse(&text);
        }

        #[test]
        fn a_path_matches_itself_and_not_a_longer_one(path in r"/[a-z$()+.\[\]^|/-]{0,12}") {
            let longer = format!("{path}x");
            prop_assert!(matches(&path, &path) && !matches(&path, &longer));
        }

        /// A matcher that backtracks would not end.
        #[test]
        fn many_wildcards_do_not_match_a_long_url_that_ends_otherwise(unit in r"(\*|\*\*|\{a,aa\}|/){1,3}a") {
            let glob = format!("/{}z", unit.repeat(100 / unit.len()));
            let path = format!("/{}", "aa/".repeat(300));
            prop_assert!(!matches(&glob, &path));
        }
    }
}
