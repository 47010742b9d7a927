//! Adopts new tabs, frames and workers, and notices when they go.

use std::sync::{Arc, LazyLock};

use chromiumoxide_cdp::cdp::browser_protocol::{emulation, log, network, page, target};
use chromiumoxide_cdp::cdp::js_protocol::runtime;
use serde::Deserialize;

use super::{Route, TargetKind};
use crate::ColorScheme;
use crate::cdp::{Event, Link};
use crate::instance::Instance;
use crate::state::{Frame, Loading, State, Tab};

/// The isolated world's name.
pub const WORLD: &str = "tabwarden";

/// The event type on which the two scripts talk. It is random so that no page
/// uses it by chance. A page can still find it, so it carries only hints.
static CHANNEL: LazyLock<String> =
    LazyLock::new(|| format!("tw{:x}", getrandom::u64().unwrap_or_default()));

pub fn page_script() -> String {
    format!(
        "({})({:?})",
        include_str!(concat!(env!("OUT_DIR"), "/isolated.js")),
        *CHANNEL
    )
}

fn hooks_script() -> String {
    format!(
        "({})({:?})",
        include_str!(concat!(env!("OUT_DIR"), "/hooks.js")),
        *CHANNEL
    )
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Attached {
    session_id: String,
    target_info: Info,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Info {
    target_id: String,
    r#type: String,
    url: String,
    opener_id: Option<String>,
    browser_context_id: Option<String>,
    parent_frame_id: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Detached {
    session_id: String,
}

pub fn handle(instance: &Arc<Instance>, parent: Option<Route>, event: &Event<'_>) -> Option<()> {
    match event.method {
        "Target.attachedToTarget" => {
            let Attached {
                session_id,
                target_info,
            } = event.parse()?;
            let link = instance.connection.link(Some(&session_id));
            let route = match &parent {
                Some(parent) => Some(adopt_child(parent, &target_info, &link)),
                None => adopt_tab(instance, &target_info, &link),
            };
            match &route {
                Some(route) => {
                    instance
                        .routes
                        .lock()
                        .insert(session_id.clone(), route.clone());
                    prepare(route);
                }
                None => tracing::debug!("leaving a {} alone", target_info.r#type),
            }
            let resumed = link.run(runtime::RunIfWaitingForDebuggerParams {});
            if route.is_none() {
                let from = instance.connection.link(event.session);
                tokio::spawn(async move {
                    let _ = resumed.await;
                    from.fire(target::DetachFromTargetParams {
                        session_id: Some(session_id.into()),
                    });
                });
            }
        }
        "Target.detachedFromTarget" => gone(
            instance,
            &event.parse::<Detached>()?.session_id,
            "closed itself",
        ),
        "Inspector.targetCrashed" => {
            let route = parent?;
            gone(instance, route.link.session()?, "crashed");
            if route.kind == TargetKind::Tab {
                instance
                    .root()
                    .fire(target::CloseTargetParams::new(route.target));
            }
        }
        _ => {}
    }
    None
}

fn adopt_tab(instance: &Instance, info: &Info, link: &Link) -> Option<Route> {
    if info.r#type != "page" {
        return None;
    }
    let shared = instance.owner_of(
        info.browser_context_id.as_deref(),
        &info.target_id,
        info.opener_id.as_deref(),
    )?;
    let tab = shared.update(|state| {
        if state.tabs.iter().any(|tab| tab.target == info.target_id) {
            return None;
        }
        state.last_tab += 1;
        let mut tab = Tab::new(
            state.last_tab,
            info.target_id.clone(),
            link.clone(),
            state.new_document(),
        );
        tab.opener = state
            .tabs
            .iter()
            .find(|other| Some(&other.target) == info.opener_id.as_ref())
            .map(|other| other.id);
        if let Some(main) = tab
            .frames
            .get_mut(&info.target_id)
            .filter(|_| info.url != "about:blank")
        {
            main.loading = Loading::Requested(tokio::time::Instant::now());
        }
        state.tabs.push(tab);
        state.cause.expects_tab = None;
        state.cause.activity += 1;
        Some(state.last_tab)
    })?;
    Some(Route {
        shared,
        tab,
        link: link.clone(),
        target: info.target_id.clone(),
        kind: TargetKind::Tab,
    })
}

fn adopt_child(parent: &Route, info: &Info, link: &Link) -> Route {
    let kind = if info.r#type == "iframe" {
        TargetKind::Frame
    } else {
        TargetKind::Worker
    };
    if kind == TargetKind::Frame {
        parent.shared.update(|state| {
            let document = state.new_document();
            let above = info
                .parent_frame_id
                .clone()
                .unwrap_or_else(|| parent.target.clone());
            let frames = &mut state.tab(parent.tab)?.frames;
            let frame = frames
                .entry(info.target_id.clone())
                .or_insert_with(|| Frame::new(Some(above), link.clone(), document));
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
fn prepare(route: &Route) {
    let link = &route.link;
    if route.kind != TargetKind::Worker {
        link.fire(page::EnableParams::default());
        super::page::catch_up(route);
        link.fire(page::SetLifecycleEventsEnabledParams::new(true));
        link.fire(page::SetInterceptFileChooserDialogParams::new(true));
        for (source, world) in [(page_script(), Some(WORLD)), (hooks_script(), None)] {
            link.fire(page::AddScriptToEvaluateOnNewDocumentParams {
                world_name: world.map(String::from),
                run_immediately: Some(true),
                ..page::AddScriptToEvaluateOnNewDocumentParams::new(source)
            });
        }
        link.fire(emulation::SetFocusEmulationEnabledParams::new(true));
    }
    link.fire(runtime::EnableParams {});
    if route.kind != TargetKind::Worker {
        // After the scripts, so that it also reaches a world that they have just made.
        link.fire(runtime::AddBindingParams {
            name: "tabwardenTell".into(),
            execution_context_name: Some(WORLD.into()),
        });
    }
    link.fire(log::EnableParams {});
    link.fire(network::EnableParams {
        max_total_buffer_size: Some(32 << 20),
        max_resource_buffer_size: Some(8 << 20),
        max_post_data_size: Some(8 << 10),
        ..Default::default()
    });
    if route.kind == TargetKind::Tab {
        emulate(link, &route.shared.lock());
    }
    link.fire(target::SetAutoAttachParams {
        flatten: Some(true),
        ..target::SetAutoAttachParams::new(true, true)
    });
}

/// Gives a tab the session's viewport and colour scheme.
pub fn emulate(link: &Link, state: &State) {
    let size = state.viewport;
    link.fire(emulation::SetDeviceMetricsOverrideParams::new(
        size.width,
        size.height,
        1.0,
        false,
    ));
    if let Some(scheme) = state.color_scheme {
        let value = match scheme {
            ColorScheme::Light => "light",
            ColorScheme::Dark => "dark",
        };
        let features = Some(vec![emulation::MediaFeature::new(
            "prefers-color-scheme",
            value,
        )]);
        link.fire(emulation::SetEmulatedMediaParams {
            media: None,
            features,
        });
    }
}

fn gone(instance: &Instance, session: &str, how: &str) {
    let route = instance.routes.lock().remove(session);
    if let Some(route) = route {
        route.shared.update(|state| {
            if route.kind == TargetKind::Tab {
                state.lose_tab(route.tab, how);
            }
            state.cause.forget(|request| request.frame == route.target);
            for frame in state
                .tab(route.tab)
                .into_iter()
                .flat_map(|tab| tab.frames.values_mut())
            {
                frame
                    .world
                    .take_if(|world| world.link.session() == Some(session));
            }
        });
        if route.kind == TargetKind::Tab {
            instance.drop_routes_of(&route.shared, route.tab);
        }
    }
    instance.connection.abandon(session);
}
