//! Counts the sessions in a browser, so that they can be spread and an idle browser given back.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::Instance;

#[derive(Default)]
pub struct Seats {
    taken: usize,
    last_left: Option<Instant>,
    retired: bool,
}

/// A session's place in a browser, held from before its context is made.
pub struct Seat(Arc<Instance>);

impl Seat {
    pub fn instance(&self) -> &Arc<Instance> {
        &self.0
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let mut seats = self.0.seats.lock();
        seats.taken -= 1;
        seats.last_left = Some(Instant::now());
    }
}

impl Instance {
    /// Gives nothing if the browser is on its way out.
    pub fn seat(self: &Arc<Self>) -> Option<Seat> {
        let mut seats = self.seats.lock();
        if seats.retired {
            return None;
        }
        seats.taken += 1;
        Some(Seat(Arc::clone(self)))
    }

    pub fn is_retired(&self) -> bool {
        self.seats.lock().retired
    }

    pub fn load(&self) -> usize {
        self.seats.lock().taken
    }

    /// Takes no more sessions if it has had none for this long, and gives whether that is so.
    pub(super) fn retire_after(&self, idle: Duration) -> bool {
        let mut seats = self.seats.lock();
        seats.retired =
            seats.taken == 0 && seats.last_left.get_or_insert_with(Instant::now).elapsed() >= idle;
        seats.retired
    }
}
