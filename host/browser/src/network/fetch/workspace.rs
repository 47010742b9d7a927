//! Answers requests for the workspace's files, and keeps other sites from making any.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use futures::future::join_all;
use tabwarden_cdp::browser::{PermissionDescriptor, PermissionSetting, SetPermissionParams};
use tabwarden_cdp::fetch::{FailRequestParams, FulfillRequestParams, HeaderEntry};
use tabwarden_cdp::network::ErrorReason;
use tabwarden_policy::{WORKSPACE_ORIGIN, is_workspace_url};
use url::Url;

use super::paused::Paused;
use crate::cdp::Link;
use crate::network::source::Sender;
use crate::notes::{Line, Rank};
use crate::page::Pages;
use crate::workspace::{Response, Workspace, respond};

/// Paused under every policy.
pub fn pattern() -> String {
    format!("{WORKSPACE_ORIGIN}/*")
}

pub fn is_asked_by(paused: &Paused) -> bool {
    is_workspace(paused.url())
}

/// Whether a call or a page of the workspace is what asks. If not, the session is told.
pub fn is_open_to(sender: &Sender, paused: &Paused) -> bool {
    let pages = &sender.pages;
    let is_opened = sender.is_navigation_requested
        && paused.is_document()
        && paused.redirected_request_id.is_none();
    let is_own = sender.url.as_deref().is_some_and(is_workspace);
    let is_open = pages.subscriber::<Workspace>().folders().is_some() && (is_opened || is_own);
    if !is_open {
        let line = "Blocked: another site asked for a file of the workspace.";
        pages.note(Rank::Blocked, Line::new(line));
    }
    is_open
}

pub async fn answer(link: &Link, pages: &Pages, paused: &Paused) {
    let id = paused.request_id.clone();
    let folders = pages.subscriber::<Workspace>().folders();
    let Some((folders, url)) = folders.zip(Url::parse(paused.url()).ok()) else {
        return link.fire(FailRequestParams::new(id, ErrorReason::BlockedByClient));
    };
    if paused.is_document() {
        allow_local_network(link, pages).await;
    }
    let Response {
        status,
        headers,
        body,
    } = respond(&folders, paused.method(), &url).await;
    let header = |(name, value)| HeaderEntry::new(name, value);
    link.fire(FulfillRequestParams {
        response_headers: Some(headers.into_iter().map(header).collect()),
        body: Some(BASE64_STANDARD.encode(body).into()),
        ..FulfillRequestParams::new(id, status)
    });
}

/// The browser takes a page that came from no address for a public one, which could not call a
/// local server. Its versions name the permission differently.
async fn allow_local_network(link: &Link, pages: &Pages) {
    let (browser, context) = (link.browser(), pages.lock().context.clone());
    let names = ["local-network-access", "local-network", "loopback-network"];
    let grants = names.map(|name| {
        browser.run(SetPermissionParams {
            permission: PermissionDescriptor::new(name),
            setting: PermissionSetting::Granted,
            origin: Some(WORKSPACE_ORIGIN.into()),
            browser_context_id: context.clone().map(Into::into),
        })
    });
    join_all(grants).await;
}

fn is_workspace(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| is_workspace_url(&url))
}
