//! One running browser, and the context that each session has in it.

mod context;
mod files;
mod seats;
mod start;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use chromiumoxide_cdp::cdp::browser_protocol::{browser, target};
use parking_lot::Mutex;

pub use context::Context;
pub use seats::Seat;
pub use start::Plan;

use self::seats::Seats;
use crate::cdp::{Connection, Link};
use crate::events::Route;
use crate::launch::{Process, Scratch};
use crate::remote::{self, Lease};
use crate::state::Shared;
use crate::wire::{Door, Gateway, Guard, Proxies};
use crate::{BrowserInfo, Result};

pub struct Instance {
    pub connection: Arc<Connection>,
    pub info: BrowserInfo,
    pub guard: Guard,
    /// By CDP session.
    pub routes: Mutex<HashMap<String, Route>>,
    /// By browser context. `None` is the profile's own.
    contexts: Mutex<HashMap<Option<String>, Arc<Shared>>>,
    /// By browser context too, where the guard asks for them.
    gateways: Mutex<HashMap<Option<String>, Gateway>>,
    /// Tabs that we made in the profile's own context and are about to attach to.
    claimed: Mutex<HashSet<String>>,
    /// Tabs of no session that we are about to attach to.
    errands: Mutex<HashSet<String>>,
    seats: Mutex<Seats>,
    kind: Kind,
    door: Door,
    pub proxies: Arc<Proxies>,
    scratch: Mutex<Option<Scratch>>,
    cleaned_up: tokio::sync::OnceCell<()>,
}

enum Kind {
    Launched {
        process: Mutex<Option<Box<Process>>>,
        profile: Option<PathBuf>,
    },
    Attached {
        /// Whether it is on this machine, and so can see our files.
        is_local: bool,
        ignores_https_errors: bool,
    },
    Leased(Box<Lease>),
}

impl Instance {
    pub fn root(&self) -> Link {
        self.connection.link(None)
    }

    pub fn is_attached(&self) -> bool {
        matches!(self.kind, Kind::Attached { .. })
    }

    /// Whether each tab must be told, because no flag could be given at the start.
    pub fn tabs_ignore_https_errors(&self) -> bool {
        matches!(
            self.kind,
            Kind::Attached {
                ignores_https_errors: true,
                ..
            }
        )
    }

    /// The `--profile` folder, if this browser has it open.
    pub fn profile(&self) -> Option<&std::path::Path> {
        match &self.kind {
            Kind::Launched { profile, .. } => profile.as_deref(),
            _ => None,
        }
    }

    /// Tells each session, once, that the browser is gone.
    pub fn report_loss(&self) {
        let what = match self.kind {
            Kind::Launched { .. } => None,
            Kind::Attached { .. } => {
                Some("The attached browser was closed or its connection was lost")
            }
            Kind::Leased(_) => {
                Some("The browser on the Grid was lost: it crashed, or its node is gone")
            }
        };
        let mut contexts = self.contexts.lock();
        for (_, shared) in contexts.drain() {
            shared.update(|state| {
                state.lose_browser();
                if let Some(what) = what {
                    state.lost = Some(format!(
                        "{what}. This session's tabs and unsaved logins went with it. Open a URL to go on."
                    ));
                }
            });
        }
        self.routes.lock().clear();
    }

    /// Ends our use of the browser. Only one that we started is closed.
    pub async fn close(&self) {
        // A closing browser lets go of the requests that it has paused.
        self.gateways.lock().clear();
        let contexts = std::mem::take(&mut *self.contexts.lock());
        match self.kind {
            Kind::Launched { .. } => self.root().fire(browser::CloseParams {}),
            Kind::Attached { .. } => {
                let ours = contexts
                    .get(&None)
                    .map(|shared| std::mem::take(&mut shared.lock().tabs));
                for tab in ours.unwrap_or_default() {
                    self.root().fire(target::CloseTargetParams::new(tab.target));
                }
                // The answer shows that every earlier command has arrived.
                remote::is_answering(&self.connection).await;
            }
            Kind::Leased(_) => {}
        }
        self.clean_up().await;
    }

    async fn clean_up(&self) {
        let cleaning = async || {
            self.gateways.lock().clear();
            match &self.kind {
                Kind::Launched { process, profile } => {
                    let process = process.lock().take();
                    if let Some(process) = process {
                        // Only a profile that is kept has anything to write on the way out.
                        process.reap(profile.is_some()).await;
                    }
                }
                Kind::Attached { .. } => self.connection.close(),
                Kind::Leased(lease) => {
                    self.connection.close();
                    lease.give_back().await;
                }
            }
            self.scratch.lock().take();
        };
        self.cleaned_up.get_or_init(cleaning).await;
    }

    /// Attaches to a tab of the host's own, whose events nobody follows.
    pub async fn attach_quietly(&self, tab: &str) -> Result<Link> {
        self.errands.lock().insert(tab.to_owned());
        let attaching = self.root().call(target::AttachToTargetParams {
            target_id: tab.to_owned().into(),
            flatten: Some(true),
        });
        let attached = attaching.await;
        self.errands.lock().remove(tab);
        Ok(self.connection.link(Some(attached?.session_id.as_ref())))
    }

    pub fn is_errand(&self, tab: &str) -> bool {
        self.errands.lock().contains(tab)
    }

    /// The session whose workers run in a context. Those of an attached
    /// browser's own context are the user's.
    pub fn owner_of_context(&self, context: Option<String>) -> Option<Arc<Shared>> {
        let contexts = self.contexts.lock();
        let of_profile = || contexts.get(&None).filter(|_| !self.is_attached());
        contexts
            .get(&context)
            .filter(|_| context.is_some())
            .or_else(of_profile)
            .cloned()
    }

    pub fn sessions(&self) -> Vec<Arc<Shared>> {
        self.contexts.lock().values().cloned().collect()
    }

    /// The session that a new tab belongs to. In the profile's own context,
    /// only our tabs and their pop-ups do.
    pub fn owner_of(
        &self,
        context: Option<&str>,
        target: &str,
        opener: Option<&str>,
    ) -> Option<Arc<Shared>> {
        let contexts = self.contexts.lock();
        if let Some(shared) = context.and_then(|context| contexts.get(&Some(context.to_owned()))) {
            return Some(Arc::clone(shared));
        }
        let shared = contexts.get(&None)?;
        let opened_by_ours = shared
            .lock()
            .tabs
            .iter()
            .any(|tab| Some(tab.target.as_str()) == opener);
        (opened_by_ours || self.claimed.lock().remove(target)).then(|| Arc::clone(shared))
    }

    pub fn owner_of_frame(&self, frame: &str) -> Option<Arc<Shared>> {
        self.sessions().into_iter().find(|shared| {
            shared
                .lock()
                .tabs
                .iter()
                .any(|tab| tab.frames.contains_key(frame))
        })
    }

    /// Forgets a tab's targets, so that nothing more is heard of it.
    pub fn drop_routes_of(&self, shared: &Arc<Shared>, tab: u32) {
        self.drop_routes(|route| Arc::ptr_eq(&route.shared, shared) && route.tab == tab);
    }

    /// Forgets targets that went away with their parent, which says nothing of them.
    pub fn drop_routes(&self, gone: impl Fn(&Route) -> bool) {
        for (session, _) in self.routes.lock().extract_if(|_, route| gone(route)) {
            self.connection.abandon(&session);
        }
    }
}
