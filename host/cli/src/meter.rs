//! Charging and refunding for a server. The ledger is written away from the async threads, and a
//! call waits only briefly for another process's lock on it.

use std::{mem, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tabwarden_ledger::{Charge, Error, KeyId, Ledger};
use tokio::time::Instant;

/// How long a call waits for a ledger that another process has locked.
pub const LOCK_TIMEOUT: Duration = Duration::from_secs(3);

pub struct Meter {
    pub ledger: Ledger,
    /// Guards the refunds that could not be written yet. Writers queue for it, so that a locked
    /// ledger occupies one thread.
    owed: Arc<tokio::sync::Mutex<Vec<Charge>>>,
    /// Guards how the last write went.
    health: Mutex<Health>,
}

#[derive(Clone, Copy, PartialEq)]
enum Health {
    Writable,
    Locked,
    Failing,
}

impl Meter {
    pub fn new(ledger: Ledger) -> Arc<Self> {
        Arc::new(Self {
            ledger,
            owed: Arc::default(),
            health: Mutex::new(Health::Writable),
        })
    }

    /// Whether the last write failed for another cause than a lock, such as a full disk.
    pub fn is_failing(&self) -> bool {
        *self.health.lock() == Health::Failing
    }

    pub async fn charge(self: &Arc<Self>, key: KeyId, deadline: Instant) -> Result<Charge, Error> {
        self.write(deadline, move |ledger, _, wait| ledger.charge(key, wait))
            .await
    }

    /// A refund that cannot be written now is kept for [`catch_up`](Self::catch_up).
    pub async fn refund(self: &Arc<Self>, charge: Charge) {
        let refunding = self.write(Instant::now() + LOCK_TIMEOUT, |ledger, owed, wait| {
            owed.push(charge);
            ledger.refund(owed, wait)
        });
        _ = refunding.await;
    }

    /// Writes the refunds that are owed, and finds out whether a failing ledger works again.
    pub async fn catch_up(self: &Arc<Self>) {
        let owes = self.owed.try_lock().is_ok_and(|owed| !owed.is_empty());
        if owes || self.is_failing() {
            let writing = self.write(Instant::now(), |ledger, owed, wait| match owed.is_empty() {
                true => ledger.check_writable(),
                false => ledger.refund(owed, wait),
            });
            _ = writing.await;
        }
    }

    /// A last try as the server stops.
    pub async fn close(self: &Arc<Self>) {
        self.catch_up().await;
        if let lost @ 1.. = self.owed.lock().await.len() {
            tracing::error!(
                "{lost} refunds could not be written to the ledger. `tabwarden keys credit` can make up for them."
            );
        }
    }

    async fn write<T: Send + 'static>(
        self: &Arc<Self>,
        deadline: Instant,
        change: impl FnOnce(&Ledger, &mut Vec<Charge>, Duration) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let (meter, mut owed) = (self.clone(), self.owed.clone().lock_owned().await);
        let writing = tokio::task::spawn_blocking(move || {
            let wait = deadline.saturating_duration_since(Instant::now());
            let result = change(&meter.ledger, &mut owed, wait);
            meter.note(result.as_ref().err());
            result
        });
        (writing.await).unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
    }

    /// Logs each outage once, and its end.
    fn note(&self, error: Option<&Error>) {
        let health = match error {
            None => Health::Writable,
            Some(Error::Locked) => Health::Locked,
            Some(Error::Storage(_)) => Health::Failing,
            Some(_) => return,
        };
        if mem::replace(&mut *self.health.lock(), health) != health {
            match error {
                Some(error) => tracing::error!("Calls with a key are turned away. {error}"),
                None => tracing::warn!("The ledger can be written again."),
            }
        }
    }
}
