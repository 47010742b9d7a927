//! The only user of CDP's `Fetch` domain.
//!
//! A request is paused for the whole browser first, where [`checkpoint`] judges it. A document that
//! the caller opens is also paused for its tab, where [`navigation`] keeps the old page if it fails.
//! The two are turned on apart, so that ending a watch on a tab never ends the policy's.

mod auth;
mod checkpoint;
pub mod empty_pages;
mod interceptor;
mod navigation;
mod paused;
mod sent;

pub use interceptor::{Interceptor, LargeUpload};
pub use navigation::{NavigationWatch, serve_empty_pages};

use super::message::Call;
use crate::cdp::CdpEvent;
use crate::page::Route;

pub fn handle(interceptor: &Interceptor, route: Option<Route>, event: &CdpEvent<'_>) {
    match route {
        _ if event.method == "Fetch.authRequired" => auth::answer(&interceptor.targets, event),
        Some(route) => navigation::handle(&route, event),
        None if event.session.is_none() => interceptor.enqueue(event),
        None => None,
    };
}

/// Takes what a page posts about the things that it sends. Returns false for any other event.
pub fn handle_posted(
    interceptor: &Interceptor,
    route: Option<&Route>,
    event: &CdpEvent<'_>,
) -> bool {
    let Some((call, route)) = Call::of(event).zip(route) else {
        return false;
    };
    if let Some(message) = call.read(route) {
        interceptor.enqueue_message(message);
    }
    true
}
