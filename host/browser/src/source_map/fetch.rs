//! Fetches a map or a script for a page, and has each hop judged as that page's own request.
//!
//! The browser's command for this, `Network.loadNetworkResource`, passes no checkpoint and follows
//! redirects unseen. So the host connects by itself, and asks the page only where it cannot.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tabwarden_policy::{Refusal, Request, is_workspace_url};
use url::Url;

use super::problem::Problem;
use crate::cdp::Untyped;
use crate::events::Headers;
use crate::events::own_requests::OwnRequests;
use crate::hooks::{OutgoingRequest, Ruling};
use crate::http::{HttpRequest, HttpResponse, Progress, SendError};
use crate::http_client::{Route, exchange};
use crate::network::{DialError, Direct};
use crate::page::{Tab, cookies};
use crate::view::{Sealed, origin_of, unseal};
use crate::workspace::{Workspace, respond};

pub const MAX_BYTES: usize = 32 << 20;
const MAX_REDIRECTS: usize = 5;
/// Less than the time after which a page counts as stuck.
const PAGE_FETCH_TIMEOUT: Duration = Duration::from_secs(9);

pub struct Fetched {
    pub answer: HttpResponse,
    /// The URL of each hop.
    pub hops: Vec<Url>,
}

/// `site` is that of the frame or the worker whose script names the URL.
pub async fn get(tab: &Tab, site: &str, mut url: Url) -> Result<Fetched, Problem> {
    let mut hops = Vec::new();
    while hops.len() <= MAX_REDIRECTS {
        url.set_fragment(None);
        let _ = (url.set_username(""), url.set_password(None));
        admit(tab, site, &url).await?;
        let answer = get_once(tab, site, &url).await?;
        hops.push(url.clone());
        match (answer.status, answer.header("location")) {
            (200, _) if answer.body.len() > MAX_BYTES => return Err(Problem::TooLarge),
            (200, _) => return Ok(Fetched { answer, hops }),
            (301..=303 | 307 | 308, Some(next)) => {
                url = url.join(next).map_err(|_| Problem::Redirects)?;
            }
            // A page is told no more of a redirect.
            (0, _) => break,
            (status, _) => return Err(Problem::Status(status)),
        }
    }
    Err(Problem::Redirects)
}

/// Nothing is forced and nobody is asked. A refusal is logged, and does not end the call.
async fn admit(tab: &Tab, site: &str, url: &Url) -> Result<(), Problem> {
    let (pages, hooks) = (&tab.pages, tab.pages.hooks());
    if !matches!(url.scheme(), "http" | "https") {
        return Err(Problem::Scheme);
    }
    let admitted = match is_workspace_url(url) {
        true if origin_of(site) != origin_of(url.as_str()) => return Err(Problem::Withheld),
        true => pages.policy.admits_page(url),
        false => pages
            .policy
            .admits(url)
            .and_then(|()| hooks.connection(url)),
    };
    admitted.map_err(|refusal| refused(tab, &refusal, url))?;
    if pages.policy.judges_requests() {
        let outgoing = Arc::new(OutgoingRequest {
            frame_url: Some(site.into()),
            during_action: true,
            ..OutgoingRequest::new(Request::bare("GET", url.clone()))
        });
        match hooks.request(&outgoing).await {
            Ruling::Now(Ok(_)) => {}
            Ruling::Now(Err(refusal)) => return Err(Problem::Blocked(refusal.rule.to_string())),
            Ruling::Later(_) => return Err(Problem::Blocked("it needs approval".into())),
        }
    }
    (tab.view.shows(url.as_str()).then_some(())).ok_or(Problem::Withheld)
}

fn refused(tab: &Tab, refusal: &Refusal, url: &Url) -> Problem {
    tab.pages.hooks().refused(refusal, url.as_str(), false);
    Problem::Blocked(refusal.rule.to_string())
}

