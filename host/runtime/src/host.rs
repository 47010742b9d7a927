//! The runtime as a front end sees it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use tabwarden_browser::{Browsers, HttpClient};
use tabwarden_policy::{Capability, Policy};
use tabwarden_system::{PluginStores, Protected};
use tokio::sync::watch;
use tokio_util::task::TaskTracker;

use crate::config::MIN_CHARS;
use crate::first_login::FirstLogin;
use crate::hooks::SessionHooks;
use crate::plugins::{Entry, Registry};
use crate::services::Services;
use crate::sessions::{Sessions, Settings};
use crate::{
    Annotations, Call, Config, Connection, Counts, Outcome, PluginInfo, Principal, StartError,
    Tool, call, schema,
};

/// Lists and runs tools. Clones are the same host.
#[derive(Clone)]
pub struct Host(Arc<Services>);

impl Host {
    /// Reads the plugins' lists of tools. It compiles nothing and starts no
    /// browser. Call it inside a tokio runtime.
    pub fn new(config: Config) -> Result<Self, StartError> {
        if config.max_chars < MIN_CHARS {
            return Err(StartError::MaxChars(MIN_CHARS));
        }
        let registry = Registry::load(&config)?;
        let first_login = FirstLogin::read(&config)?;
        let policy = config.policy.clone();
        let host = Self(Arc::new_cyclic(|services| Services {
            calls: TaskTracker::new(),
            cache_dir: config.cache_dir.clone(),
            max_chars: config.max_chars,
            sessions: sessions(config, services.clone(), registry.clone(), first_login),
            registry,
        }));
        host.check_policy(&policy)?;
        Ok(host)
    }

    /// Fails for a policy with a rule that these browsers cannot enforce.
    pub fn check_policy(&self, policy: &Arc<Policy>) -> Result<(), StartError> {
        self.browsers()
            .check_policy(&self.0.registry.watching(policy))
            .map_err(|error| StartError::Browser(error.to_string()))
    }

    pub fn tools(&self, principal: &Principal) -> Vec<Tool> {
        self.0
            .registry
            .current()
            .entries()
            .map(|entry| listed(entry, principal.policy()))
            .collect()
    }

    /// Changes whenever a reloaded plugin may have changed the list of tools.
    pub fn changes(&self) -> watch::Receiver<u64> {
        self.0.registry.changes()
    }

    /// Starts a call. It has its place in its session's queue when this
    /// returns, whenever the future is polled. Dropping the future cancels it.
    pub fn call(&self, call: Call) -> impl Future<Output = Outcome> + Send + use<> {
        call::start(self.0.clone(), call)
    }

    /// Ends a connection's default session, once its calls are done.
    pub fn disconnect(&self, principal: &Principal, connection: &Connection) {
        self.0.sessions.disconnect(principal, connection);
    }

    /// Ends a key's sessions and calls at once.
    pub fn revoke(&self, key: &str) {
        self.0.sessions.revoke(key);
    }

    /// Puts one more file or folder out of every tool's reach.
    pub fn protect(&self, path: impl Into<PathBuf>) {
        self.0.sessions.settings.protected.add(path.into());
    }

    /// Keeps the variables that hold a policy's secrets from every browser and command that starts from now on.
    pub fn hide_secrets_of(&self, policy: &Policy) {
        self.0.sessions.settings.hidden_env.add_secrets_of(policy);
    }

    /// Cancels the calls that still run, and ends every session and browser.
    pub async fn shutdown(&self) {
        self.0.sessions.shutdown().await;
        self.browsers().shutdown().await;
    }

    pub fn browsers(&self) -> &Browsers {
        &self.0.sessions.settings.browsers
    }

    pub fn plugins(&self) -> Vec<PluginInfo> {
        self.0
            .registry
            .current()
            .plugins
            .iter()
            .map(|plugin| plugin.info.clone())
            .collect()
    }

    /// Why some plugins are left out or out of date. The front end shows these at startup.
    pub fn warnings(&self) -> Vec<String> {
        self.0
            .registry
            .current()
            .problems
            .iter()
            .map(|(_, error)| error.to_string())
            .collect()
    }

    pub fn counts(&self) -> Counts {
        Counts {
            sessions: self.0.sessions.count(),
            calls: self.0.calls.len(),
            plugins: self.0.registry.current().plugins.len(),
        }
    }
}

fn sessions(
    config: Config,
    host: Weak<Services>,
    registry: Arc<Registry>,
    first_login: FirstLogin,
) -> Arc<Sessions> {
    Sessions::new(Settings {
        protected: Arc::new(protected(&config)),
        hidden_env: config.browser.hidden_env.clone(),
        registry: registry.clone(),
        new_hooks: Box::new(move |slot, principal, id| {
            Box::new(SessionHooks::new(
                host.clone(),
                registry.clone(),
                slot,
                principal,
                id,
            ))
        }),
        first_login,
        http: HttpClient::new(&config.browser, config.http_mock).into(),
        browsers: Browsers::new(config.browser),
        logins_dir: config.logins_dir,
        stores: config.stores_dir.map(PluginStores::new),
        audit: config.audit,
        max_sessions: config.max_sessions,
        idle_timeout: config.idle_timeout,
    })
}

fn listed(entry: &Entry, policy: &Policy) -> Tool {
    let (spec, requested) = (entry.spec(), entry.requested());
    let granted = policy.granted(&requested);
    Tool {
        name: spec.name.clone(),
        description: spec.description.clone(),
        input_schema: schema::listed(&spec.input_schema, policy.may_ask_force(&requested)),
        annotations: Annotations {
            read_only: granted.iter().all(Capability::only_reads),
            destructive: granted.iter().any(Capability::is_destructive),
        },
        positional: spec.positional.clone(),
        plugin: entry.plugin.name().into(),
    }
}

fn protected(config: &Config) -> Protected {
    let own = [
        &config.cache_dir,
        &config.logins_dir,
        &config.stores_dir,
        &config.storage_state,
        &config.browser.profile,
    ];
    let paths = (config.protected.iter().map(PathBuf::as_path))
        .chain(own.into_iter().flatten().map(PathBuf::as_path))
        .chain(config.plugins.iter().map(|plugin| plugin.path.as_path()))
        .chain(config.audit.iter().map(|audit| audit.path()));
    Protected::new(paths.map(Path::to_owned))
}
