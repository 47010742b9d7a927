//! How to get a browser, and what a session starts with.

use std::path::PathBuf;
use std::sync::Arc;

use tabwarden_policy::{Policy, Secrets};

use crate::{StorageState, Warden};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub chrome: Option<PathBuf>,
    pub headed: bool,
    /// A profile that outlives the server, for the primary session.
    pub profile: Option<PathBuf>,
    pub cdp_endpoint: Option<String>,
    pub grid: Option<String>,
    pub proxy: Option<String>,
    pub ignore_https_errors: bool,
    pub viewport: Viewport,
    /// Variables that hold secrets, which the browser does not inherit.
    pub hidden_env: Vec<String>,
}

/// CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            width: 1280,
            height: 720,
        }
    }
}

pub struct SessionOptions {
    pub policy: Arc<Policy>,
    pub secrets: Arc<Secrets>,
    /// Judges what pages do between calls, when nothing is forced.
    pub idle_warden: Arc<dyn Warden>,
    /// A login to start with, also after the session is closed or lost.
    pub storage_state: Option<Arc<StorageState>>,
    /// Whether this is the local user's default session, which alone gets the
    /// logins of `--profile` or of an attached browser.
    pub primary: bool,
}
