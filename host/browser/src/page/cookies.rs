//! The cookies of a session.

use serde::Deserialize;
use serde_json::Value;
use tabwarden_cdp::storage::GetCookiesParams;

use crate::cdp::Link;
use crate::error::Result;

/// Every cookie of a browser context, as CDP describes it.
pub async fn all(browser: &Link, context: Option<String>) -> Result<Vec<Value>> {
    #[derive(Deserialize)]
    struct Jar {
        cookies: Vec<Value>,
    }
    let browser_context_id = context.map(Into::into);
    let jar: Jar = browser.ask(GetCookiesParams { browser_context_id }).await?;
    Ok(jar.cookies)
}

/// The origin that set a cookie, as near as the browser records it.
pub fn site_of(cookie: &Value) -> String {
    let scheme = if cookie["sourceScheme"] == "NonSecure" {
        "http"
    } else {
        "https"
    };
    let host = domain(cookie).trim_start_matches('.');
    match cookie["sourcePort"].as_u64() {
        Some(port) => format!("{scheme}://{host}:{port}"),
        None => format!("{scheme}://{host}"),
    }
}

/// Whether a browser sends a cookie to a host, on some path.
pub fn goes_to(cookie: &Value, host: &str) -> bool {
    let domain = domain(cookie);
    match domain.strip_prefix('.') {
        Some(parent) => host == parent || host.ends_with(domain),
        None => host == domain,
    }
}

fn domain(cookie: &Value) -> &str {
    cookie["domain"].as_str().unwrap_or_default()
}
