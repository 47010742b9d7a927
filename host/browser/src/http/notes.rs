//! The lines about the host's own requests. A result has them even if its call used no browser.

use parking_lot::Mutex;

use crate::events::{Event, Subscriber};
use crate::notes::{Line, Notes, Rank};

/// Guards the lines since the last result.
#[derive(Default)]
pub struct HttpNotes(Mutex<Notes>);

impl HttpNotes {
    pub fn add(&self, rank: Rank, words: String) {
        self.0.lock().add(rank, Line::new(words));
    }

    pub(crate) fn peek(&self) -> Notes {
        self.0.lock().clone()
    }

    pub(crate) fn take(&self) -> Notes {
        std::mem::take(&mut self.0.lock())
    }
}

impl Subscriber for HttpNotes {
    fn on_event(&self, _: &Event) {}
}
