//! Turns the browser's events into each session's state.

mod downloads;
mod network;
mod opening;
mod page;
mod runtime;
mod targets;

use std::sync::Arc;

pub use targets::{WORLD, emulate, page_script};

use crate::cdp::{Event, Link};
use crate::instance::Instance;
use crate::state::Shared;
use crate::{remote, wire};

/// Whose a target is: a tab, or a frame or a worker of one.
#[derive(Clone)]
pub struct Route {
    pub shared: Arc<Shared>,
    pub tab: u32,
    pub link: Link,
    pub target: String,
    pub kind: TargetKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TargetKind {
    Tab,
    Frame,
    Worker,
}

pub fn dispatch(instance: &Arc<Instance>, event: &Event<'_>) {
    let route = event
        .session
        .and_then(|session| instance.routes.lock().get(session).cloned());
    let domain = event.method.split('.').next().unwrap_or_default();
    if let Some(route) = &route {
        remote::events::observe(instance, route, event);
    }
    match (domain, route) {
        ("Target", None) if remote::events::is_errand(instance, event) => None,
        ("Target" | "Inspector", route) => targets::handle(instance, route, event),
        ("Browser", _) => downloads::handle(instance, event),
        ("Page" | "Input", Some(route)) => page::handle(&route, event),
        ("Runtime" | "Log", Some(route)) => runtime::handle(&route, event),
        ("Network", Some(route)) => network::handle(&route, event),
        ("Fetch", None) if event.session.is_none() => wire::intercept::handle(instance, event),
        ("Fetch", Some(route)) if wire::explained_failure(&route, event) => None,
        ("Fetch", Some(route)) => opening::handle(&route, event),
        _ => None,
    };
}
