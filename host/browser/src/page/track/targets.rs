//! Adopts new tabs, frames and workers, and notices when they go.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;
use tabwarden_cdp::{browser, emulation, log, network, page, runtime, target};

use crate::cdp::{CdpEvent, Link};
use crate::notes::{Line, Rank};
use crate::page::emulator::{self, Kind};
use crate::page::remote_value::WRAPPER_URL;
use crate::page::seeds;
use crate::page::state::{FrameState, Loading, MAX_TABS, TabEnd, TabState};
use crate::page::targets::{NO_TAB, Route, TargetKind, Targets};
use crate::page::world::{OUTGOING_BINDING, WORLD_NAME, installer};

/// Runs in each page's own world.
const MAIN_WORLD_SCRIPT: &str = include_str!("../../../bundles/main-world.js");
/// Runs there too, and in each worker.
const OUTGOING_SCRIPT: &str = include_str!("../../../bundles/outgoing.js");

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Attached {
    session_id: String,
    target_info: Info,
    waiting_for_debugger: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Info {
    target_id: String,
    r#type: String,
    url: String,
    opener_id: Option<String>,
    opener_frame_id: Option<String>,
    browser_context_id: Option<String>,
    parent_frame_id: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Detached {
    session_id: String,
}

pub fn handle(
    targets: &Arc<Targets>,
    parent: Option<Route>,
    event: &CdpEvent<'_>,
    also_prepare: &dyn Fn(&Route),
) -> Option<()> {
    match event.method {
        "Target.attachedToTarget" => attached(targets, parent, event.parse()?, also_prepare),
        "Target.detachedFromTarget" => gone(
            targets,
            &event.parse::<Detached>()?.session_id,
            TabEnd::Closed,
        ),
        "Inspector.targetCrashed" => {
            let route = parent?;
            gone(targets, route.link.session()?, TabEnd::Crashed);
            if route.kind == TargetKind::Tab {
                targets
                    .browser()
                    .fire(target::CloseTargetParams::new(route.target));
            } else if route.tab == NO_TAB {
                // A shared worker that has ended would wait for this session when it starts again.
                let session_id = route.link.session().map(|id| id.to_owned().into());
                (targets.browser()).fire(target::DetachFromTargetParams { session_id });
            }
        }
        _ => {}
    }
    None
}

enum Adoption {
    Ours(Route),
    /// Such as a tab of the user's.
    NotOurs,
    /// A pop-up that is to be closed.
    Unwanted,
}

fn attached(
    targets: &Arc<Targets>,
    parent: Option<Route>,
    attached: Attached,
    also_prepare: &dyn Fn(&Route),
) {
    let Attached {
        session_id,
        target_info: info,
        waiting_for_debugger,
    } = attached;
    if !waiting_for_debugger && targets.is_helper(&info.target_id) {
        return;
    }
    let link = targets.connection.link(Some(&session_id));
    let adoption = match &parent {
        Some(parent) => Adoption::Ours(adopt_child(parent, &info, &link)),
        None if info.r#type == "shared_worker" => adopt_shared_worker(targets, &info, &link),
        None => adopt_tab(targets, &info, &link),
    };
    note_owner(targets, &session_id, &info, &adoption);
    if let Adoption::Ours(route) = adoption {
        targets.add_route(&session_id, route.clone());
        if route.kind == TargetKind::Frame || info.r#type.ends_with("worker") {
            route.pages.lock().receivers.add(&session_id, &route);
        }
        let is_beside_user = targets.is_beside_user(&route);
        prepare(&route, is_beside_user);
        watch_outgoing(&route, is_beside_user);
        emulate(targets, &route, &info, is_beside_user);
        also_prepare(&route);
        return link.fire(runtime::RunIfWaitingForDebuggerParams {});
    }
    let targets = Arc::clone(targets);
    tokio::spawn(async move {
        // A paused pop-up would hold up the script that opened it.
        if waiting_for_debugger && !is_resumed_by_its_page(&targets, &info).await {
            _ = link.run(runtime::RunIfWaitingForDebuggerParams {}).await;
        }
        let browser = targets.browser();
        match adoption {
            Adoption::Unwanted => browser.fire(target::CloseTargetParams::new(info.target_id)),
            _ => browser.fire(target::DetachFromTargetParams {
                session_id: Some(session_id.into()),
            }),
        }
    });
}

/// A service worker is attached to the browser and to each of its pages, and any of them can resume
/// it. Only a page's attachment prepares it first.
async fn is_resumed_by_its_page(targets: &Targets, info: &Info) -> bool {
    if info.r#type != "service_worker" {
        return false;
    }
    // The browser announces all of them at once, so they come before its next answer.
    _ = targets.browser().run(browser::GetVersionParams {}).await;
    targets.has_route_to(&info.target_id)
}

