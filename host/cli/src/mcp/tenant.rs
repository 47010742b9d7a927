//! One user of the server: a key, or everyone where there are no keys.

use std::sync::{Arc, OnceLock};

use tabwarden_ledger::{Charge, KeyId, Ledger};
use tabwarden_runtime::{Host, Principal};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::parked::Parked;
use crate::metrics::Metrics;

pub struct Tenant {
    pub host: Host,
    pub principal: Principal,
    pub(super) meter: Option<Meter>,
    pub(super) metrics: Arc<Metrics>,
    pub(super) parked: Parked,
    /// The calls that have not ended.
    pub(super) calls: TaskTracker,
    pub(super) stop: CancellationToken,
    pub(super) stop_reason: OnceLock<String>,
}

impl Tenant {
    pub fn new(
        host: Host,
        principal: Principal,
        meter: Option<Meter>,
        metrics: Arc<Metrics>,
    ) -> Arc<Self> {
        Arc::new(Self {
            parked: Parked::new(principal.policy().limits().approval),
            host,
            principal,
            meter,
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
pub struct Meter {
    pub ledger: Arc<Ledger>,
    pub key: KeyId,
}

impl Meter {
    pub(super) fn charge(&self) -> Result<Charge, tabwarden_ledger::Error> {
        self.ledger.charge(self.key)
    }

    pub(super) fn refund(&self, charge: Charge) {
        if let Err(error) = self.ledger.refund(charge) {
            tracing::error!("A refund was not recorded. {error}");
        }
    }
}
