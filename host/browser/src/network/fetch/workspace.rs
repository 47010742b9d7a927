//! Answers requests for the workspace's files, and keeps other sites from making any.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tabwarden_cdp::fetch::{FailRequestParams, FulfillRequestParams, HeaderEntry};
use tabwarden_cdp::network::ErrorReason;
use tabwarden_policy::{WORKSPACE_ORIGIN, is_workspace_url};
use url::Url;

use super::local_network;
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
    let workspace = pages.subscriber::<Workspace>();
    let is_own = sender.url.as_deref().is_some_and(is_workspace);
    let is_asked_for = match paused.is_document() {
        false => is_own,
        // The page that a call is leaving may start a navigation of its own meanwhile.
        true if workspace.expects(paused.url()) => is_own || sender.is_navigation_requested,
        true => is_own && paused.redirected_request_id.is_none() && is_own_link(sender, paused),
    };
    let is_open = is_asked_for && workspace.folders().is_some();
    if !is_open {
        let line = "Blocked: another site asked for a file of the workspace.";
        pages.note(Rank::Blocked, Line::new(line));
    }
    is_open
}

/// A frame of another site can send the whole tab somewhere, and can hide the referrer that tells.
fn is_own_link(sender: &Sender, paused: &Paused) -> bool {
    if let Some(referrer) = paused.header("referer") {
        return is_workspace(referrer);
    }
    let mut state = sender.pages.lock();
    let tab = sender.main_frame_of.and_then(|tab| state.tab(tab));
    tab.is_none_or(|tab| tab.frames.keys().all(|id| is_workspace(&tab.site_of(id))))
}

pub async fn answer(link: &Link, pages: &Pages, paused: &Paused) {
    let id = paused.request_id.clone();
    let workspace = pages.subscriber::<Workspace>();
    let Some((folders, url)) = workspace.folders().zip(Url::parse(paused.url()).ok()) else {
        return link.fire(FailRequestParams::new(id, ErrorReason::BlockedByClient));
    };
    let Response {
        status,
        headers,
        body,
    } = respond(&folders, paused.method(), &url).await;
    if paused.is_document() {
        let location = headers.iter().find(|(name, _)| *name == "Location");
        workspace.expect(location.map_or(url.as_str(), |(_, to)| to));
        local_network::allow(link, pages, WORKSPACE_ORIGIN).await;
    }
    // A page's own text or a failed fetch's line shows the reason. Nothing shows it for a script.
    if status == 403 && !paused.is_document() && !paused.is_fetch() {
        pages.note(Rank::Request, Line::new(String::from_utf8_lossy(&body)));
    }
    let header = |(name, value)| HeaderEntry::new(name, value);
    link.fire(FulfillRequestParams {
        response_headers: Some(headers.into_iter().map(header).collect()),
        body: Some(BASE64_STANDARD.encode(body).into()),
        ..FulfillRequestParams::new(id, status)
    });
}

fn is_workspace(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| is_workspace_url(&url))
}
