//! Counts the sessions in a browser, so that they can be spread and an idle browser given back.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

#[derive(Default)]
pub struct Seats(Mutex<Count>);

#[derive(Default)]
struct Count {
    taken: usize,
    last_left: Option<Instant>,
    retired: bool,
}

impl Seats {
    /// Returns false if the browser is on its way out.
    pub fn take(&self) -> bool {
        let mut count = self.0.lock();
        count.taken += usize::from(!count.retired);
        !count.retired
    }

    pub fn leave(&self) {
        let mut count = self.0.lock();
        count.taken -= 1;
        count.last_left = Some(Instant::now());
    }

    pub fn taken(&self) -> usize {
        self.0.lock().taken
    }

    pub fn is_retired(&self) -> bool {
        self.0.lock().retired
    }

    /// Takes no more sessions if there has been none for this long, and returns whether that is so.
    pub fn retire_after(&self, idle: Duration) -> bool {
        let mut count = self.0.lock();
        count.retired =
            count.taken == 0 && count.last_left.get_or_insert_with(Instant::now).elapsed() >= idle;
        count.retired
    }
}
