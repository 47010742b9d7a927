//! How to get a browser, and what a session starts with.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use tabwarden_policy::Policy;

use crate::events::Subscriber;
use crate::hooks::PolicyHooks;
use crate::routes::MockNetwork;
use crate::storage_state::StorageState;
use crate::view::SharedMasker;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub chrome: Option<PathBuf>,
    pub headed: bool,
    /// A profile that outlives the server, for the primary session. With `attach`, the user data
    /// folder of the browser to attach to.
    pub profile: Option<PathBuf>,
    pub cdp_endpoint: Option<String>,
    /// Whether to use the user's running browser, found by its `DevToolsActivePort` file.
    pub attach: bool,
    pub grid: Option<String>,
    pub proxy: Option<String>,
    pub ignore_https_errors: bool,
    pub viewport: Viewport,
    pub hidden_env: HiddenEnv,
    /// Whether any variable may become a secret later, as when a key is added. A running browser
    /// cannot be made to forget one, so it then inherits only those that it needs.
    pub minimal_env: bool,
    /// Whether a person works the browser, and so can answer its prompts.
    pub for_person: bool,
    /// What answers the pages' requests in a test.
    pub mock_network: Option<Arc<dyn MockNetwork>>,
}

/// The variables that hold secrets, which no browser or command inherits. Clones share the list.
#[derive(Clone, Debug, Default)]
pub struct HiddenEnv(Arc<Mutex<BTreeSet<String>>>);

impl HiddenEnv {
    pub fn add_secrets_of(&self, policy: &Policy) {
        let names = policy.secret_variables().into_iter().map(String::from);
        self.0.lock().extend(names);
    }

    pub fn names(&self) -> Vec<String> {
        self.0.lock().iter().cloned().collect()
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
    pub masker: SharedMasker,
    /// Judges what pages do between calls, when nothing is forced.
    pub idle_hooks: Arc<dyn PolicyHooks>,
    /// The function that installs the page script in a frame's isolated world.
    pub page_script: &'static str,
    /// Those that must not miss an event. Any other is made on first use.
    pub subscribers: Vec<Arc<dyn Subscriber>>,
    /// A login to start with, also after the session is closed or lost.
    pub storage_state: Option<Arc<StorageState>>,
    /// Whether this is the local user's default session, which alone gets the
    /// logins of `--profile` or of an attached browser.
    pub primary: bool,
}

/// A file or a folder to give to a page.
pub struct Upload {
    pub name: String,
    pub files: Vec<UploadFile>,
}

pub struct UploadFile {
    /// The upload's name, or a path under that with `/` between its parts.
    pub path: String,
    /// Opens it through the tools' folders.
    pub open: Box<dyn Fn() -> std::io::Result<std::fs::File> + Send + Sync>,
}
