//! An address that the operator gave, and JSON over HTTP to it.

use std::fmt;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::percent_decode_str;
use serde_json::Value;
use tabwarden_policy::{Reserved, is_localhost, parse_url};
use ureq::http::{Method, Request};
use url::{Position, Url};

use crate::{Error, Result};

#[derive(Clone)]
pub struct Endpoint {
    /// Without the user and the password.
    pub url: Url,
    pub authorization: Option<String>,
}

impl Endpoint {
    /// The error does not repeat the text, which may hold a password or a token.
    pub fn parse(flag: &str, text: &str, schemes: &[&str], example: &str) -> Result<Self> {
        let url = parse_url(text)
            .ok()
            .filter(|url| schemes.contains(&url.scheme()));
        url.map(Self::new).ok_or_else(|| {
            Error::Launch(format!(
                "{flag} is not a URL with one of the schemes {}. Write it like {example}.",
                schemes.join(", ")
            ))
        })
    }

    pub fn new(mut url: Url) -> Self {
        let login = format!("{}:{}", url.username(), url.password().unwrap_or_default());
        let authorization = (!url.username().is_empty()).then(|| {
            format!(
                "Basic {}",
                BASE64_STANDARD.encode(percent_decode_str(&login).collect::<Vec<u8>>())
            )
        });
        let _ = (url.set_username(""), url.set_password(None));
        Self { url, authorization }
    }

    /// The WebSocket at this host with the path of `named`. A server behind a
    /// forwarded port names an address that only it can reach.
    pub fn socket_like(&self, named: &Url) -> Self {
        let mut url = self.url.clone();
        let _ = url.set_scheme(if url.scheme() == "https" { "wss" } else { "ws" });
        url.set_path(named.path());
        url.set_query(named.query().or(self.url.query()));
        Self {
            url,
            authorization: self.authorization.clone(),
        }
    }

    pub fn is_loopback(&self) -> bool {
        is_localhost(&self.url)
    }

    /// Puts it out of every page's reach, by name and by address. It may block.
    pub fn reserve(&self, reserved: &Reserved, what: &str) {
        let Some((host, port)) = self.url.host_str().zip(self.url.port_or_known_default()) else {
            return;
        };
        reserved.add(host, port, what);
        for address in self.url.socket_addrs(|| None).unwrap_or_default() {
            reserved.add(&address.ip().to_string(), port, what);
        }
    }

    /// Returns the status and the body, which is null unless it is JSON. The error is a clause.
    pub async fn send(
        &self,
        method: Method,
        path: &str,
        body: Option<Value>,
        limit: Duration,
    ) -> Result<(u16, Value), String> {
        let mut url = self.url.clone();
        url.set_path(&format!("{}/{path}", self.url.path().trim_end_matches('/')));
        let mut request = Request::builder().method(method).uri(url.as_str());
        if let Some(authorization) = &self.authorization {
            request = request.header("Authorization", authorization);
        }
        let exchange = move || -> Result<(u16, Value), ureq::Error> {
            // The debugging connection cannot use a proxy, so these requests do not either.
            let config = ureq::Agent::config_builder()
                .proxy(None)
                .tls_config(super::tls::config())
                .http_status_as_error(false);
            let agent = config.timeout_global(Some(limit)).build().new_agent();
            let mut response = match body {
                // The Grid takes this content type and no other spelling of it.
                Some(body) => agent.run(
                    request
                        .header("Content-Type", "application/json; charset=utf-8")
                        .body(body.to_string())?,
                )?,
                None => agent.run(request.body(())?)?,
            };
            Ok((
                response.status().as_u16(),
                response.body_mut().read_json().unwrap_or_default(),
            ))
        };
        // Not one of the runtime's threads, which it would wait for on the way out.
        let (answer, answered) = tokio::sync::oneshot::channel();
        std::thread::spawn(move || answer.send(exchange()));
        answered
            .await
            .map_err(|error| error.to_string())?
            .map_err(|error| match error {
                ureq::Error::Io(error) => error.to_string(),
                ureq::Error::Timeout(_) => {
                    format!("there was no answer in {} seconds", limit.as_secs())
                }
                other => other.to_string(),
            })
    }
}

/// Without the path and the query, which often hold a token.
impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.url[..Position::BeforePath])
    }
}
