//! A browser that is running, from its first command to its end.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use tabwarden_cdp::browser;

use super::leave;
use super::seats::Seats;
use crate::cdp::Link;
use crate::launch::{Fallback, Process, Scratch};
use crate::network::{Enforcement, Gateway, Interceptor, ListenAddr, Proxies};
use crate::notes::Line;
use crate::page::{Loss, Targets};
use crate::remote::Lease;

#[derive(Clone, Debug)]
pub struct BrowserInfo {
    /// The program's path, or the remote address.
    pub source: String,
    pub version: String,
    pub fallback: Option<Fallback>,
}

pub struct Instance {
    pub info: BrowserInfo,
    pub enforcement: Enforcement,
    pub targets: Arc<Targets>,
    pub seats: Seats,
    pub(super) kind: BrowserKind,
    pub(super) interceptor: Interceptor,
    pub(super) listen_addr: ListenAddr,
    pub(super) proxies: Arc<Proxies>,
    /// Guards the gateway of each browser context, where the enforcement has them.
    pub(super) gateways: Mutex<HashMap<Option<String>, Gateway>>,
    /// Guards the browser's folder, until it is deleted.
    pub(super) scratch: Mutex<Option<Scratch>>,
    pub(super) cleaned_up: tokio::sync::OnceCell<()>,
}

pub(super) enum BrowserKind {
    Launched {
        process: Mutex<Option<Box<Process>>>,
        profile: Option<PathBuf>,
    },
    Attached {
        /// Whether it is on this machine, and so can see our files.
        is_local: bool,
        ignores_https_errors: bool,
        /// Says which browser it is, if there were several.
        choice: Option<String>,
    },
    Leased(Box<Lease>),
}

impl Instance {
    pub fn link(&self) -> Link {
        self.targets.browser()
    }

    pub fn is_closed(&self) -> bool {
        self.targets.connection.is_closed()
    }

    pub fn is_attached(&self) -> bool {
        matches!(self.kind, BrowserKind::Attached { .. })
    }

    /// Whether any request that is answered with 401 may bring up a prompt that nobody sees. Only
    /// a request that was paused can be kept from that. The headless shell has no prompts.
    pub fn has_unseen_prompts(&self) -> bool {
        !self.is_attached() && !self.info.version.starts_with("Headless")
    }

    /// The `--profile` folder, if this browser has it open.
    pub fn profile(&self) -> Option<&Path> {
        match &self.kind {
            BrowserKind::Launched { profile, .. } => profile.as_deref(),
            _ => None,
        }
    }

    /// Tells each session, once, that the browser is gone.
    pub fn report_loss(&self) {
        let (line, advice) = match self.kind {
            BrowserKind::Launched { .. } => (
                "The browser crashed or was closed, and this session's tabs and unsaved logins went with it.",
                " Open a URL to go on in a new browser.",
            ),
            BrowserKind::Attached { .. } => (
                "The attached browser was closed or its connection was lost. This session's tabs and unsaved logins went with it.",
                " Open a URL to go on.",
            ),
            BrowserKind::Leased(_) => (
                "The browser on the Grid was lost: it crashed, or its node is gone. This session's tabs and unsaved logins went with it.",
                " Open a URL to go on.",
            ),
        };
        self.targets.clear(|pages| {
            let loss = Loss {
                line: Line::new(line),
                advice,
                successor: None,
            };
            pages.update(|state| state.lose_browser(Some(loss)));
        });
    }

    /// Ends our use of the browser. Only one that we started is closed.
    pub async fn close(&self) {
        // A closing browser lets go of the requests that it has paused.
        self.gateways.lock().clear();
        if self.is_attached() {
            leave::leave(self).await;
        }
        self.targets.clear(|_| {});
        match self.kind {
            BrowserKind::Launched { .. } => self.link().fire(browser::CloseParams {}),
            BrowserKind::Attached { .. } | BrowserKind::Leased(_) => {}
        }
        self.clean_up().await;
    }

    pub(super) async fn clean_up(&self) {
        let cleaning = async || {
            self.gateways.lock().clear();
            match &self.kind {
                BrowserKind::Launched { process, profile } => {
                    let process = process.lock().take();
                    if let Some(process) = process {
                        // Only a profile that is kept has anything to write on the way out.
                        process.reap(profile.is_some()).await;
                    }
                }
                BrowserKind::Attached { .. } => self.targets.connection.close(),
                BrowserKind::Leased(lease) => {
                    self.targets.connection.close();
                    lease.give_back().await;
                }
            }
            self.scratch.lock().take();
        };
        self.cleaned_up.get_or_init(cleaning).await;
    }
}