async fn get_once(tab: &Tab, site: &str, url: &Url) -> Result<HttpResponse, Problem> {
    if is_workspace_url(url) {
        let folders = tab.pages.subscriber::<Workspace>().folders();
        let response = respond(&folders.ok_or(Problem::Withheld)?, "GET", url).await;
        return Ok(HttpResponse {
            status: response.status,
            headers: Vec::new(),
            body: response.body,
        });
    }
    let direct = tab.pages.subscriber::<Direct>();
    let by_host = match direct.connect(&tab.pages.policy, url).await {
        Ok(None) => return through_page(tab, site, url).await,
        Ok(Some((stream, proxy_headers))) => {
            let route = Route {
                stream,
                proxy_headers,
                ignores_certificates: false,
            };
            let request = request(tab, site, url).await;
            match exchange(route, request, MAX_BYTES, &Progress::default()).await {
                Err(SendError::TooLarge(_)) => return Err(Problem::TooLarge),
                answer => answer.ok(),
            }
        }
        Err(DialError::Refused(refusal)) => return Err(refused(tab, &refusal, url)),
        // Many proxies open no tunnel to a port other than 443.
        Err(DialError::Proxy(_)) => None,
        Err(_) => return Err(Problem::Unreachable),
    };
    // The browser may trust a certificate, or know a password, that the host does not.
    let is_pages_own = origin_of(site) == origin_of(url.as_str());
    match by_host {
        Some(answer) if answer.status != 401 || !is_pages_own => Ok(answer),
        _ if is_pages_own => through_page(tab, site, url).await,
        _ => Err(Problem::Unreachable),
    }
}

async fn request(tab: &Tab, site: &str, url: &Url) -> HttpRequest {
    let cookies = (cookie_header(tab, site, url).await).filter(|cookies| !cookies.is_empty());
    let mut headers = vec![("cache-control".into(), "no-cache".into())];
    headers.extend(cookies.map(|cookies| ("cookie".into(), cookies)));
    HttpRequest {
        method: "GET".into(),
        url: url.clone(),
        headers,
        body: Vec::new(),
    }
}

/// Only the cookies that the page's own host gets too, so that a page cannot borrow another site's login.
async fn cookie_header(tab: &Tab, site: &str, url: &Url) -> Option<String> {
    let site = Url::parse(site).ok()?;
    let asking = Untyped::new("Network.getCookies", json!({ "urls": [url.as_str()] }));
    let jar: Value = tab.link().ok()?.ask(asking).await.ok()?;
    let pairs = jar["cookies"].as_array()?.iter().filter_map(|cookie| {
        cookies::goes_to(cookie, site.host_str()?).then_some(())?;
        let (name, value) = (cookie["name"].as_str()?, cookie["value"].as_str()?);
        Some(format!("{name}={value}"))
    });
    Some(pairs.collect::<Vec<_>>().join("; "))
}

/// It follows no redirect there, and the page's CORS and CSP apply.
async fn through_page(tab: &Tab, site: &str, url: &Url) -> Result<HttpResponse, Problem> {
    #[derive(Deserialize)]
    struct Reply {
        status: u16,
        headers: Headers,
        body: Sealed,
    }
    let origin = origin_of(site);
    let frame = tab.pages.lock().tabs.iter().find_map(|open| {
        let mut frames = open.frames.iter();
        let (id, frame) = frames.find(|(id, _)| origin_of(&open.site_of(id)) == origin)?;
        Some(Tab::unrestricted(&tab.pages, open.id).frame(id, frame))
    });
    let frame = frame.ok_or(Problem::PageGone)?;
    let own = tab.pages.subscriber::<OwnRequests>();
    let _own = own.begin(url.as_str());
    let arguments = (url.as_str(), MAX_BYTES + 1);
    let asking = frame.call_within::<Option<Reply>>(PAGE_FETCH_TIMEOUT, "fetchText", arguments);
    let reply = asking.await.map_err(|_| Problem::PageGone)?;
    let reply = reply.ok_or(Problem::Unreachable)?;
    let body = unseal(&reply.body).0.as_str().ok_or(Problem::TooLarge)?;
    Ok(HttpResponse {
        status: reply.status,
        headers: reply.headers,
        body: body.into(),
    })
}
