//! What a route does, checked before it is added.

use std::time::Duration;

use tabwarden_text::line;

use super::mock::{MAX_BODY_BYTES, MAX_HEADER_BYTES, MAX_HEADERS, Mock};
use super::pattern::{MAX_PATTERN_CHARS, Pattern};
use crate::error::Error;
use crate::events::Routed;

pub const MAX_ROUTES: usize = 100;
const MAX_DELAY_MS: u32 = 120_000;

#[derive(Clone, Debug)]
pub struct Rule {
    pub pattern: Pattern,
    /// In upper case. None for every method.
    pub method: Option<String>,
    pub answer: Answer,
    pub delay: Duration,
}

#[derive(Clone, Debug)]
pub enum Answer {
    Mock(Mock),
    Abort,
    /// The real request leaves.
    Forward,
}

#[derive(Debug, thiserror::Error)]
pub enum Invalid {
    #[error("A pattern has 1 to {MAX_PATTERN_CHARS} characters, such as **/api/users.")]
    PatternLength,
    #[error("The pattern is not a URL or a glob, such as **/api/users or /api/*/{{a,b}}.")]
    NotAGlob,
    #[error("Each {{ in a pattern needs its }}, and they do not nest. Write * for a path's id.")]
    Braces,
    #[error("Only http and https requests can be routed.")]
    Scheme,
    #[error("The method must be one word, such as POST. Leave it out for every method.")]
    Method,
    #[error("The status must be from 200 to 599.")]
    Status,
    #[error("An answer with the status {0} has no body. Leave out the one or the other.")]
    BodyNotAllowed(u16),
    #[error("The body is over the limit of {} MiB.", MAX_BODY_BYTES >> 20)]
    BodySize,
    #[error("A mock has at most {MAX_HEADERS} headers, of {MAX_HEADER_BYTES} bytes each.")]
    HeaderSize,
    #[error("{:?} is not a header name. Use letters, digits and hyphens.", line(.0, 60))]
    HeaderName(String),
    #[error("The value of the header {0} has a line break or another control character.")]
    HeaderValue(String),
    #[error("The header {0} describes a transfer, and a mock has none. Leave it out.")]
    TransferHeader(String),
    #[error("The header {0} may be given only once.")]
    RepeatedHeader(&'static str),
    #[error("The header location must be a path, or an http or https URL.")]
    Location,
    #[error("The delay is over the limit of {MAX_DELAY_MS} ms.")]
    Delay,
    #[error("A route that neither answers nor aborts needs a delay.")]
    NoEffect,
    #[error("A secret is only ever typed into a field, so it cannot be in a mock.")]
    Secret,
    #[error("A session has at most {MAX_ROUTES} routes. Remove some first.")]
    TooMany,
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Self::Invalid(format!("{invalid} No route was added."))
    }
}

impl Rule {
    pub fn new(
        pattern: &str,
        method: Option<&str>,
        answer: Answer,
        delay_ms: u32,
    ) -> Result<Self, Invalid> {
        let is_word = |method: &str| {
            (1..=20).contains(&method.len())
                && method.chars().all(|c| c.is_ascii_alphabetic() || c == '-')
        };
        match (&answer, delay_ms) {
            _ if method.is_some_and(|method| !is_word(method)) => Err(Invalid::Method),
            _ if delay_ms > MAX_DELAY_MS => Err(Invalid::Delay),
            (Answer::Forward, 0) => Err(Invalid::NoEffect),
            _ => Ok(Self {
                pattern: Pattern::parse(pattern)?,
                method: method.map(str::to_ascii_uppercase),
                answer,
                delay: Duration::from_millis(delay_ms.into()),
            }),
        }
    }

    pub fn mock(&self) -> Option<&Mock> {
        match &self.answer {
            Answer::Mock(mock) => Some(mock),
            Answer::Abort | Answer::Forward => None,
        }
    }

    pub fn effect(&self) -> Routed {
        match self.answer {
            Answer::Mock(_) => Routed::Mocked,
            Answer::Abort => Routed::Aborted,
            Answer::Forward => Routed::Delayed,
        }
    }

    /// Such as `POST **/orders`.
    pub fn name(&self) -> String {
        let method = self.method.iter().map(String::as_str);
        Vec::from_iter(method.chain([self.pattern.text()])).join(" ")
    }

    /// Such as `mocked with 201 after 500 ms`.
    pub fn outcome(&self) -> String {
        let ms = self.delay.as_millis();
        let what = match &self.answer {
            Answer::Mock(mock) => format!("mocked with {}", mock.status()),
            Answer::Abort => "aborted".into(),
            Answer::Forward => return format!("delayed by {ms} ms"),
        };
        match ms {
            0 => what,
            _ => format!("{what} after {ms} ms"),
        }
    }

    pub(super) fn matches(&self, method: &str, url: &str) -> bool {
        (self.method.as_ref()).is_none_or(|own| own.eq_ignore_ascii_case(method))
            && self.pattern.matches(url)
    }
}
