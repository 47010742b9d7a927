//! A paused request as the browser describes it.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use tabwarden_policy::{Body, MAX_BODY_BYTES, Request};
use tokio::time::Instant;
use url::Url;

use crate::hooks::Purpose;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Paused {
    pub request_id: String,
    /// Its id in the `Network` domain.
    pub network_id: Option<String>,
    #[serde(default)]
    pub frame_id: String,
    resource_type: String,
    pub redirected_request_id: Option<String>,
    pub response_status_code: Option<u16>,
    pub response_error_reason: Option<String>,
    #[serde(default)]
    response_headers: Vec<Header>,
    request: Sent,
    #[serde(skip, default = "Instant::now")]
    pub arrived: Instant,
}

#[derive(Deserialize)]
struct Header {
    name: String,
    value: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Sent {
    url: String,
    method: String,
    headers: BTreeMap<String, String>,
    #[serde(default)]
    has_post_data: bool,
    #[serde(default)]
    post_data_entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    /// In base64. A file on disk has none.
    bytes: Option<String>,
}

impl Paused {
    /// The browser's own parts, such as its PDF viewer, load from schemes that never reach the network.
    pub fn is_for_network(&self) -> bool {
        self.request.url.starts_with("http")
    }

    /// Whether it has been sent, and its response is what is paused.
    pub fn is_response(&self) -> bool {
        self.response_status_code.is_some() || self.response_error_reason.is_some()
    }

    pub fn method(&self) -> &str {
        &self.request.method
    }

    pub fn url(&self) -> &str {
        &self.request.url
    }

    /// One of the request's headers.
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.request.headers.iter();
        headers.find_map(|(it, value)| it.eq_ignore_ascii_case(name).then_some(&**value))
    }

    pub fn headers(&self) -> Vec<(String, String)> {
        self.request.headers.clone().into_iter().collect()
    }

    /// A copy of what the browser shows of the body, until [`read`](Self::read) has taken that.
    pub fn body(&self) -> Vec<u8> {
        let entries = self.request.post_data_entries.iter();
        let parts = entries.filter_map(|entry| BASE64_STANDARD.decode(entry.bytes.as_ref()?).ok());
        parts.flatten().collect()
    }

    /// The memory that its body takes.
    pub fn body_size(&self) -> usize {
        let entries = self.request.post_data_entries.iter();
        entries
            .flat_map(|entry| &entry.bytes)
            .map(String::len)
            .sum()
    }

    pub fn resource_type(&self) -> &str {
        &self.resource_type
    }

    /// Where its response redirects to, as the server wrote that.
    pub fn location(&self) -> Option<&str> {
        let is_redirect = matches!(self.response_status_code, Some(301..=303 | 307 | 308));
        let mut headers = self.response_headers.iter().filter(|_| is_redirect);
        let header = headers.find(|header| header.name.eq_ignore_ascii_case("location"))?;
        Some(&header.value)
    }

    pub fn is_document(&self) -> bool {
        self.resource_type == "Document"
    }

    /// Whether the page's own events say if it was a write, where the policy does not judge that.
    pub fn is_fetch(&self) -> bool {
        matches!(&*self.resource_type, "XHR" | "Fetch")
    }

    /// Whether it is of a sort that `page/outgoing` posts hints about.
    pub fn may_have_hint(&self) -> bool {
        (self.is_fetch() || self.resource_type == "Ping")
            && !self.is_response()
            && !matches!(self.method(), "GET" | "HEAD")
            && self.purpose() != Purpose::Preflight
    }

    /// As far as the request itself tells.
    pub fn purpose(&self) -> Purpose {
        // No page can set this header.
        let asks = |name: &String| name.eq_ignore_ascii_case("access-control-request-method");
        match &*self.resource_type {
            _ if self.request.method == "OPTIONS" && self.request.headers.keys().any(asks) => {
                Purpose::Preflight
            }
            "Ping" | "CSPViolationReport" => Purpose::Beacon,
            _ => Purpose::Other,
        }
    }

    /// Takes the body, which may be large. None if the URL is not valid.
    pub fn read(&mut self) -> Option<Request> {
        let entries = std::mem::take(&mut self.request.post_data_entries);
        let sent = &self.request;
        let shown = || entries.iter().filter_map(|entry| entry.bytes.as_deref());
        let is_too_large = shown().map(str::len).sum::<usize>() / 4 * 3 > MAX_BODY_BYTES + 2;
        let mut bytes = Vec::new();
        let body = if is_too_large {
            Body::TooLarge
        } else if (sent.has_post_data && entries.is_empty())
            || shown().any(|text| BASE64_STANDARD.decode_vec(text, &mut bytes).is_err())
        {
            Body::Hidden
        } else if shown().count() < entries.len() {
            Body::WithoutFiles(&bytes)
        } else {
            Body::Whole(&bytes)
        };
        let headers: Vec<_> = (sent.headers.iter().map(|(name, it)| (&**name, &**it))).collect();
        Some(Request::new(
            &sent.method,
            Url::parse(&sent.url).ok()?,
            &headers,
            body,
        ))
    }
}
