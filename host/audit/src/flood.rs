//! Keeps a page that retries in a loop from pushing everything else out of the log.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tabwarden_policy::Refusal;

use crate::call::{AuditSubject, CallAudit};

/// For one call and the time until the next.
const MAX_LISTED: u32 = 200;
const FIRST_DELAY: Duration = Duration::from_secs(1);

/// Records what a session's pages were refused. Past a limit it only counts, and writes the count.
pub struct PageRefusals {
    /// Where the counts go.
    audit: Arc<CallAudit>,
    /// Guards the counts since the last call began.
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    listed: u32,
    unlisted: u64,
    /// How many counts were written. Each waits twice as long as the one before.
    summaries: u32,
}

impl PageRefusals {
    pub fn new(audit: Arc<CallAudit>) -> Arc<Self> {
        let counts = Mutex::default();
        Arc::new(Self { audit, counts })
    }

    /// Writes a refusal to `audit`, or counts it. Call it inside a tokio runtime.
    pub fn record(self: &Arc<Self>, audit: &CallAudit, refusal: &Refusal, subject: AuditSubject) {
        let mut counts = self.counts.lock();
        if counts.listed < MAX_LISTED {
            counts.listed += 1;
            return audit.refused_again(refusal, subject);
        }
        counts.unlisted += 1;
        if counts.unlisted == 1 {
            let (refusals, delay) = (
                Arc::downgrade(self),
                FIRST_DELAY * (1 << counts.summaries.min(10)),
            );
            tokio::spawn(async move {
                tokio::time::sleep(delay).await;
                refusals
                    .upgrade()
                    .inspect(|refusals| refusals.write_count());
            });
        }
    }

    pub fn write_count(&self) {
        let mut counts = self.counts.lock();
        if let unlisted @ 1.. = std::mem::take(&mut counts.unlisted) {
            counts.summaries += 1;
            self.audit
                .refused_again(&Refusal::omitted(unlisted), AuditSubject::default());
        }
    }

    /// A call begins, and refusals are listed again.
    pub fn restart(&self) {
        self.write_count();
        *self.counts.lock() = Counts::default();
    }
}

impl Drop for PageRefusals {
    fn drop(&mut self) {
        self.write_count();
    }
}
