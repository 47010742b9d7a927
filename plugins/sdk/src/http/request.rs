//! Building and sending a request.

use serde::Serialize;

use super::{Multipart, Response, raw, url};
use crate::{Error, Result};

/// A request that is being built. A body has its own `Content-Type` unless a header sets one.
#[derive(Clone, Debug)]
#[must_use = "nothing is sent until `send`"]
pub struct Request {
    raw: raw::Request,
    /// An error waits here for `send`, so that the methods can be chained.
    body: Option<Result<Body>>,
}

#[derive(Clone, Debug)]
struct Body {
    content_type: String,
    bytes: Vec<u8>,
}

impl Request {
    pub(super) fn new(method: &str, url: impl Into<String>) -> Self {
        let raw = raw::Request {
            method: method.to_ascii_uppercase(),
            url: url.into(),
            headers: Vec::new(),
            body: None,
            timeout_ms: None,
        };
        Self { raw, body: None }
    }

    /// Adds a header. The host fills in each `{{secret:NAME}}` of its value.
    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.raw.headers.push((name.into(), value.into()));
        self
    }

    /// Encodes a name and a value, and adds them to the URL's query.
    pub fn query(mut self, name: &str, value: impl ToString) -> Self {
        url::add_to_query(&mut self.raw.url, name, &value.to_string());
        self
    }

    /// Limits the time of the request and its redirects. The default is 30 seconds.
    pub fn timeout_ms(mut self, timeout_ms: u32) -> Self {
        self.raw.timeout_ms = Some(timeout_ms);
        self
    }

    /// Sets the body to a value, as `application/json`.
    pub fn json<T: Serialize + ?Sized>(self, value: &T) -> Self {
        let bytes = serde_json::to_vec(value).map_err(|error| {
            Error::invalid(format!(
                "The body cannot be written as JSON: {error}. Nothing was sent."
            ))
        });
        self.body("application/json", bytes)
    }

    /// Sets the body to `text/plain`.
    pub fn text(self, text: impl Into<String>) -> Self {
        self.body("text/plain; charset=utf-8", Ok(text.into().into()))
    }

    /// Sets the body to `application/octet-stream`.
    pub fn bytes(self, bytes: impl Into<Vec<u8>>) -> Self {
        self.body("application/octet-stream", Ok(bytes.into()))
    }

    /// Sets the body to fields, as `application/x-www-form-urlencoded`.
    pub fn form(self, fields: &[(&str, &str)]) -> Self {
        let pairs: Vec<_> = (fields.iter().map(|(name, value)| url::pair(name, value))).collect();
        let bytes = Ok(pairs.join("&").into());
        self.body("application/x-www-form-urlencoded", bytes)
    }

    /// Sets the body to fields and files, as `multipart/form-data`.
    pub fn multipart(self, parts: Multipart) -> Self {
        let boundary = parts.boundary();
        let content_type = format!("multipart/form-data; boundary={boundary}");
        self.body(&content_type, parts.encode(&boundary))
    }

    /// Sends it. Any status is a response: see [`Response::error_for_status`].
    pub fn send(self) -> Result<Response> {
        Ok(raw::send(&self.build()?)?)
    }

    fn body(mut self, content_type: &str, bytes: Result<Vec<u8>>) -> Self {
        self.body = Some(match self.body {
            Some(_) => Err(Error::invalid(
                "A request has one body, and this one was given two. Nothing was sent.",
            )),
            None => bytes.map(|bytes| Body {
                content_type: content_type.to_owned(),
                bytes,
            }),
        });
        self
    }

    fn build(self) -> Result<raw::Request> {
        let mut raw = self.raw;
        let Some(body) = self.body.transpose()? else {
            return Ok(raw);
        };
        let mut headers = raw.headers.iter();
        match headers.find(|(name, _)| name.eq_ignore_ascii_case("content-type")) {
            None => raw.headers.push(("content-type".into(), body.content_type)),
            Some(_) if body.content_type.starts_with("multipart/") => {
                return Err(Error::invalid(
                    "A multipart body sets its own Content-Type, which names its boundary. Leave that header out. Nothing was sent.",
                ));
            }
            Some(_) => {}
        }
        raw.body = Some(body.bytes);
        Ok(raw)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn post() -> Request {
        Request::new("post", "https://example.com")
    }

    #[test]
    fn a_header_replaces_the_type_of_the_body() {
        let request = post().json(&[1]).header("Content-Type", "application/x");
        let built = request.build().unwrap();
        assert_eq!(built.method, "POST");
        let header = ("Content-Type".to_owned(), "application/x".to_owned());
        assert_eq!(built.headers, [header]);
        assert_eq!(built.body.unwrap(), b"[1]");
    }

    #[test]
    fn a_body_that_would_not_arrive_as_given_is_an_error() {
        let parts = Multipart::new;
        let typed = post().header("content-type", "multipart/form-data");
        for (request, problem) in [
            (post().text("a").text("b"), "given two"),
            (post().json(&BTreeMap::from([((1, 2), 3)])), "as JSON"),
            (typed.multipart(parts()), "boundary"),
            (
                post().multipart(parts().file("a", "b", "c\r\nd: e", [])),
                "no media type",
            ),
        ] {
            let message = request.build().unwrap_err().message;
            assert!(message.contains(problem), "{message}");
        }
    }
}
