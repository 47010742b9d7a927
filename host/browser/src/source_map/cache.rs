//! The maps that a session has loaded, each for one script of one document.

use std::collections::VecDeque;
use std::sync::Arc;

use super::load::Loaded;
use super::problem::Problem;
use super::scripts::Listings;
use crate::events::{Event, RealmKey, Subscriber};

const MAX_BYTES: usize = 64 << 20;
const MAX_ENTRIES: usize = 500;

/// None if the script has no map.
pub type Outcome = Result<Option<Arc<Loaded>>, Problem>;

/// A hot reload makes a new script and a reload a new realm, so neither finds an old map.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key {
    Script(RealmKey, String),
    /// A file that the browser did not list, by its URL.
    File(RealmKey, String),
    /// The digest of a URL and the map that a caller named for it. It lasts for one call.
    Named([u8; 32]),
}

/// Guards the cache, and lets one caller at a time use a debugger.
#[derive(Default)]
pub struct SharedCache(pub Arc<tokio::sync::Mutex<Cache>>);

#[derive(Default)]
pub struct Cache {
    pub listings: Listings,
    /// The one that was used last comes first.
    outcomes: VecDeque<(Key, Outcome)>,
}

impl Cache {
    pub fn get(&mut self, key: &Key) -> Option<Outcome> {
        let at = self.outcomes.iter().position(|(known, _)| known == key)?;
        let entry = self.outcomes.remove(at)?;
        self.outcomes.push_front(entry.clone());
        Some(entry.1)
    }

    /// The newest is kept whatever its size.
    pub fn add(&mut self, key: Key, outcome: Outcome) {
        self.outcomes.retain(|(known, _)| *known != key);
        self.outcomes.truncate(MAX_ENTRIES - 1);
        let mut bytes = size(&outcome);
        self.outcomes.retain(|(_, kept)| {
            bytes += size(kept);
            bytes <= MAX_BYTES || size(kept) == 0
        });
        self.outcomes.push_front((key, outcome));
    }
}

fn size(outcome: &Outcome) -> usize {
    match outcome {
        Ok(Some(loaded)) => loaded.map.size() + loaded.code.size(),
        _ => 0,
    }
}

impl Subscriber for SharedCache {
    /// Neither event comes while a caller has the cache.
    fn on_event(&self, event: &Event) {
        if matches!(event, Event::Closed | Event::CallEnded { .. })
            && let Ok(mut cache) = self.0.try_lock()
        {
            match event {
                Event::Closed => *cache = Cache::default(),
                _ => (cache.outcomes).retain(|(key, _)| !matches!(key, Key::Named(_))),
            }
        }
    }
}
