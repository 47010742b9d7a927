//! Which session each of a browser's targets belongs to.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use parking_lot::Mutex;
use tabwarden_cdp::emulation::SetScriptExecutionDisabledParams;

use super::pages::Pages;
use super::visit::Visit;
use crate::cdp::{Connection, Link};
use crate::error::Result;

/// The tab of a shared worker, which belongs to none.
pub const NO_TAB: u32 = 0;

/// Whose a target is: a tab, or a frame or a worker of one.
#[derive(Clone)]
pub struct Route {
    pub pages: Arc<Pages>,
    pub tab: u32,
    pub link: Link,
    pub target: String,
    pub kind: TargetKind,
}

#[derive(Clone, PartialEq)]
pub enum TargetKind {
    Tab,
    Frame,
    /// With the URL by which the policy judges it.
    Worker(String),
}

pub struct Targets {
    pub connection: Arc<Connection>,
    /// There if the profile's own context also has the user's tabs.
    pub visit: Option<Visit>,
    /// Guards the routes, by CDP session.
    routes: Mutex<HashMap<String, Route>>,
    /// Guards the sessions, by browser context. `None` is the profile's own.
    contexts: Mutex<HashMap<Option<String>, Arc<Pages>>>,
    /// Guards the tabs that we made in the profile's own context and are about to attach to.
    claimed: Mutex<HashSet<String>>,
    /// Guards the tabs of no session that we are about to attach to.
    helper_targets: Mutex<HashSet<String>>,
}

impl Targets {
    pub fn new(connection: Arc<Connection>, is_shared_with_user: bool) -> Arc<Self> {
        Arc::new(Self {
            connection,
            visit: is_shared_with_user.then(Visit::default),
            routes: Mutex::default(),
            contexts: Mutex::default(),
            claimed: Mutex::default(),
            helper_targets: Mutex::default(),
        })
    }

    pub fn browser(&self) -> Link {
        self.connection.link(None)
    }

    pub fn add_context(&self, context: Option<String>, pages: &Arc<Pages>) {
        pages.lock().context.clone_from(&context);
        self.contexts.lock().insert(context, Arc::clone(pages));
    }

    /// Returns whether it was still there.
    pub fn remove_context(&self, context: &Option<String>) -> bool {
        self.contexts.lock().remove(context).is_some()
    }

    /// Forgets everything. A second caller waits until each session has been through `notify`.
    pub fn clear(&self, notify: impl Fn(&Pages)) {
        for (_, pages) in self.contexts.lock().drain() {
            notify(&pages);
        }
        self.routes.lock().clear();
    }

    pub fn sessions(&self) -> Vec<Arc<Pages>> {
        self.contexts.lock().values().cloned().collect()
    }

    /// The session whose workers run in a context. Those of the user's own context are the user's.
    pub fn owner_of_context(&self, context: Option<String>) -> Option<Arc<Pages>> {
        let contexts = self.contexts.lock();
        let of_profile = || contexts.get(&None).filter(|_| self.visit.is_none());
        context
            .and_then(|context| contexts.get(&Some(context)))
            .or_else(of_profile)
            .cloned()
    }

    /// The session that a new tab belongs to. In the profile's own context,
    /// only our tabs and their pop-ups do.
    pub fn owner_of_tab(
        &self,
        context: Option<&str>,
        target: &str,
        opener: Option<&str>,
    ) -> Option<Arc<Pages>> {
        let contexts = self.contexts.lock();
        if let Some(pages) = context.and_then(|context| contexts.get(&Some(context.to_owned()))) {
            return Some(Arc::clone(pages));
        }
        let pages = contexts.get(&None)?;
        let opened_by_ours = pages
            .lock()
            .tabs
            .iter()
            .any(|tab| Some(tab.target.as_str()) == opener);
        (opened_by_ours || self.claimed.lock().remove(target)).then(|| Arc::clone(pages))
    }

    /// Attaches to a tab that we made in the profile's own context, for its session.
    pub async fn claim(&self, target: &str) -> Result<()> {
        self.claimed.lock().insert(target.to_owned());
        self.browser().attach(target).await?;
        Ok(())
    }