fn note_owner(targets: &Targets, session: &str, info: &Info, adoption: &Adoption) {
    let Some(visit) = &targets.visit else { return };
    let is_in_our_context =
        || (targets.owner_of_context(info.browser_context_id.clone())).is_some();
    match (adoption, &*info.r#type) {
        (Adoption::Ours(_) | Adoption::Unwanted, "page") => {
            visit.tab_opened(session, &info.target_id)
        }
        (Adoption::NotOurs, _) if is_in_our_context() => visit.add_ours(&info.target_id),
        (Adoption::NotOurs, "page") => visit.add_users_tab(&info.target_id),
        // A page is also attached to its service worker, which may be the user's.
        (_, "service_worker") if !is_in_our_context() => {}
        (Adoption::Ours(_), _) => visit.add_ours(&info.target_id),
        _ => {}
    }
}

fn adopt_tab(targets: &Targets, info: &Info, link: &Link) -> Adoption {
    let context = info.browser_context_id.as_deref();
    let owner = || targets.owner_of_tab(context, &info.target_id, info.opener_id.as_deref());
    let Some(pages) = (info.r#type == "page").then(owner).flatten() else {
        // A tab of ours may open a pop-up as it closes.
        let opener = targets.visit.as_ref().zip(info.opener_id.as_ref());
        let is_orphan =
            info.r#type == "page" && opener.is_some_and(|(visit, it)| visit.is_ours(it));
        return if is_orphan {
            Adoption::Unwanted
        } else {
            Adoption::NotOurs
        };
    };
    pages.update(|state| {
        if state.tabs.iter().any(|tab| tab.target == info.target_id) {
            return Adoption::NotOurs;
        }
        state.cause.expects_tab = None;
        if info.opener_id.is_some() && std::mem::take(&mut state.expects_application) {
            return Adoption::Unwanted;
        }
        let is_ordered = state.tabs_on_order > 0 && info.opener_id.is_none();
        if state.tabs.len() >= MAX_TABS && !is_ordered {
            let line = format!("A pop-up was closed, since a session has at most {MAX_TABS} tabs.");
            state.notes.add(Rank::Loss, Line::new(line));
            return Adoption::Unwanted;
        }
        state.last_tab += 1;
        let document = state.new_document();
        let mut tab = TabState::new(
            state.last_tab,
            info.target_id.clone(),
            link.clone(),
            document,
        );
        let opener = state
            .tabs
            .iter()
            .find(|other| Some(&other.target) == info.opener_id.as_ref());
        tab.opener = opener.map(|opener| opener.id);
        // A pop-up has its opener's session storage, or none.
        if is_ordered {
            tab.seeds = state.seeds.clone();
        }
        let opener_frame = info.opener_frame_id.as_ref().or(info.opener_id.as_ref());
        tab.opener_site = opener_frame.and_then(|frame| state.site_of(frame));
        if let Some(main) = tab
            .frames
            .get_mut(&info.target_id)
            .filter(|_| info.url != "about:blank")
        {
            main.loading = Loading::Requested(tokio::time::Instant::now());
        }
        state.tabs.push(tab);
        state.cause.activity += 1;
        Adoption::Ours(Route {
            pages: pages.clone(),
            tab: state.last_tab,
            link: link.clone(),
            target: info.target_id.clone(),
            kind: TargetKind::Tab,
        })
    })
}

fn adopt_shared_worker(targets: &Targets, info: &Info, link: &Link) -> Adoption {
    // The request for its script has its id, and the page never hears the end of it.
    for pages in targets.sessions() {
        pages.update(|state| {
            state.cause.awaited.remove(&info.target_id);
            state.requests.remove(&info.target_id);
        });
    }
    let Some(pages) = targets.owner_of_context(info.browser_context_id.clone()) else {
        return Adoption::NotOurs;
    };
    Adoption::Ours(Route {
        pages,
        tab: NO_TAB,
        link: link.clone(),
        target: info.target_id.clone(),
        kind: TargetKind::Worker(info.url.trim_start_matches("blob:").into()),
    })
}

fn adopt_child(parent: &Route, info: &Info, link: &Link) -> Route {
    let url = info.url.strip_prefix("blob:").unwrap_or(&info.url);
    let kind = match info.r#type.as_str() {
        "iframe" => TargetKind::Frame,
        _ if url.starts_with("http") => TargetKind::Worker(url.into()),
        _ => TargetKind::Worker(parent.site(info.parent_frame_id.as_deref())),
    };
    if kind == TargetKind::Frame {
        parent.pages.update(|state| {
            let document = state.new_document();
            let above = info
                .parent_frame_id
                .clone()
                .unwrap_or_else(|| parent.target.clone());
            let frame = (state.tab(parent.tab)?.frames)
                .entry(info.target_id.clone())
                .or_insert_with(|| FrameState::new(Some(above), link.clone(), document));
            frame.link = link.clone();
            frame.world = None;
            if info.url.starts_with("http") {
                frame.url.clone_from(&info.url);
            }
            Some(())
        });
    }
    Route {
        link: link.clone(),
        target: info.target_id.clone(),
        kind,
        ..parent.clone()
    }
}

