//! Frames, navigations, dialogs and file choosers.

use chromiumoxide_cdp::cdp::browser_protocol::page::GetFrameTreeParams;
use serde::Deserialize;
use tokio::time::Instant;

use crate::cdp::CdpEvent;
use crate::events::{Event, NodeId};
use crate::notes::{Line, Rank};
use crate::page::state::{FrameState, Loading, OpenDialog, PagesState};
use crate::page::targets::Route;
use crate::page::triggers::Hint;
use crate::view::{Sealed, Sites};

/// The fields of all the events about one frame. Each event has only some.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Fields {
    frame_id: String,
    parent_frame_id: Option<String>,
    loader_id: String,
    url: String,
    name: String,
    reason: String,
    disposition: String,
    navigation_type: String,
    r#type: String,
    message: String,
    default_prompt: String,
    backend_node_id: Option<i64>,
    frame: Option<Committed>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Committed {
    id: String,
    parent_id: Option<String>,
    url: String,
    url_fragment: Option<String>,
    unreachable_url: Option<String>,
}

pub fn handle(route: &Route, event: &CdpEvent<'_>) -> Option<()> {
    if event.method == "Input.dragIntercepted" {
        let data = Sealed::new(
            event.parse::<serde_json::Value>()?["data"].take(),
            Sites::default(),
        );
        route.pages.emit_and_wake(&Event::DragStarted { data });
        return None;
    }
    let fields: Fields = event.parse()?;
    if event.method == "Page.fileChooserOpened" {
        let input = NodeId {
            frame: fields.frame_id,
            backend: fields.backend_node_id?,
        };
        route.pages.emit_and_wake(&Event::FileChooser { input });
        return None;
    }
    route.pages.update(|state| match event.method {
        "Page.frameAttached" => {
            let frame = FrameState::new(
                fields.parent_frame_id,
                route.link.clone(),
                state.new_document(),
            );
            state
                .tab(route.tab)?
                .frames
                .entry(fields.frame_id)
                .or_insert(frame);
            None
        }
        // A swap moves the frame to another process.
        "Page.frameDetached" if fields.reason != "swap" => {
            state
                .cause
                .forget(|request| request.frame == fields.frame_id);
            let tab = state
                .tab(route.tab)
                .filter(|tab| tab.target != fields.frame_id)?;
            tab.remove_children(&fields.frame_id);
            tab.frames.remove(&fields.frame_id).map(drop)
        }
        "Page.frameNavigated" => committed(state, route, fields.frame?, &fields.r#type),
        "Page.windowOpen" => {
            state.cause.expects_tab = Some(Instant::now());
            None
        }
        "Page.javascriptDialogOpening" => {
            let tab = state.tab(route.tab)?;
            let site = match fields.url.starts_with("http") {
                true => fields.url,
                false => tab.site_of(&fields.frame_id),
            };
            tab.dialog = Some(OpenDialog {
                kind: fields.r#type,
                message: fields.message,
                site,
                suggestion: fields.default_prompt,
            });
            None
        }
        "Page.javascriptDialogClosed" => state.tab(route.tab)?.dialog.take().map(drop),
        method => progress(state, route.tab, method, fields),
    })
}

/// A pop-up or a frame can load its first document before its events are turned on.
pub fn catch_up(route: &Route) {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Answer {
        frame_tree: Fields,
    }
    let tree = route.link.ask::<Answer, _>(GetFrameTreeParams {});
    let route = route.clone();
    tokio::spawn(async move {
        let found = tree.await.ok()?.frame_tree.frame?;
        route.pages.update(|state| {
            let frame = state.frame(route.tab, &found.id)?;
            if frame.url == "about:blank" && found.url.starts_with("http") {
                frame.url = found.url + &found.url_fragment.unwrap_or_default();
            }
            Some(())
        })
    });
}

fn progress(state: &mut PagesState, tab: u32, method: &str, fields: Fields) -> Option<()> {
    let form = fields.reason.strip_prefix("formSubmission");
    if let Some(verb) = form.filter(|_| method == "Page.frameRequestedNavigation") {
        state.cause.triggers.add_hint(Hint {
            method: verb.to_uppercase(),
            url: fields.url.clone(),
            timer: None,
            is_beacon: false,
            is_form: true,
            at: Instant::now(),
        });
    }
    let frame = state.frame(tab, &fields.frame_id)?;
    let next = match (method, &frame.loading) {
        ("Page.frameRequestedNavigation", _) if fields.disposition != "currentTab" => {
            state.cause.expects_tab =
                Some(Instant::now()).filter(|_| fields.disposition != "download");
            return None;
        }
        ("Page.frameRequestedNavigation", _) => Loading::Requested(Instant::now()),
        ("Page.frameStartedNavigating", _)
            if !fields
                .navigation_type
                .to_lowercase()
                .contains("samedocument") =>
        {
            Loading::Fetching {
                loader: fields.loader_id,
                url: fields.url,
                since: Instant::now(),
            }
        }
        ("Page.navigatedWithinDocument", loading) => {
            let next = if matches!(loading, Loading::Requested(_)) {
                Loading::Idle
            } else {
                loading.clone()
            };
            frame.url = fields.url;
            frame.loading = next;
            return None;
        }
        ("Page.lifecycleEvent", Loading::Parsing(_)) if fields.name == "DOMContentLoaded" => {
            Loading::Finishing(Instant::now())
        }
        ("Page.lifecycleEvent", Loading::Parsing(_) | Loading::Finishing(_))
            if fields.name == "load" =>
        {
            Loading::Idle
        }
        (
            "Page.frameStoppedLoading",
            Loading::Fetching { .. } | Loading::Parsing(_) | Loading::Finishing(_),
        ) => Loading::Idle,
        ("Page.downloadWillBegin", Loading::Requested(_) | Loading::Fetching { .. }) => {
            Loading::Idle
        }
        _ => return None,
    };
    frame.loading = next;
    state.cause.activity += 1;
    None
}

fn committed(state: &mut PagesState, route: &Route, new: Committed, kind: &str) -> Option<()> {
    let document = state.new_document();
    let tab = state.tab(route.tab)?;
    tab.remove_children(&new.id);
    let is_main = tab.target == new.id;
    let frame = tab
        .frames
        .entry(new.id.clone())
        .or_insert_with(|| FrameState::new(new.parent_id, route.link.clone(), document));
    let restored = kind == "BackForwardCacheRestore";
    frame.url = new
        .unreachable_url
        .unwrap_or(new.url + &new.url_fragment.unwrap_or_default());
    frame.document = document;
    frame.origin = None;
    frame.link = route.link.clone();
    frame.loading = if restored {
        Loading::Idle
    } else {
        Loading::Parsing(Instant::now())
    };
    let origin = url::Url::parse(&frame.url)
        .ok()
        .map(|url| url.origin())
        .filter(url::Origin::is_tuple);
    if is_main {
        (tab.stuck, tab.is_navigation_requested) = (false, false);
        tab.used |= tab.url() != "about:blank";
        if let Some(dialog) = tab.dialog.take() {
            state.notes.add(
                Rank::Dialog,
                Line::new(format!(
                    "The {} dialog went away with its page.",
                    dialog.kind
                )),
            );
        }
        state
            .origins
            .extend(origin.map(|origin| origin.ascii_serialization()));
        if state.current == Some(route.tab) {
            state.cause.triggers.new_page();
        }
        state.cause.new_page();
    }
    state
        .cause
        .forget(|request| request.tab == route.tab && (is_main || request.frame == new.id));
    state.cause.activity += 1;
    None
}
