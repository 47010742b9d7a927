//! `--attach` and `--cdp-endpoint`: a browser that is the user's, and that we only visit.

mod consent;
mod find;
mod folders;
mod port_file;

use std::sync::Arc;
use std::time::Duration;

use tabwarden_policy::{Capability, Mode, Policy, Reserved};
use ureq::http::Method;
use url::Url;

pub use self::consent::Consent;
use super::{Endpoint, socket};
use crate::cdp::Connection;
use crate::{Error, Options, Result};

/// What a refusal calls it.
pub const ENDPOINT: &str = "the browser's debugging endpoint";
const PING_EVERY: Duration = Duration::from_secs(10);
const MISSED_PINGS: u32 = 3;

pub struct Attached {
    pub connection: Arc<Connection>,
    pub version: String,
    pub source: String,
    /// Whether it is on this machine, and so can see our files.
    pub is_local: bool,
    /// Says which browser it is, if there were several.
    pub choice: Option<String>,
}

pub fn endpoint(text: &str) -> Result<Endpoint> {
    Endpoint::parse(
        "--cdp-endpoint",
        text,
        &["http", "https", "ws", "wss"],
        "http://localhost:9222",
    )
}

/// Fails for a rule that would hold only in part in a browser that is shared with its user.
pub fn check_policy(policy: &Policy) -> Result<()> {
    let (reason, fix) = if policy.limits_connections() {
        (
            "[origins], and the address rules of a server with keys, cannot be enforced on an attached browser: \
             its WebSockets and look-ups can be confined only when it starts",
            "take the rule out of the policy",
        )
    } else if policy.mode_of(policy.zone_of(Capability::Files)) != Mode::Allow {
        (
            "A policy that withholds `files` cannot be enforced on an attached browser: it saves downloads by its own settings",
            "take \"files\" out of its zone in the policy, which allows uploads and downloads",
        )
    } else {
        return Ok(());
    };
    Err(Error::Launch(format!(
        "{reason}. Use --profile DIR in place of --attach or --cdp-endpoint to keep logins, or {fix}."
    )))
}

/// With no endpoint, it looks for the user's running browser.
pub async fn connect(
    endpoint: Option<&Endpoint>,
    options: &Options,
    reserved: &Reserved,
    consent: &Consent,
) -> Result<Attached> {
    match endpoint {
        Some(endpoint) => connect_to(endpoint).await,
        None => consent::connect(options, reserved, consent).await,
    }
}

async fn connect_to(endpoint: &Endpoint) -> Result<Attached> {
    let connecting = async { socket::open(&debugger(endpoint).await?).await };
    let (connection, version) = connecting.await.map_err(|cause: String| {
        Error::Launch(format!(
            "No browser could be reached at {endpoint} (--cdp-endpoint): {cause}. \
             Start Chromium with --remote-debugging-port=PORT and a --user-data-dir, and give that port. \
             For a browser that asks before it lets a client in, use --attach."
        ))
    })?;
    Ok(Attached {
        connection,
        version,
        source: endpoint.to_string(),
        is_local: endpoint.is_loopback(),
        choice: None,
    })
}

async fn debugger(endpoint: &Endpoint) -> Result<Endpoint, String> {
    if endpoint.url.scheme().starts_with("ws") {
        return Ok(endpoint.clone());
    }
    let mut base = endpoint.clone();
    base.url.set_path(
        endpoint
            .url
            .path()
            .trim_end_matches('/')
            .trim_end_matches("/json/version"),
    );
    let (status, about) = base
        .send(Method::GET, "json/version", None, Duration::from_secs(10))
        .await?;
    let named = about["webSocketDebuggerUrl"]
        .as_str()
        .and_then(|url| Url::parse(url).ok());
    named
        .map(|named| endpoint.socket_like(&named))
        .ok_or_else(|| format!("its /json/version (status {status}) names no debugging address"))
}

/// Returns once the browser has closed the connection, or has stopped answering on it.
pub async fn until_silent(connection: &Arc<Connection>) {
    let mut missed = 0;
    while missed < MISSED_PINGS && !connection.is_closed() {
        tokio::time::sleep(PING_EVERY).await;
        missed = if connection.link(None).is_browser_answering().await {
            0
        } else {
            missed + 1
        };
    }
}
