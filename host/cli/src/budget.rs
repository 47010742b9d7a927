//! A number of bytes that several holders share.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub struct Budget(Arc<Semaphore>);

/// Dropping it gives its bytes back.
pub type Share = OwnedSemaphorePermit;

impl Budget {
    pub fn new(bytes: usize) -> Self {
        Self(Arc::new(Semaphore::new(bytes)))
    }

    /// None if so many are not free.
    pub fn take(&self, bytes: usize) -> Option<Share> {
        let bytes = bytes.try_into().ok()?;
        self.0.clone().try_acquire_many_owned(bytes).ok()
    }
}
