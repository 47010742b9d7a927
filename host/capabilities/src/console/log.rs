//! A bounded console log, and the errors that no result has shown yet.

use std::collections::{HashSet, VecDeque};

use parking_lot::Mutex;
use tabwarden_access::{ConsoleMessage, Event, Subscriber};

const MAX_KEPT: usize = 1000;
const MAX_UNREPORTED: usize = 20;
/// A short look back counts the repeats of a loop and still keeps the order.
pub const REPEAT_REACH: usize = 8;

/// Guards the log and the unreported errors.
#[derive(Default)]
pub struct ConsoleLog(Mutex<Log>);

#[derive(Default)]
struct Log {
    entries: VecDeque<Entry>,
    dropped: u64,
    unreported: Unreported,
    /// Whether the running call's result may list errors or warnings by itself.
    is_listed: bool,
    /// The tabs in which a page has reported an element that may be an error overlay.
    overlay_tabs: HashSet<u32>,
}

#[derive(Clone)]
pub struct Entry {
    pub message: ConsoleMessage,
    pub count: u32,
}

#[derive(Clone, Default)]
pub struct Unreported {
    pub listed: Vec<Entry>,
    /// Those that did not fit: one for each site, which counts all of that site's.
    pub overflow: Vec<Entry>,
}

impl Subscriber for ConsoleLog {
    fn on_event(&self, event: &Event) {
        match event {
            Event::Console(message) => self.0.lock().add(message),
            Event::PageMessage { tab, kind, .. } if kind == "overlay" => {
                self.set_overlay(*tab, true);
            }
            Event::CallEnded { tabs } => self.0.lock().overlay_tabs.retain(|it| tabs.contains(it)),
            Event::Closed => *self.0.lock() = Log::default(),
            _ => {}
        }
    }
}

impl ConsoleLog {
    /// Oldest first, with how many older ones no longer fit.
    pub fn recent(&self) -> (Vec<Entry>, u64) {
        let log = self.0.lock();
        (log.entries.iter().cloned().collect(), log.dropped)
    }

    pub fn unreported(&self, take: bool) -> Unreported {
        let unreported = &mut self.0.lock().unreported;
        if take {
            std::mem::take(unreported)
        } else {
            unreported.clone()
        }
    }

    /// Notes that the running call has read errors or warnings, so that it does not end with "clean".
    pub fn mark_listed(&self) {
        self.0.lock().is_listed = true;
    }

    pub fn is_listed(&self, take: bool) -> bool {
        let is_listed = &mut self.0.lock().is_listed;
        let was_listed = *is_listed;
        *is_listed &= !take;
        was_listed
    }

    pub fn may_have_overlay(&self, tab: u32) -> bool {
        self.0.lock().overlay_tabs.contains(&tab)
    }

    pub fn set_overlay(&self, tab: u32, may_have: bool) {
        let tabs = &mut self.0.lock().overlay_tabs;
        match may_have {
            true => tabs.insert(tab),
            false => tabs.remove(&tab),
        };
    }

    pub fn clear(&self) {
        let mut log = self.0.lock();
        log.entries.clear();
        log.dropped = 0;
    }
}

impl Log {
    fn add(&mut self, message: &ConsoleMessage) {
        let entry = || Entry {
            message: message.clone(),
            count: 1,
        };
        let is_same = |old: &ConsoleMessage| old == message;
        let is_same_site = |old: &ConsoleMessage| old.text.has_sites_of(&message.text);
        let Unreported { listed, overflow } = &mut self.unreported;
        if message.level == "error" && !count_repeat(listed.iter_mut(), is_same) {
            // The limit is for each site, so that a withheld one cannot crowd out the rest.
            let of_site = listed
                .iter()
                .filter(|old| is_same_site(&old.message))
                .count();
            if of_site < MAX_UNREPORTED && listed.len() < MAX_KEPT {
                listed.push(entry());
            } else if !count_repeat(overflow.iter_mut(), is_same_site) && overflow.len() < MAX_KEPT
            {
                overflow.push(entry());
            }
        }
        if !count_repeat(self.entries.iter_mut().rev().take(REPEAT_REACH), is_same) {
            if self.entries.len() == MAX_KEPT {
                self.dropped += self
                    .entries
                    .pop_front()
                    .map_or(0, |oldest| u64::from(oldest.count));
            }
            self.entries.push_back(entry());
        }
    }
}

fn count_repeat<'a>(
    mut earlier: impl Iterator<Item = &'a mut Entry>,
    is_same: impl Fn(&ConsoleMessage) -> bool,
) -> bool {
    let same = earlier.find(|old| is_same(&old.message));
    same.map(|old| old.count = old.count.saturating_add(1))
        .is_some()
}
