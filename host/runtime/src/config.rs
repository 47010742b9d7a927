//! What a [`Host`](crate::Host) is built from.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tabwarden_audit::AuditLog;
use tabwarden_browser::HttpMock;
use tabwarden_policy::{Policy, Scope};

use crate::component::HookEvent;

/// The least `max_chars` that holds a refusal and the closing lines.
pub(crate) const MIN_CHARS: usize = 500;

pub struct Config {
    pub browser: tabwarden_browser::Options,
    /// The server's own policy. It says which plugin may take another's tool name.
    pub policy: Arc<Policy>,
    /// The plugins beyond the bundled ones.
    pub plugins: Vec<PluginFile>,
    /// Where compiled components are kept. Without it, each start compiles them.
    pub cache_dir: Option<PathBuf>,
    /// Where saved logins are kept.
    pub logins_dir: Option<PathBuf>,
    /// Where the plugins' stores are kept. Without it, each use of a store fails.
    pub stores_dir: Option<PathBuf>,
    /// Files and folders that no tool may reach, even inside its own folders.
    /// The host adds those that this configuration names.
    pub protected: Vec<PathBuf>,
    pub audit: Option<AuditLog>,
    /// If set, the only tools that are listed and can be called.
    pub tools: Option<Vec<String>>,
    /// The most characters in one result.
    pub max_chars: usize,
    /// A login in Playwright's `storageState` format, with which every session starts.
    pub storage_state: Option<PathBuf>,
    /// The name of a saved login of the local user, with which that user's sessions start.
    pub login: Option<String>,
    /// The most sessions, over all principals.
    pub max_sessions: usize,
    /// How long a session that expires may go without a call.
    pub idle_timeout: Duration,
    /// Answers plugins' own requests, after every check and in place of the network.
    pub http_mock: Option<HttpMock>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            browser: Default::default(),
            policy: Arc::default(),
            plugins: Vec::new(),
            cache_dir: None,
            logins_dir: None,
            stores_dir: None,
            protected: Vec::new(),
            audit: None,
            tools: None,
            max_chars: 20_000,
            storage_state: None,
            login: None,
            max_sessions: 200,
            idle_timeout: Duration::from_secs(30 * 60),
            http_mock: None,
        }
    }
}

/// A third-party plugin.
#[derive(Debug, Clone)]
pub struct PluginFile {
    /// Its name in the policy. It never comes from inside the file.
    pub name: String,
    pub path: PathBuf,
    /// With a digest, a file that differs is left out with a warning. Without
    /// one, a bad file stops startup and a rebuilt one is reloaded.
    pub digest: Option<String>,
    /// What a person has accepted of what it asks for.
    pub accepted: Option<Scope>,
    /// The events of its hooks when it was installed, for when it does not load.
    pub hooks: Vec<HookEvent>,
}
