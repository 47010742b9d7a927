//! Finds the session, and the frame or worker in it, that sent a request.

use std::sync::Arc;
use std::time::Duration;

use futures::future::select_all;
use serde::Deserialize;
use tabwarden_cdp::target::GetTargetInfoParams;
use url::Url;

use crate::page::{Pages, PagesState, Targets};

/// A page can announce a frame or a socket a moment after its request has arrived here.
const ANNOUNCEMENT_TIMEOUT: Duration = Duration::from_millis(500);

pub struct Sender {
    pub pages: Arc<Pages>,
    /// The URL by which the policy judges it.
    pub url: Option<String>,
    pub in_current_tab: bool,
    /// The tab, if the sender is its main frame.
    pub main_frame_of: Option<u32>,
    /// Whether it is the main frame of a tab that a call is sending somewhere.
    pub is_navigation_requested: bool,
    /// Whether the host answers its requests, so that none leaves.
    pub is_spare: bool,
}

/// The sender, if `id` is a frame that a session knows already.
pub fn known_frame(targets: &Targets, id: &str) -> Option<Sender> {
    targets
        .sessions()
        .iter()
        .find_map(|pages| frame(pages, &pages.lock(), id))
}

/// `id` is that of a shared or service worker, or of a frame that is not known yet.
pub async fn find(targets: &Targets, id: &str) -> Option<Sender> {
    if let Some(found) = worker(targets, id).await {
        return Some(found);
    }
    let sessions = targets.sessions();
    if sessions.is_empty() {
        return None;
    }
    let announced = sessions
        .iter()
        .map(|pages| Box::pin(pages.until(move |state| frame(pages, state, id))));
    let found = tokio::time::timeout(ANNOUNCEMENT_TIMEOUT, select_all(announced)).await;
    found.ok().map(|(sender, ..)| sender)
}

fn frame(pages: &Arc<Pages>, state: &PagesState, id: &str) -> Option<Sender> {
    let tab = state.tabs.iter().find(|tab| tab.frames.contains_key(id))?;
    // A form with `target=_blank` sends its request from the tab that it opens.
    let is_blank = tab.frames[id].url.starts_with("about:");
    let opened_by_call =
        is_blank && !tab.announced && tab.opener.is_some() && tab.opener == state.current;
    Some(Sender {
        pages: Arc::clone(pages),
        url: Some(tab.site_of(id)),
        in_current_tab: state.current == Some(tab.id) || opened_by_call,
        main_frame_of: (tab.target == id).then_some(tab.id),
        is_navigation_requested: tab.target == id && tab.is_navigation_requested,
        is_spare: tab.is_spare,
    })
}

async fn worker(targets: &Targets, id: &str) -> Option<Sender> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Answer {
        target_info: Info,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Info {
        r#type: String,
        url: String,
        browser_context_id: Option<String>,
    }
    let question = GetTargetInfoParams {
        target_id: Some(id.to_owned().into()),
    };
    let info = targets
        .browser()
        .ask::<Answer, _>(question)
        .await
        .ok()?
        .target_info;
    let pages = targets
        .owner_of_context(info.browser_context_id)
        .filter(|_| info.r#type.ends_with("worker"))?;
    Some(at_origin(pages, info.url))
}

/// A sender that is known only by its origin. It works for the current tab if
/// that has a frame there, as a service worker does that passes a request on.
fn at_origin(pages: Arc<Pages>, url: String) -> Sender {
    let in_current_tab = pages.lock().current_tab_has_origin_of(&url);
    Sender {
        pages,
        url: Some(url),
        in_current_tab,
        main_frame_of: None,
        is_navigation_requested: false,
        is_spare: false,
    }
}

/// Whether the current tab opened the WebSocket at `url`.
pub async fn is_current_tabs_socket(pages: &Pages, url: &Url) -> bool {
    let announced = pages.until(|state| {
        let socket = state
            .requests
            .iter()
            .find(|request| request.url == url.as_str() && !request.is_answered)?;
        let session = socket.session.clone();
        let tab = state.current_tab()?;
        Some(
            tab.frames
                .values()
                .any(|frame| frame.link.session() == session.as_deref()),
        )
    });
    tokio::time::timeout(ANNOUNCEMENT_TIMEOUT, announced)
        .await
        .unwrap_or(false)
}
