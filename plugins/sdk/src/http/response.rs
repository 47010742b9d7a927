//! Reading a response.

use serde::de::DeserializeOwned;

use super::charset;
pub use super::raw::Response;
use crate::text::{clip, quote};
use crate::{Error, Result};

/// How much of a body an error shows.
const MAX_EXCERPT_CHARS: usize = 300;

impl Response {
    /// Whether the status is from 200 to 299.
    pub fn ok(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// Makes any other status an error, which shows the start of the body.
    pub fn error_for_status(self) -> Result<Self> {
        match self.ok() {
            true => Ok(self),
            false => Err(Error::failed(format!("{}.", self.summary()))),
        }
    }

    /// The first value of a header, whose name may be in any letter case.
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.headers.iter();
        let (_, value) = headers.find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(value)
    }

    /// The body as text: UTF-8, unless a byte order mark or `Content-Type` says UTF-16 or Latin-1.
    /// Anything else is an error, and is there to read in `body`.
    pub fn text(&self) -> Result<String> {
        self.decoded()
            .ok_or_else(|| Error::failed(format!("{}.", self.summary())))
    }

    /// The body as JSON.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.text()?).map_err(|error| {
            let summary = self.summary();
            Error::failed(format!(
                "{summary}. That is not the JSON expected: {error}."
            ))
        })
    }

    fn decoded(&self) -> Option<String> {
        charset::decode(&self.body, self.header("content-type").unwrap_or_default())
    }

    fn summary(&self) -> String {
        let body = match self.decoded() {
            Some(text) if text.is_empty() => "no body".to_owned(),
            Some(text) => quote(&clip(&text, MAX_EXCERPT_CHARS)),
            None => "a body that is not text in UTF-8, UTF-16 or Latin-1".to_owned(),
        };
        let url = clip(&self.url, MAX_EXCERPT_CHARS);
        format!("{url} answered {} with {body}", self.status)
    }
}
