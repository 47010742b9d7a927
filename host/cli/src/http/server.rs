//! Who may call: the keys, each with its endpoint.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anyhow::Context;
use axum::http::{HeaderMap, StatusCode, header};
use futures::future::join_all;
use parking_lot::Mutex;
use tabwarden_ledger::{Key, KeyId, Ledger};
use tabwarden_runtime::Host;
use tokio::task::spawn_blocking;

use super::{endpoint::Endpoint, guard::Guard, rejected::Rejected, sockets::Sockets};
use crate::{
    mcp::{Account, Tenant},
    meter::Meter,
    metrics::Metrics,
    session_options::SessionOptions,
    setup::Setup,
};

/// How soon a revocation reaches running calls. Each new request asks the ledger itself.
const KEY_POLL: Duration = Duration::from_millis(100);
const LEDGER_RETRY: Duration = Duration::from_millis(500);
const KEY_NEEDED: &str = "This server needs a key. Send the header `Authorization: Bearer KEY`; \
    its operator makes one with `tabwarden keys add NAME`.";

pub struct Server {
    pub host: Host,
    pub guard: Guard,
    pub metrics: Arc<Metrics>,
    pub meter: Arc<Meter>,
    pub sockets: Arc<Sockets>,
    setup: Setup,
    sessions: SessionOptions,
    max_rate: u32,
    /// Guards the keys whose policy and secrets are out of reach already.
    protected: Mutex<Vec<KeyId>>,
    /// Guards each key's endpoint. `None` is everyone, until there is a key.
    endpoints: Mutex<HashMap<Option<KeyId>, Arc<Endpoint>>>,
    draining: AtomicBool,
}

impl Server {
    /// Fails if any key's policy or folders cannot be used.
    pub fn new(
        setup: Setup,
        ledger: Ledger,
        guard: Guard,
        sessions: SessionOptions,
        max_rate: u32,
    ) -> anyhow::Result<Self> {
        let mut keys = ledger.keys()?;
        let open_to_all = keys.is_empty();
        keys.retain(|key| key.revoked.is_none());
        let host = setup.host(|config| {
            sessions.apply(config);
            // A key can be added at any time, and any variable may be one of its secrets.
            config.browser.minimal_env = true;
        })?;
        let server = Self {
            host,
            guard,
            metrics: Arc::default(),
            setup,
            sockets: Sockets::new(),
            meter: Meter::new(ledger),
            sessions,
            max_rate,
            protected: Mutex::default(),
            endpoints: Mutex::default(),
            draining: false.into(),
        };
        for key in keys.iter().map(Some).chain(open_to_all.then_some(None)) {
            server.endpoint(key)?;
        }
        Ok(server)
    }

    /// The endpoint of whoever sent these headers.
    pub async fn authenticate(
        self: &Arc<Self>,
        headers: &HeaderMap,
    ) -> Result<Arc<Endpoint>, Rejected> {
        let (server, token) = (self.clone(), bearer(headers).map(str::to_owned));
        let finding = spawn_blocking(move || server.endpoint_of(token.as_deref()));
        finding.await.map_err(unusable)?
    }

    /// It reads the ledger and perhaps a policy, so it blocks.
    fn endpoint_of(&self, token: Option<&str>) -> Result<Arc<Endpoint>, Rejected> {
        let unauthorized = |message: String| Rejected::new(StatusCode::UNAUTHORIZED, message);
        let ledger = &self.meter.ledger;
        let key = match token {
            Some(token) => ledger.find(token).map_err(unusable)?,
            None => None,
        };
        match &key {
            Some(key) if key.revoked.is_some() => return Err(unauthorized(revoked(key))),
            None if ledger.has_keys().map_err(unusable)? => {
                return Err(unauthorized(KEY_NEEDED.into()));
            }
            _ => {}
        }
        // Before any call, since a key may have been added a moment ago.
        self.protect(&ledger.keys().map_err(unusable)?);
        self.endpoint(key.as_ref()).map_err(unusable)
    }

