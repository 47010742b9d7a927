//! How to get a browser, and what a session starts with.

use std::path::PathBuf;
use std::sync::Arc;

use tabwarden_policy::{Policy, Secrets};

use crate::remote::{Endpoint, Grid, attach};
use crate::wire::Proxies;
use crate::{Error, Result, StorageState, Warden};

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

/// Where browsers come from.
pub(crate) enum Source {
    Launch,
    Attach(Endpoint),
    Grid(Grid),
}

impl Options {
    pub(crate) fn source(&self) -> Result<Source> {
        let clash = |flags: &str, why: &str| {
            Err(Error::Launch(format!(
                "{flags} cannot be used together: {why}. Leave one out."
            )))
        };
        match (&self.cdp_endpoint, &self.grid) {
            (None, None) => Ok(Source::Launch),
            (Some(_), Some(_)) => clash(
                "--cdp-endpoint and --grid",
                "each says where browsers come from",
            ),
            (Some(_), _) if self.profile.is_some() => clash(
                "--cdp-endpoint and --profile",
                "an attached browser has its own profile",
            ),
            (Some(_), _) if self.proxy.is_some() => clash(
                "--cdp-endpoint and --proxy",
                "an attached browser keeps its own proxy settings",
            ),
            (_, Some(_)) if self.profile.is_some() => clash(
                "--grid and --profile",
                "the folder is not on the Grid's nodes (--storage-state carries a login there)",
            ),
            (Some(url), None) => attach::endpoint(url).map(Source::Attach),
            (None, Some(url)) => Grid::parse(url).map(Source::Grid),
        }
    }

    pub(crate) fn proxies(&self) -> Result<Proxies> {
        // The variables describe this machine's network, and not that of a remote browser.
        let applies = self.proxy.is_some() || (self.cdp_endpoint.is_none() && self.grid.is_none());
        let variable = |name: &str| std::env::var(name).ok().filter(|_| applies);
        Proxies::new(self.proxy.as_deref(), variable).map_err(Error::Launch)
    }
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
