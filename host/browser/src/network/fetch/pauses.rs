//! Keeps the browser pausing what the policy needs, and what its sessions' routes may match.

use std::collections::BTreeSet;
use std::sync::{Arc, Weak};
use std::time::Duration;

use futures::future::BoxFuture;
use parking_lot::Mutex;
use tabwarden_cdp::fetch::{EnableParams, RequestPattern};
use tabwarden_cdp::network::{SetBypassServiceWorkerParams, SetCacheDisabledParams};
use tokio::time::timeout;

use super::interceptor::by_url;
use super::own_tabs;
use crate::cdp::CdpError;
use crate::page::{Route, Targets};
use crate::routes::{Pausing, Routes};

/// A page that is busy takes the change when it can.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Pauses {
    targets: Arc<Targets>,
    /// Guards what is paused, and is held while that is sent, so that the last word is the newest.
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    for_policy: Vec<RequestPattern>,
    /// The CDP session of each tab, frame and worker, with the routes of the session that has it.
    members: Vec<(String, Weak<Routes>)>,
}

impl Pauses {
    pub fn new(targets: &Arc<Targets>) -> Arc<Self> {
        Arc::new(Self {
            targets: Arc::clone(targets),
            state: Mutex::default(),
        })
    }

    pub fn set_for_policy(
        &self,
        patterns: Vec<RequestPattern>,
    ) -> impl Future<Output = Result<(), CdpError>> + use<> {
        self.state.lock().for_policy = patterns;
        self.send()
    }

    /// Call it while a new target is still paused.
    pub fn prepare(self: &Arc<Self>, target: &Route) {
        let routes = target.pages.subscriber::<Routes>();
        let browser: Weak<Self> = Arc::downgrade(self);
        routes.set_browser(browser);
        let (own, session) = (Arc::downgrade(&routes), target.link.session());
        let is_first = {
            let members = &mut self.state.lock().members;
            members.retain(|(session, _)| self.targets.route(session).is_some());
            let is_first = !members.iter().any(|(_, it)| it.ptr_eq(&own));
            members.extend(session.map(|session| (session.to_owned(), own)));
            is_first
        };
        own_tabs::pause(&self.targets, target, for_routes([&*routes]));
        if !routes.is_empty() {
            self.keep_on_network(target, true);
            if is_first {
                drop(self.send());
            }
        }
    }

    /// What a page gets from its memory or from a service worker is no request that could be paused.
    fn keep_on_network(&self, target: &Route, is_on: bool) {
        // Turning the cache off also empties it, of the mocks too.
        target.link.fire(SetCacheDisabledParams::new(true));
        if !is_on {
            target.link.fire(SetCacheDisabledParams::new(false));
        }
        let bypasses = is_on || self.targets.is_beside_user(target);
        (target.link).fire(SetBypassServiceWorkerParams::new(bypasses));
    }

    fn send(&self) -> impl Future<Output = Result<(), CdpError>> + use<> {
        let state = self.state.lock();
        let mut patterns = state.for_policy.clone();
        // In an attached browser, routes pause requests for our own tabs alone.
        if self.targets.visit.is_none() {
            let all = Vec::from_iter(state.members.iter().filter_map(|(_, it)| it.upgrade()));
            patterns.extend(for_routes(all.iter().map(|routes| &**routes)));
        }
        self.targets.browser().run(EnableParams {
            patterns: Some(patterns),
            handle_auth_requests: Some(true),
        })
    }
}

impl Pausing for Pauses {
    fn update(&self, routes: &Routes) -> BoxFuture<'static, ()> {
        let members = self.state.lock().members.clone();
        let own = (members.iter()).filter(|(_, it)| std::ptr::eq(it.as_ptr(), routes));
        for target in own.filter_map(|(session, _)| self.targets.route(session)) {
            own_tabs::pause(&self.targets, &target, for_routes([routes]));
            self.keep_on_network(&target, !routes.is_empty());
        }
        let sending = self.send();
        // If the browser is gone, the next one gets the routes with its first tab.
        Box::pin(async { drop(timeout(ANSWER_TIMEOUT, sending).await) })
    }
}

/// A pause copies a request's body to the host, so no more is paused than might match.
fn for_routes<'a>(sessions: impl IntoIterator<Item = &'a Routes>) -> Vec<RequestPattern> {
    let entries = sessions.into_iter().flat_map(Routes::list);
    let urls = BTreeSet::from_iter(entries.map(|it| format!("*{}*", it.rule.pattern.literal())));
    urls.into_iter().map(by_url).collect()
}
