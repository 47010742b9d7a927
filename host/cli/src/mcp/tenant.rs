//! One user of the server: a key, or everyone where there are no keys.

use std::sync::{Arc, OnceLock};

use tabwarden_ledger::KeyId;
use tabwarden_runtime::{Host, Principal};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::parked::Parked;
use crate::{budget::Budget, limits::MAX_QUEUED_BYTES, meter::Meter, metrics::Metrics};

pub struct Tenant {
    pub host: Host,
    pub principal: Principal,
    pub(super) account: Option<Account>,
    pub(super) metrics: Arc<Metrics>,
    pub(super) parked: Parked,
    /// The calls that have not ended.
    pub(super) calls: TaskTracker,
    /// The memory of their arguments.
    pub(super) arguments: Budget,
    pub(super) stop: CancellationToken,
    pub(super) stop_reason: OnceLock<String>,
}

impl Tenant {
    pub fn new(
        host: Host,
        principal: Principal,
        account: Option<Account>,
        metrics: Arc<Metrics>,
    ) -> Arc<Self> {
        Arc::new(Self {
            parked: Parked::new(principal.policy().limits().approval),
            host,
            principal,
            account,
            arguments: Budget::new(MAX_QUEUED_BYTES),
            metrics,
            calls: TaskTracker::new(),
            stop: CancellationToken::new(),
            stop_reason: OnceLock::new(),
        })
    }

    pub fn open_calls(&self) -> usize {
        self.calls.len()
    }

    /// Waits until no call runs, by which time each is settled in the ledger.
    pub async fn finish(&self) {
        self.calls.close();
        self.calls.wait().await;
    }

    /// Stops the running calls and refuses later ones. Each answer includes `reason`.
    pub fn stop(&self, reason: &str) {
        self.stop_reason.get_or_init(|| reason.into());
        self.stop.cancel();
    }
}

/// Where a key's calls are counted.
pub struct Account {
    pub meter: Arc<Meter>,
    pub key: KeyId,
}