    fn endpoint(&self, key: Option<&Key>) -> anyhow::Result<Arc<Endpoint>> {
        let id = key.map(|key| key.id);
        let mut endpoints = self.endpoints.lock();
        if let Some(endpoint) = endpoints.get(&id) {
            return Ok(endpoint.clone());
        }
        let principal = match key {
            Some(key) => {
                let holder = self
                    .setup
                    .key_holder(key, self.sessions.max_sessions_per_key as usize)?;
                self.host.hide_secrets_of(holder.policy());
                self.host
                    .check_policy(holder.policy())
                    .with_context(|| format!("The key {}", key.name))?;
                holder
            }
            None => self.setup.user(usize::MAX)?,
        };
        let account = id.map(|key| Account {
            meter: self.meter.clone(),
            key,
        });
        let tenant = Tenant::new(self.host.clone(), principal, account, self.metrics.clone());
        let endpoint = Arc::new(Endpoint::new(
            tenant,
            self.sessions.idle_timeout,
            self.max_rate,
        ));
        endpoints.insert(id, endpoint.clone());
        Ok(endpoint)
    }

    /// Puts each new key's policy out of every tool's reach, even where it lies in another key's
    /// folder, and keeps its secrets' variables from browsers and commands.
    fn protect(&self, keys: &[Key]) {
        let mut protected = self.protected.lock();
        for key in keys {
            if protected.contains(&key.id) {
                continue;
            }
            if let Some(policy) = &key.policy {
                self.host.protect(policy.clone());
            }
            // A policy that cannot be read yet is tried again, and its key cannot be used meanwhile.
            match self.setup.key_policy(key) {
                Ok(policy) => self.host.hide_secrets_of(&policy),
                Err(_) if key.revoked.is_none() => continue,
                Err(_) => {}
            }
            protected.push(key.id);
        }
    }

    /// Ends the calls and sessions of whoever loses access. It never returns.
    pub async fn watch_keys(self: &Arc<Self>) {
        loop {
            tokio::time::sleep(KEY_POLL).await;
            let server = self.clone();
            let reading = spawn_blocking(move || {
                let keys = server.meter.ledger.keys();
                keys.inspect(|keys| server.protect(keys))
            });
            // If the ledger cannot be read, requests fail and say so.
            let Ok(Ok(keys)) = reading.await else {
                continue;
            };
            for key in &keys {
                self.disconnect(None, || KEY_NEEDED.into());
                if key.revoked.is_some() {
                    self.disconnect(Some(key.id), || revoked(key));
                }
            }
        }
    }

    /// Writes what the ledger could not take earlier. It never returns.
    pub async fn watch_ledger(&self) {
        loop {
            tokio::time::sleep(LEDGER_RETRY).await;
            self.meter.catch_up().await;
        }
    }

    fn disconnect(&self, id: Option<KeyId>, reason: impl FnOnce() -> String) {
        let Some(endpoint) = self.endpoints.lock().remove(&id) else {
            return;
        };
        let reason = reason();
        endpoint.tenant.stop(&reason);
        if let Some(key) = endpoint.tenant.principal.key() {
            self.host.revoke(key);
        }
        tokio::spawn(async move { endpoint.close(&reason).await });
    }

    pub fn is_draining(&self) -> bool {
        self.draining.load(Ordering::SeqCst)
    }

    /// Refuses new calls, and waits for the running ones.
    pub async fn drain(&self) {
        self.draining.store(true, Ordering::SeqCst);
        join_all(self.all().iter().map(|endpoint| endpoint.finish())).await;
    }

    pub async fn close(&self) {
        join_all(
            self.all()
                .iter()
                .map(|endpoint| endpoint.close("The server is shutting down.")),
        )
        .await;
        tokio::join!(self.meter.close(), self.host.shutdown());
    }

    fn all(&self) -> Vec<Arc<Endpoint>> {
        self.endpoints.lock().values().cloned().collect()
    }
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers
        .get(header::AUTHORIZATION)?
        .to_str()
        .ok()?
        .split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

fn revoked(key: &Key) -> String {
    tabwarden_ledger::Error::Revoked(key.name.clone()).to_string()
}

/// The cause may quote a policy or a path, so it goes to the operator and not to the client.
fn unusable(error: impl Into<anyhow::Error>) -> Rejected {
    tracing::error!("{:#}", error.into());
    let message = "The server cannot read its ledger, or this key's policy or folders. Its log names the fix.";
    Rejected::new(StatusCode::INTERNAL_SERVER_ERROR, message)
}
