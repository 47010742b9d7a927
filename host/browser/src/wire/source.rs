//! Finds the session, and the frame or worker in it, that sent a request.

use std::sync::Arc;
use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::target::GetTargetInfoParams;
use futures::future::select_all;
use serde::Deserialize;
use url::Url;

use crate::instance::Instance;
use crate::state::{Shared, State};

/// A page can announce a frame or a socket a moment after its request has arrived here.
const ANNOUNCEMENT: Duration = Duration::from_millis(500);

pub struct Source {
    pub shared: Arc<Shared>,
    /// The URL by which the policy judges the sender.
    pub url: Option<String>,
    pub in_current_tab: bool,
    /// The tab, if the sender is its main frame.
    pub main_frame_of: Option<u32>,
    /// Whether it is the main frame of a tab that a call is sending somewhere.
    pub steered: bool,
    /// Whether the host answers its requests, so that none leaves.
    pub stand_in: bool,
}

/// `sender` is the id of a frame, or of a shared or service worker.
pub async fn find(instance: &Instance, sender: &str) -> Option<Source> {
    let sessions = instance.sessions();
    if let Some(found) = sessions
        .iter()
        .find_map(|shared| frame(shared, &mut shared.lock(), sender))
    {
        return Some(found);
    }
    if let Some(found) = worker(instance, sender).await {
        return Some(found);
    }
    if sessions.is_empty() {
        return None;
    }
    let announced = sessions
        .iter()
        .map(|shared| Box::pin(shared.until(move |state| frame(shared, state, sender))));
    let found = tokio::time::timeout(ANNOUNCEMENT, select_all(announced)).await;
    found.ok().map(|(source, ..)| source)
}

fn frame(shared: &Arc<Shared>, state: &mut State, id: &str) -> Option<Source> {
    let tab = state.tabs.iter().find(|tab| tab.frames.contains_key(id))?;
    let own = tab.policy_url(id);
    // A blank pop-up does what its opener tells it to.
    let opener = state
        .tabs
        .iter()
        .find(|other| own.starts_with("about:") && Some(other.id) == tab.opener);
    // A form with `target=_blank` sends its request from the tab that it opens.
    let opened_by_call =
        !tab.announced && opener.is_some_and(|opener| Some(opener.id) == state.current);
    Some(Source {
        shared: Arc::clone(shared),
        url: Some(opener.map_or(own, |opener| opener.policy_url(&opener.target))),
        in_current_tab: state.current == Some(tab.id) || opened_by_call,
        main_frame_of: (tab.target == id).then_some(tab.id),
        steered: tab.target == id && tab.steering,
        stand_in: tab.is_stand_in(),
    })
}

async fn worker(instance: &Instance, id: &str) -> Option<Source> {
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
    let info = instance
        .root()
        .ask::<Answer, _>(question)
        .await
        .ok()?
        .target_info;
    let shared = instance
        .owner_of_context(info.browser_context_id)
        .filter(|_| info.r#type.ends_with("worker"))?;
    Some(at_origin(shared, Some(info.url)))
}

/// A sender that is known only by its origin. It works for the current tab if
/// that has a frame there, as a service worker does that passes a request on.
fn at_origin(shared: Arc<Shared>, url: Option<String>) -> Source {
    let origin_of = |url: &str| Url::parse(url).ok().map(|url| url.origin());
    let origin = url.as_deref().and_then(origin_of);
    let in_current_tab = origin.is_some()
        && shared.lock().current_tab().is_some_and(|tab| {
            tab.frames
                .values()
                .any(|frame| origin_of(&frame.url) == origin)
        });
    Source {
        shared,
        url,
        in_current_tab,
        main_frame_of: None,
        steered: false,
        stand_in: false,
    }
}

/// Whether the current tab opened the WebSocket at `url`.
pub async fn is_current_tabs_socket(shared: &Shared, url: &Url) -> bool {
    let announced = shared.until(|state| {
        let url = state.request_masker.mask(url.as_str());
        let requests = state.traffic.recent().entries;
        let socket = requests.iter().rfind(|request| {
            request.url == url
                && request.state == crate::RequestState::Pending
                && request.status.is_none()
        })?;
        let link = state.traffic.get(socket.id)?.link.clone();
        let tab = state.current_tab()?;
        Some(
            tab.frames
                .values()
                .any(|frame| frame.link.session() == link.session()),
        )
    });
    tokio::time::timeout(ANNOUNCEMENT, announced)
        .await
        .unwrap_or(false)
}
