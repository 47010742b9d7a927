//! Has a session's writes judged one at a time, so that a flood starts one instance, and a guard
//! that keeps a total in its store misses nothing.

use std::time::Duration;

use tokio::sync::{Mutex, MutexGuard, Semaphore, SemaphorePermit};

/// Of the pages' own writes, and again of the others.
const MAX_WAITING: usize = 200;

pub(super) struct WriteQueue {
    prompted: Semaphore,
    unprompted: Semaphore,
    /// Held by the first of the pages' own writes, so that an action's waits behind one at most.
    unprompted_turn: Mutex<()>,
    /// Held while a write is judged.
    turn: Mutex<()>,
}

/// A write's place among those that wait.
pub(super) struct Place<'a> {
    queue: &'a WriteQueue,
    is_unprompted: bool,
    _counted: SemaphorePermit<'a>,
}

pub(super) struct Turn<'a> {
    _among_all: MutexGuard<'a, ()>,
    _among_unprompted: Option<MutexGuard<'a, ()>>,
}

impl Default for WriteQueue {
    fn default() -> Self {
        Self {
            prompted: Semaphore::new(MAX_WAITING),
            unprompted: Semaphore::new(MAX_WAITING),
            unprompted_turn: Mutex::default(),
            turn: Mutex::default(),
        }
    }
}

impl WriteQueue {
    /// None if it is full.
    pub fn enter(&self, is_unprompted: bool) -> Option<Place<'_>> {
        let places = match is_unprompted {
            true => &self.unprompted,
            false => &self.prompted,
        };
        Some(Place {
            queue: self,
            is_unprompted,
            _counted: places.try_acquire().ok()?,
        })
    }
}

impl Place<'_> {
    /// None if its turn has not come within `timeout`.
    pub async fn turn(&self, timeout: Duration) -> Option<Turn<'_>> {
        let waiting = async {
            let among_unprompted = match self.is_unprompted {
                true => Some(self.queue.unprompted_turn.lock().await),
                false => None,
            };
            Turn {
                _among_all: self.queue.turn.lock().await,
                _among_unprompted: among_unprompted,
            }
        };
        tokio::time::timeout(timeout, waiting).await.ok()
    }
}
