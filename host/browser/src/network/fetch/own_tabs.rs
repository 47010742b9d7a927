//! Pauses requests for each of our tabs and frames, in a browser that also has its user's.
//!
//! Where the policy judges no requests, that finds the writes to report, and the user's requests
//! are not paused. It cannot hold one: the browser lets a tab's paused requests go when the tab
//! closes, and sends the first request of some new tabs before they can be reached. So any other
//! policy pauses requests for the whole browser too, and this earlier pause marks their senders
//! as ours. The rest are the user's, and go on at once.

use tabwarden_cdp::fetch::{EnableParams, RequestPattern};

use super::interceptor;
use crate::page::{Route, TargetKind, Targets};

/// Call it while a new target is still paused, and whenever its session's routes change.
pub fn pause(targets: &Targets, route: &Route, for_routes: Vec<RequestPattern>) {
    if targets.visit.is_none() || matches!(route.kind, TargetKind::Worker(_)) {
        return;
    }
    if let Some(tab) = route.pages.lock().tab(route.tab) {
        tab.is_always_paused = true;
    }
    let mut patterns = interceptor::writers();
    patterns.extend(for_routes);
    if route.pages.policy.judges_requests() {
        patterns.push(interceptor::by_url("*".into()));
    }
    route.link.fire(EnableParams {
        patterns: Some(patterns),
        handle_auth_requests: Some(true),
    });
}