    /// Attaches to a tab of the host's own, whose events nobody follows.
    pub async fn attach_helper(&self, target: &str) -> Result<Link> {
        self.helper_targets.lock().insert(target.to_owned());
        let attached = self.browser().attach(target).await;
        self.helper_targets.lock().remove(target);
        Ok(attached?)
    }

    pub fn is_helper(&self, target: &str) -> bool {
        self.helper_targets.lock().contains(target)
    }

    pub fn route(&self, session: &str) -> Option<Route> {
        self.routes.lock().get(session).cloned()
    }

    pub fn has_route_to(&self, target: &str) -> bool {
        (self.routes.lock().values()).any(|route| route.target == target)
    }

    pub fn add_route(&self, session: &str, route: Route) {
        self.routes.lock().insert(session.into(), route);
    }

    pub fn remove_route(&self, session: &str) -> Option<Route> {
        self.routes.lock().remove(session)
    }

    /// Forgets the targets of a session or of one of its tabs, so that nothing more is heard of them.
    pub fn remove_routes(&self, pages: &Arc<Pages>, tab: Option<u32>) {
        let is_gone = |route: &Route| {
            Arc::ptr_eq(&route.pages, pages) && tab.is_none_or(|tab| route.tab == tab)
        };
        for (session, _) in self.routes.lock().extract_if(|_, route| is_gone(route)) {
            self.connection.abandon(&session);
        }
    }

    /// Keeps the pages of a session, or of all, from sending anything as they close. In an attached
    /// browser, that could come after the connection has ended.
    pub fn stop_scripts(&self, of: Option<&Arc<Pages>>) {
        let is_wanted = |route: &&Route| {
            self.visit.is_some()
                && route.pages.policy.judges_requests()
                && of.is_none_or(|pages| Arc::ptr_eq(&route.pages, pages))
                && !matches!(route.kind, TargetKind::Worker(_))
        };
        for route in self.routes.lock().values().filter(is_wanted) {
            route.link.fire(SetScriptExecutionDisabledParams::new(true));
        }
    }

    /// Whether a route's requests are judged, in a context whose other tabs and workers are the user's.
    pub fn is_beside_user(&self, route: &Route) -> bool {
        self.visit.is_some()
            && route.pages.policy.judges_requests()
            && route.pages.lock().context.is_none()
    }
}

impl Route {
    /// The site of one of the target's frames, or else of the target itself.
    pub fn site(&self, frame: Option<&str>) -> String {
        if let TargetKind::Worker(site) = &self.kind {
            return site.clone();
        }
        let mut state = self.pages.lock();
        let site = state.tab(self.tab).map(|tab| {
            let known = frame.filter(|frame| tab.frames.contains_key(*frame));
            tab.site_of(known.unwrap_or(&self.target))
        });
        site.unwrap_or_default()
    }

    /// Whether it is the current tab, a part of it, or a worker at the origin of one of its frames.
    pub fn works_for_current_tab(&self) -> bool {
        let state = self.pages.lock();
        state.current == Some(self.tab)
            || matches!(&self.kind, TargetKind::Worker(url) if state.current_tab_has_origin_of(url))
    }

    /// The site of one of the target's script contexts, if that is known.
    pub fn site_of_context(&self, context: i64) -> Option<String> {
        if let TargetKind::Worker(site) = &self.kind {
            return Some(site.clone());
        }
        let mut state = self.pages.lock();
        let tab = state.tab(self.tab)?;
        let frame = (tab.script_contexts).get(&(self.link.session()?.into(), context))?;
        tab.frames.contains_key(frame).then(|| tab.site_of(frame))
    }

    /// Every site in the target, for a message that does not say which frame it is from.
    pub fn sites(&self) -> Vec<String> {
        let mut sites = vec![self.site(None)];
        if let Some(tab) = self.pages.lock().tab(self.tab) {
            let own = tab
                .frames
                .iter()
                .filter(|(_, frame)| frame.link.session() == self.link.session());
            sites.extend(own.map(|(id, _)| tab.site_of(id)));
        }
        sites
    }
}