/// A new target is paused until these have been sent, so it does nothing unseen.
fn prepare(route: &Route, is_beside_user: bool) {
    let (link, has_frames) = (&route.link, !matches!(route.kind, TargetKind::Worker(_)));
    if has_frames {
        link.fire(page::EnableParams::default());
        super::frames::catch_up(route);
        link.fire(page::SetLifecycleEventsEnabledParams::new(true));
        link.fire(page::SetInterceptFileChooserDialogParams::new(true));
        for (source, world) in [
            (route.pages.page_script, Some(WORLD_NAME)),
            (MAIN_WORLD_SCRIPT, None),
        ] {
            link.fire(page::AddScriptToEvaluateOnNewDocumentParams {
                world_name: world.map(String::from),
                run_immediately: Some(true),
                ..page::AddScriptToEvaluateOnNewDocumentParams::new(installer(source))
            });
        }
        let waiting = (route.pages.lock().tab(route.tab)).map(|tab| tab.seeds.clone());
        for (origin, items) in waiting.unwrap_or_default() {
            seeds::plant(&route.pages, route.tab, link, &origin, &items);
        }
        link.fire(emulation::SetFocusEmulationEnabledParams::new(true));
    }
    link.fire(runtime::EnableParams {});
    if has_frames {
        // After the scripts, so that it also reaches a world that they have just made.
        link.fire(runtime::AddBindingParams {
            name: "tabwardenPost".into(),
            execution_context_name: Some(WORLD_NAME.into()),
        });
    }
    link.fire(log::EnableParams {});
    link.fire(network::EnableParams {
        max_total_buffer_size: Some(32 << 20),
        max_resource_buffer_size: Some(8 << 20),
        // Enough to tell a long GraphQL query from a write.
        max_post_data_size: Some(256 << 10),
    });
    if is_beside_user {
        // What the user's service worker sends cannot be told from the user's own requests.
        link.fire(network::SetBypassServiceWorkerParams::new(true));
    }
    let entry = |kind: Option<&str>| target::FilterEntry {
        exclude: Some(kind.is_some()),
        r#type: kind.map(String::from),
    };
    let no_service_worker = vec![entry(Some("service_worker")), entry(None)];
    link.fire(target::SetAutoAttachParams {
        flatten: Some(true),
        filter: is_beside_user.then(|| target::TargetFilter::new(no_service_worker)),
        ..target::SetAutoAttachParams::new(true, true)
    });
}

fn emulate(targets: &Targets, route: &Route, info: &Info, is_beside_user: bool) {
    let mut state = route.pages.lock();
    let is_users_context = targets.visit.is_some() && state.context.is_none();
    let kind = match &*info.r#type {
        "page" => Kind::Tab,
        "iframe" => Kind::Frame,
        "worker" => Kind::DedicatedWorker,
        // In the user's context, these also serve the user's own tabs.
        "shared_worker" | "service_worker" if !is_users_context => Kind::Worker,
        _ => return,
    };
    let target = emulator::Target {
        link: route.link.clone(),
        kind,
        tab: route.tab,
        has_own_context: state.context.is_some(),
        uses_users_worker: is_users_context && !is_beside_user,
    };
    let is_popup = kind == Kind::Tab && (info.opener_id.is_some() || state.tabs_on_order == 0);
    (state.emulator).adopt(target, is_popup, route.pages.viewport);
}

fn watch_outgoing(route: &Route, is_beside_user: bool) {
    let (link, name) = (&route.link, &*OUTGOING_BINDING);
    let holds = route.pages.policy.judges_messages();
    let given = json!({ "name": name, "holds": holds, "isBesideUser": is_beside_user });
    let source = format!("({OUTGOING_SCRIPT})({given})\n//# sourceURL={WRAPPER_URL}");
    link.fire(runtime::AddBindingParams::new(name));
    match route.kind {
        TargetKind::Worker(_) => link.fire(runtime::EvaluateParams::new(source)),
        _ => link.fire(page::AddScriptToEvaluateOnNewDocumentParams {
            run_immediately: Some(true),
            ..page::AddScriptToEvaluateOnNewDocumentParams::new(source)
        }),
    }
}

fn gone(targets: &Targets, session: &str, end: TabEnd) {
    let route = targets.remove_route(session);
    if let Some(route) = route {
        route.pages.update(|state| {
            if route.kind == TargetKind::Tab {
                state.lose_tab(route.tab, end, &route.pages.masker);
            }
            state.cause.forget(|request| request.frame == route.target);
            state.receivers.remove(session);
            state.emulator.remove(session);
            if let Some(tab) = state.tab(route.tab) {
                tab.script_contexts.retain(|(own, _), _| own != session);
                for frame in tab.frames.values_mut() {
                    frame
                        .world
                        .take_if(|world| world.link.session() == Some(session));
                }
            }
        });
        if route.kind == TargetKind::Tab {
            targets.remove_routes(&route.pages, Some(route.tab));
        }
    }
    targets.connection.abandon(session);
}
