//! Turns the browser's messages into each session's state, and into its typed events.

mod frames;
mod requests;
mod scripts;
mod sockets;
mod style_sheets;
mod targets;
mod visit;
mod writes;

use std::sync::Arc;

pub use super::pages::Tap;
use super::targets::{Route, Targets};
use crate::cdp::CdpEvent;
use crate::events::own_requests::OwnRequests;

/// `prepare` gets each new target of a session, while that is still paused.
pub fn handle(
    targets: &Arc<Targets>,
    route: Option<Route>,
    event: &CdpEvent<'_>,
    prepare: &dyn Fn(&Route),
) {
    visit::handle(targets, event);
    match (event.domain(), &route) {
        ("Target" | "Inspector", _) => targets::handle(targets, route.clone(), event, prepare),
        _ if event.method == "Page.screencastFrame" => None,
        ("Page" | "Input", Some(route)) => frames::handle(route, event),
        ("Runtime" | "Log" | "Debugger", Some(route)) => scripts::handle(route, event),
        ("Network", Some(route)) if route.pages.subscriber::<OwnRequests>().claims(event) => None,
        ("Network", Some(route)) => {
            sockets::handle(route, event);
            requests::handle(route, event)
        }
        ("CSS", Some(route)) => style_sheets::handle(route, event),
        _ => None,
    };
    match route {
        Some(route) => route.pages.tell_taps(Some((route.tab, &route.link)), event),
        None if event.domain() == "Tracing" => {
            (targets.sessions().iter()).for_each(|pages| pages.tell_taps(None, event));
        }
        None => {}
    }
}
