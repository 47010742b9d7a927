//! Frames, navigations, dialogs and file choosers.

use serde::Deserialize;
use tabwarden_cdp::page::{GetFrameTreeParams, StopLoadingParams};
use tokio::time::Instant;

use crate::cdp::CdpEvent;
use crate::events::{Event, NodeId};
use crate::notes::{Line, Rank};
use crate::page::loops::{self, Chain, Verdict};
use crate::page::prompts;
use crate::page::state::{FrameState, Loading, OpenDialog, PagesState};
use crate::page::targets::Route;
use crate::page::triggers::Hint;
use crate::view::{Sealed, Sites, origin_of};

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
    #[serde(default)]
    mime_type: String,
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
    let is_for_application = matches!(
        event.method,
        "Page.windowOpen" | "Page.frameStartedNavigating"
    ) && prompts::is_for_application(&fields.url);
    if is_for_application {
        // Neither event says which frame wrote the URL.
        let sites = Sites::of(route.sites());
        route.pages.update(|state| {
            prompts::note_application(state, &route.pages.masker, sites, &fields.url);
            state.close_empty_popup(&fields.frame_id);
        });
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
            state.expects_application = is_for_application;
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
        method => progress(state, route, method, fields),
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

fn progress(state: &mut PagesState, route: &Route, method: &str, fields: Fields) -> Option<()> {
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
    let is_leaving = method == "Page.frameStartedNavigating"
        && !(fields.navigation_type.to_lowercase()).contains("samedocument");
    if is_leaving {
        watch_for_loop(state, route, &fields.frame_id);
    }
    let frame = state.frame(route.tab, &fields.frame_id)?;
    let next = match (method, &frame.loading) {
        ("Page.frameRequestedNavigation", _) if fields.disposition != "currentTab" => {
            state.cause.expects_tab =
                Some(Instant::now()).filter(|_| fields.disposition != "download");
            return None;
        }
        ("Page.frameRequestedNavigation", _) => Loading::Requested(Instant::now()),
        _ if is_leaving => Loading::Fetching {
            loader: fields.loader_id,
            url: fields.url,
            since: Instant::now(),
        },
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
    if next == Loading::Idle {
        frame.chain.loaded(Instant::now());
    }
    frame.loading = next;
    state.cause.activity += 1;
    None
}

/// Once a main frame's chain is stopped, the checkpoint fails the request for its next document.
fn watch_for_loop(state: &mut PagesState, route: &Route, frame: &str) -> Option<()> {
    let (triggers, now) = (&state.cause.triggers, Instant::now());
    let (input, is_acting) = (triggers.input_began(), triggers.is_acting());
    let is_current = state.current == Some(route.tab);
    let tab = state.tab(route.tab).filter(|tab| !tab.is_spare)?;
    let (is_main, site) = (tab.target == frame, tab.site_of(frame));
    let chain = &mut tab.frames.get_mut(frame)?.chain;
    if (is_main && tab.is_navigation_requested) || input.is_some_and(|at| at > chain.began) {
        *chain = Chain::new(now);
    }
    let rest = match is_main && is_current && is_acting {
        true => loops::AWAITED_REST,
        false => loops::REST,
    };
    match chain.leave(rest, now) {
        Verdict::Loop => {
            let mut line = chain.line(&route.pages.masker, &site, is_main);
            if !is_current {
                line = line.words(format!(" (in tab {})", route.tab));
            }
            state.notes.add(Rank::Status, line);
        }
        Verdict::Escaped if is_main => tab.link.fire(StopLoadingParams {}),
        _ => {}
    }
    None
}

fn committed(state: &mut PagesState, route: &Route, new: Committed, kind: &str) -> Option<()> {
    if new.id == route.target {
        state.emulator.navigated(&route.link);
    }
    let document = state.new_document();
    let tab = state.tab(route.tab)?;
    tab.remove_children(&new.id);
    let is_main = tab.target == new.id;
    let frame = tab
        .frames
        .entry(new.id.clone())
        .or_insert_with(|| FrameState::new(new.parent_id, route.link.clone(), document));
    let restored = kind == "BackForwardCacheRestore";
    let has_failed = new.unreachable_url.is_some();
    (frame.chain).arrive(
        new.unreachable_url.as_ref().unwrap_or(&new.url),
        Instant::now(),
    );
    frame.url = new
        .unreachable_url
        .unwrap_or(new.url + &new.url_fragment.unwrap_or_default());
    frame.document = document;
    frame.origin = None;
    frame.is_error_page = has_failed;
    frame.link = route.link.clone();
    frame.loading = if restored {
        Loading::Idle
    } else {
        Loading::Parsing(Instant::now())
    };
    let origin = Some(origin_of(&frame.url)).filter(|it| it.starts_with("http") && !has_failed);
    let is_same_site = (origin.as_ref()).is_some_and(|it| may_be_same_site(it, tab.url()));
    if let Some(origin) = &origin {
        tab.visited.extend(is_same_site.then(|| origin.clone()));
        tab.seeds.remove(origin);
    }
    let site = tab.site();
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
        if new.mime_type == "application/pdf" {
            let line = Line::new("The page at ")
                .address(&route.pages.masker, &site, &site)
                .words(" is a PDF. This browser shows it in its own viewer, which cannot be read, and has not saved it.");
            state.notes.add(Rank::Download, line);
        }
        if state.current == Some(route.tab) {
            state.cause.triggers.new_page();
        }
        state.cause.new_page();
    }
    state.origins.extend(origin.filter(|_| is_same_site));
    state
        .cause
        .forget(|request| request.tab == route.tab && (is_main || request.frame == new.id));
    state.cause.activity += 1;
    None
}

/// Whether two hosts end in the same two labels. A frame of another site has storage apart from
/// that origin's own, and a wrong yes only costs a saved login one more look.
fn may_be_same_site(one: &str, other: &str) -> bool {
    let ending = |url: &str| {
        let origin = url::Url::parse(&origin_of(url)).ok()?;
        let labels = origin.host_str()?.rsplit('.').take(2);
        Some(labels.map(String::from).collect::<Vec<_>>())
    };
    ending(one) == ending(other)
}
