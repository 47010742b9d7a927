//! Turns the browser's messages into each session's state, and into its typed events.

mod frames;
mod requests;
mod scripts;
mod sockets;
mod targets;
mod writes;

use super::targets::{Route, Targets};
use crate::cdp::CdpEvent;

pub fn handle(targets: &Targets, route: Option<Route>, event: &CdpEvent<'_>) {
    match (event.domain(), route) {
        ("Target" | "Inspector", route) => targets::handle(targets, route, event),
        ("Page" | "Input", Some(route)) => frames::handle(&route, event),
        ("Runtime" | "Log", Some(route)) => scripts::handle(&route, event),
        ("Network", Some(route)) => {
            sockets::handle(&route, event);
            requests::handle(&route, event)
        }
        _ => None,
    };
}
