//! A bounded console log, and the errors that no result has shown yet.

use std::collections::VecDeque;

use crate::{ConsoleMessage, Recent};

const KEPT: usize = 1000;
const UNREPORTED: usize = 20;

#[derive(Default)]
pub struct Console {
    log: VecDeque<ConsoleMessage>,
    dropped: u64,
    pub unreported: Vec<ConsoleMessage>,
    pub more_unreported: u64,
}

impl Console {
    pub fn add(&mut self, message: ConsoleMessage) {
        if message.level == "error" && !count_repeat(self.unreported.iter_mut(), &message) {
            if self.unreported.len() < UNREPORTED {
                self.unreported.push(message.clone());
            } else {
                self.more_unreported += 1;
            }
        }
        // A short look back counts the repeats of a loop and still keeps the order.
        if !count_repeat(self.log.iter_mut().rev().take(8), &message) {
            if self.log.len() == KEPT {
                self.dropped += self
                    .log
                    .pop_front()
                    .map_or(0, |oldest| u64::from(oldest.count));
            }
            self.log.push_back(message);
        }
    }

    pub fn recent(&self) -> Recent<ConsoleMessage> {
        Recent {
            entries: self.log.iter().cloned().collect(),
            dropped: self.dropped,
        }
    }

    pub fn clear(&mut self) {
        self.log.clear();
        self.dropped = 0;
    }
}

fn count_repeat<'a>(
    mut earlier: impl Iterator<Item = &'a mut ConsoleMessage>,
    new: &ConsoleMessage,
) -> bool {
    let same = earlier.find(|old| {
        (old.level, &old.text, &old.source, old.line)
            == (new.level, &new.text, &new.source, new.line)
    });
    same.map(|old| old.count = old.count.saturating_add(1))
        .is_some()
}
