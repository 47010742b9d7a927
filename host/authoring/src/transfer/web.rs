//! HTTP requests, with the rules on redirects, plain HTTP, size and time.

use std::error::Error;
use std::time::Duration;

use reqwest::header::{ACCEPT, AUTHORIZATION, CONTENT_LENGTH, CONTENT_TYPE, HeaderValue, LOCATION};
use reqwest::{Client, Method, Response, redirect};
use tabwarden_policy::is_localhost;
use url::Url;

use super::error::TransferError;

const MAX_REDIRECTS: usize = 10;
/// A whole request may take this many timeouts, so that a trickle ends too.
const TIMEOUTS_PER_REQUEST: u32 = 20;

#[derive(Clone, Copy)]
pub(super) struct Web {
    /// Whether plain HTTP may leave this machine, as it may when a digest checks the file.
    pub allows_plain: bool,
    pub timeout: Duration,
}

pub(super) struct Request<'a> {
    pub method: Method,
    pub url: Url,
    pub accept: Option<String>,
    /// Goes to the origin of `url` alone.
    pub authorization: Option<HeaderValue>,
    /// The media type and the content.
    pub body: Option<(&'a str, &'a [u8])>,
}

impl Request<'_> {
    pub fn new(method: Method, url: Url) -> Self {
        Self {
            method,
            url,
            accept: None,
            authorization: None,
            body: None,
        }
    }
}

impl Web {
    /// Follows redirects, and returns the last answer whatever its status.
    pub async fn send(self, request: &Request<'_>) -> Result<Response, TransferError> {
        let mut url = request.url.clone();
        for _ in 0..=MAX_REDIRECTS {
            let response = self.send_to(&url, request).await?;
            if !matches!(response.status().as_u16(), 301..=303 | 307 | 308) {
                return Ok(response);
            }
            url = location(&response)?;
        }
        Err(TransferError::BadRedirect)
    }

    /// The whole body, unless it is cut, stalls or is over `max` bytes.
    pub async fn read(self, mut response: Response, max: u64) -> Result<Vec<u8>, TransferError> {
        if response.content_length().is_some_and(|length| length > max) {
            return Err(TransferError::TooLarge(max));
        }
        let failed = |error: reqwest::Error| match error.is_timeout() {
            true => TransferError::Stalled(self.timeout.as_secs()),
            false => TransferError::Cut,
        };
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(failed)? {
            if (bytes.len() + chunk.len()) as u64 > max {
                return Err(TransferError::TooLarge(max));
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    }

    async fn send_to(self, url: &Url, request: &Request<'_>) -> Result<Response, TransferError> {
        let authorization =
            (request.authorization.as_ref()).filter(|_| url.origin() == request.url.origin());
        self.check(url, authorization.is_some())?;
        let failed = |error| self.failure(url, error);
        let client = self.client(url, request.body.is_some()).map_err(failed)?;
        let mut builder = client.request(request.method.clone(), url.clone());
        if let Some(accept) = &request.accept {
            builder = builder.header(ACCEPT, accept);
        }
        if let Some(authorization) = authorization {
            builder = builder.header(AUTHORIZATION, authorization);
        }
        if let Some((media_type, content)) = request.body {
            builder = (builder.header(CONTENT_TYPE, media_type))
                .header(CONTENT_LENGTH, content.len())
                .body(content.to_vec());
        }
        builder.send().await.map_err(failed)
    }

    fn check(self, url: &Url, has_login: bool) -> Result<(), TransferError> {
        match url.scheme() == "https" || is_localhost(url) {
            false if has_login => Err(TransferError::PlainLogin(origin(url))),
            false if !self.allows_plain => Err(TransferError::PlainHttp(origin(url))),
            _ => Ok(()),
        }
    }

    fn client(self, url: &Url, is_upload: bool) -> reqwest::Result<Client> {
        let mut builder = Client::builder()
            .user_agent(concat!("tabwarden/", env!("CARGO_PKG_VERSION")))
            .redirect(redirect::Policy::none())
            .connect_timeout(self.timeout)
            .timeout(self.timeout * TIMEOUTS_PER_REQUEST);
        // That clock would run while the body is sent, when a server is rightly silent.
        if !is_upload {
            builder = builder.read_timeout(self.timeout);
        }
        if is_localhost(url) {
            builder = builder.no_proxy();
            // A machine with no certificates can still reach itself.
            if url.scheme() == "http" {
                builder = builder.tls_certs_only([]);
            }
        }
        builder.build()
    }

    /// The error's own text has the URL, so only its root cause is kept.
    fn failure(self, url: &Url, error: reqwest::Error) -> TransferError {
        if error.is_timeout() {
            return TransferError::Stalled(self.timeout.as_secs());
        }
        let error = error.without_url();
        let mut cause: &dyn Error = &error;
        while let Some(deeper) = cause.source() {
            cause = deeper;
        }
        let (origin, problem) = (origin(url), tabwarden_text::line(&cause.to_string(), 200));
        // rustls reports its causes through `io::Error`, which hides their type.
        match problem.contains("certificate") {
            true => TransferError::Untrusted { origin, problem },
            false => TransferError::Unreachable { origin, problem },
        }
    }
}

/// Where an answer's `Location` leads.
pub(super) fn location(response: &Response) -> Result<Url, TransferError> {
    let header = response.headers().get(LOCATION);
    let text = header.and_then(|value| std::str::from_utf8(value.as_bytes()).ok());
    onward(response.url(), text.ok_or(TransferError::BadRedirect)?)
}

/// An address that the server at `from` names. It may not be less secure than the server's own.
pub(super) fn onward(from: &Url, address: &str) -> Result<Url, TransferError> {
    let url = from.join(address).map_err(|_| TransferError::BadRedirect)?;
    match (from.scheme(), url.scheme()) {
        (_, "https") | ("http", "http") => Ok(url),
        (_, "http") => Err(TransferError::Downgrade(origin(&url))),
        _ => Err(TransferError::BadRedirect),
    }
}

fn origin(url: &Url) -> String {
    url.origin().ascii_serialization()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_http_leaves_the_machine_only_with_a_digest_and_no_login() {
        let allows = |url: &str, allows_plain, has_login| {
            let web = Web {
                allows_plain,
                timeout: Duration::ZERO,
            };
            web.check(&url.parse().unwrap(), has_login).is_ok()
        };
        for url in ["https://a.test", "http://localhost:1", "http://[::1]"] {
            assert!(allows(url, false, true), "{url}");
        }
        for url in ["http://a.test", "http://localhost.a.test"] {
            assert!(allows(url, true, false), "{url}");
            assert!(!allows(url, false, false), "{url}");
            assert!(!allows(url, true, true), "{url}");
        }
    }
}
