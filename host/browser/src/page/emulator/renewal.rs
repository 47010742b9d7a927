//! Sets the locale and the time zone again, after a target has left its process.
//!
//! That target takes them from the ones that stay, and no event says when it has done so.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

const PAUSES_MS: [u64; 6] = [10, 30, 100, 300, 1000, 3000];

type Resend = Box<dyn Fn() + Send>;

/// Dropping it ends the repeats. The lock guards each one, so that none follows newer settings.
pub struct Renewal(Arc<Mutex<Option<Resend>>>);

impl Renewal {
    /// Calls `resend` now, and a few more times.
    pub fn start(resend: impl Fn() + Send + 'static) -> Self {
        resend();
        let renewal = Self(Arc::new(Mutex::new(Some(Box::new(resend)))));
        let shared = Arc::clone(&renewal.0);
        tokio::spawn(async move {
            for pause in PAUSES_MS {
                tokio::time::sleep(Duration::from_millis(pause)).await;
                match &*shared.lock() {
                    Some(resend) => resend(),
                    None => return,
                }
            }
        });
        renewal
    }
}

impl Drop for Renewal {
    fn drop(&mut self) {
        *self.0.lock() = None;
    }
}
