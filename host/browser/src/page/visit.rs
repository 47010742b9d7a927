//! What is ours in a browser that also has its user's tabs.
//!
//! A request names only the frame or the worker that sent it, and may outlive that. So this
//! remembers ids after a session has forgotten them.

use std::collections::{HashMap, HashSet, VecDeque};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::time::Instant;
use url::{Position, Url};

/// An id is kept until this many others have been used since.
const MAX_IDS: usize = 50_000;
const MAX_EXPECTED: usize = 1000;
/// How long after a page has asked for a tab its first request may come.
const EXPECTED_FOR: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Visit {
    /// Guards the ids of our tabs, frames and workers, open or closed.
    ours: Mutex<Recent>,
    /// Guards the user's tabs, with when each was first seen.
    theirs: Mutex<Recent>,
    /// Guards the addresses that our pages have asked to open in a new tab. After a click with a
    /// modifier key, the browser does not say which tab opened the new one.
    expected: Mutex<VecDeque<(String, Instant)>>,
    /// The target of each tab of ours that the browser still has, by CDP session.
    open_tabs: watch::Sender<HashMap<String, String>>,
}

/// Ids with when each was added. Those that are not added again are dropped in the end.
#[derive(Default)]
struct Recent {
    new: HashMap<String, Instant>,
    old: HashMap<String, Instant>,
}

impl Visit {
    pub fn add_ours(&self, id: &str) {
        self.ours.lock().add(id);
    }

    pub fn is_ours(&self, id: &str) -> bool {
        self.ours.lock().get(id).is_some()
    }

    pub fn add_users_tab(&self, target: &str) {
        self.theirs.lock().add(target);
    }

    pub fn expect_tab(&self, url: &str) {
        let mut expected = self.expected.lock();
        expected.truncate(MAX_EXPECTED - 1);
        expected.push_front((address(url), Instant::now()));
    }

    /// Whether a request for `url` may be the first of a tab that a page of ours has asked for.
    pub fn is_expected(&self, sender: &str, url: &str) -> bool {
        let mut expected = self.expected.lock();
        expected.retain(|(_, asked)| asked.elapsed() < EXPECTED_FOR);
        if expected.is_empty() {
            return false;
        }
        let (address, seen) = (address(url), self.theirs.lock().get(sender));
        (expected.iter())
            .any(|(it, asked)| *it == address && seen.is_none_or(|seen| seen >= *asked))
    }

    /// The tab that was asked for at `url` is there.
    pub fn arrived(&self, url: &str) {
        let (mut expected, address) = (self.expected.lock(), address(url));
        if let Some(oldest) = expected.iter().rposition(|(it, _)| *it == address) {
            expected.remove(oldest);
        }
    }

    pub fn tab_opened(&self, session: &str, target: &str) {
        self.add_ours(target);
        (self.open_tabs).send_modify(|tabs| drop(tabs.insert(session.into(), target.into())));
    }

    pub fn detached(&self, session: &str) {
        (self.open_tabs).send_if_modified(|tabs| tabs.remove(session).is_some());
    }

    pub fn open_tabs(&self) -> HashSet<String> {
        self.open_tabs.borrow().values().cloned().collect()
    }

    pub async fn tabs_closed(&self) {
        let _ = self.open_tabs.subscribe().wait_for(HashMap::is_empty).await;
    }
}

impl Recent {
    fn add(&mut self, id: &str) {
        if self.new.len() >= MAX_IDS {
            self.old = std::mem::take(&mut self.new);
        }
        self.new.entry(id.into()).or_insert_with(Instant::now);
    }

    fn get(&self, id: &str) -> Option<Instant> {
        self.old.get(id).or(self.new.get(id)).copied()
    }
}

/// Without the scheme, since the browser may try `https` first.
fn address(url: &str) -> String {
    Url::parse(url).map_or_else(
        |_| url.into(),
        |url| url[Position::BeforeHost..Position::AfterQuery].into(),
    )
}
