//! One agent's browser: a context and its tabs. Each file here holds the
//! operations of one kind.

mod aim;
mod capture;
mod dialog;
mod drag;
mod eval;
mod fields;
mod find;
mod gate;
mod keyboard;
mod logs;
mod navigate;
mod pointer;
mod read;
mod recover;
mod refs;
mod remote_value;
mod report;
mod script;
mod scroll;
mod settle;
mod storage;
mod survey;
mod tabs;
mod upload;

use std::sync::Arc;

use tabwarden_policy::{Masker, Refusal};

pub(crate) use remote_value::{RemoteValue, Thrown};

use self::refs::Refs;
use crate::instance::Context;
use crate::state::Shared;
use crate::{Browsers, Error, SessionOptions, StorageState, Tree, Viewport, Warden};

pub struct Session {
    browsers: Browsers,
    shared: Arc<Shared>,
    context: Option<Context>,
    primary: bool,
    first_login: Option<Arc<StorageState>>,
    refs: Refs,
    /// The CSS of the policy's `[[elements]]`, which the page script tests.
    selectors: Vec<String>,
    /// Whether this call has used a page.
    touched: bool,
    /// This call's last whole, plain tree, with its tab.
    last_read: Option<(u32, Tree)>,
    /// The tab whose script is being awaited, so that a cancelled call can stop it.
    scripting: Option<u32>,
    /// The session cookies that are on disk in the `--profile` folder.
    kept_cookies: Vec<crate::storage_state::Cookie>,
}

impl Session {
    pub(crate) fn new(browsers: Browsers, options: SessionOptions, viewport: Viewport) -> Self {
        Self {
            browsers,
            shared: Shared::new(&options, viewport),
            context: None,
            primary: options.primary,
            selectors: options.policy.element_selectors(),
            first_login: options.storage_state,
            refs: Refs::default(),
            touched: false,
            last_read: None,
            scripting: None,
            kept_cookies: Vec::new(),
        }
    }

    /// Starts a call. End it with [`finish`](Self::finish).
    pub fn begin(&mut self, warden: Arc<dyn Warden>) {
        self.shared.lock().warden = Some(warden);
        self.touched = false;
    }

    /// The current tab's URL, by which the policy judges an operation.
    pub fn url(&self) -> String {
        let mut state = self.shared.lock();
        let Some(tab) = state.current_tab() else {
            return "about:blank".into();
        };
        let (own, opener) = (tab.policy_url(&tab.target), tab.opener);
        // A blank pop-up shows what its opener wrote into it.
        let opener = opener
            .filter(|_| own.starts_with("about:"))
            .and_then(|opener| state.tab(opener));
        opener.map_or(own, |opener| opener.policy_url(&opener.target))
    }

    /// Hides the secrets, and the passwords that were typed in this session.
    pub fn masker(&self) -> Masker {
        self.shared.lock().masker.clone()
    }

    /// Starts the browser and a tab ahead of need. A failure shows at the first operation.
    pub async fn warm_up(&mut self) {
        if self.context.is_none() && self.shared.lock().lost.is_none() {
            let _ = self.first_tab().await;
        }
    }

    pub async fn end(mut self) {
        self.close_context().await;
    }

    /// Reports a refusal that was met here, and makes it the operation's error.
    fn refuse(&self, refusal: Refusal, url: &str) -> Error {
        self.shared.warden().refused(&refusal, url, true);
        refusal.into()
    }
}
