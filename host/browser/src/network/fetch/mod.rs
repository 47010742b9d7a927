//! The only user of CDP's `Fetch` domain.
//!
//! A request is paused for the whole browser first, where [`checkpoint`] judges it. One that the
//! policy lets through may then be [`routed`], and only one that leaves can meet [`auth`].
//! In a plugin's test, what would leave is [`mocked`].
//! A document that the caller opens is also paused for its tab, where [`navigation`] keeps the old page if it fails.
//! The two are turned on apart, so that ending a watch on a tab never ends the policy's.
//! In an attached browser, [`own_tabs`] keeps the pause for each tab on.

mod auth;
mod checkpoint;
pub mod empty_pages;
mod interceptor;
mod local_network;
mod mocked;
mod navigation;
mod own_tabs;
mod paused;
mod pauses;
mod queue;
mod routed;
mod running_workers;
mod sent;
mod workspace;

pub use interceptor::{Interceptor, LargeUpload};
pub use navigation::{NavigationWatch, serve_empty_pages};
pub use running_workers::include_running_workers;

use tabwarden_cdp::fetch::ContinueRequestParams;

use self::paused::Paused;
use super::message::Call;
use crate::cdp::CdpEvent;
use crate::page::Route;

/// Call it while a new target is still paused.
pub fn prepare(interceptor: &Interceptor, route: &Route) {
    interceptor.pauses.prepare(route);
}

pub fn handle(interceptor: &Interceptor, route: Option<Route>, event: &CdpEvent<'_>) {
    if event.method == "Fetch.authRequired" {
        auth::answer(&interceptor.targets, event);
    } else if let Some(paused) = event.parse::<Box<Paused>>() {
        if paused.url().starts_with(&*empty_pages::HOST_PAGE) {
            let link = interceptor.targets.connection.link(event.session);
            return link.fire(empty_pages::page(paused.request_id));
        }
        match event.session {
            Some(_) => paused_for_tab(interceptor, route, paused),
            None => interceptor.enqueue(interceptor.targets.browser(), paused),
        }
    }
}

fn paused_for_tab(interceptor: &Interceptor, route: Option<Route>, paused: Box<Paused>) {
    let visit = interceptor.targets.visit.as_ref();
    visit.inspect(|visit| visit.add_ours(&paused.frame_id));
    let Some(route) = route else { return };
    if navigation::answers(&route, &paused) {
        if paused.is_response() && visit.is_some() {
            sent::answered(&[route.pages], &paused);
        }
    } else if visit.is_some() && (paused.is_response() || !route.pages.policy.judges_requests()) {
        interceptor.enqueue(route.link, paused);
    } else {
        route
            .link
            .fire(ContinueRequestParams::new(paused.request_id));
    }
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
