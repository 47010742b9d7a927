//! The routes of one session.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Weak};

use futures::future::BoxFuture;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::rule::{Invalid, MAX_ROUTES, Rule};
use crate::events::{Event, Subscriber};
use crate::hooks::OutgoingRequest;
use crate::notes::{Line, Note, Rank};

/// What the browser does with the answer to a request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Usage {
    Document,
    /// A worker too, and whatever is not known to be something else.
    Script,
    Stylesheet,
    Data,
}

/// Holds a route to the rights with which it was added.
pub trait Guard: Send + Sync {
    /// Whether the route may apply to a request that it matches. It records nothing.
    fn check(&self, route: &Entry, request: &OutgoingRequest, usage: Usage)
    -> Result<(), Declined>;

    /// Runs before the page learns anything of it.
    fn applied(&self, route: &Entry, request: &OutgoingRequest, usage: Usage);

    /// Whether a result may have a line about the request's failure.
    fn shows_failure(&self, request: &OutgoingRequest) -> bool;
}

pub enum Declined {
    /// Not even the match may be told.
    Withheld,
    /// With a clause and a sentence on what to do.
    Because(String),
}

/// The browser in which a session's requests have to be paused.
pub(crate) trait Pausing: Send + Sync {
    /// Sends its commands at once. The future completes when they hold.
    fn update(&self, routes: &Routes) -> BoxFuture<'static, ()>;
}

pub struct Entry {
    pub id: u32,
    pub rule: Rule,
    pub(crate) guard: Box<dyn Guard>,
    /// How many requests it has applied to.
    pub(crate) hits: AtomicU32,
    /// How many it has matched and was not allowed to touch.
    pub(crate) skipped: AtomicU32,
    /// Ends the delays that are under way.
    pub(crate) removed: CancellationToken,
}

/// Guards the table. It is never held while other code runs.
#[derive(Default)]
pub struct Routes(Mutex<Table>);

#[derive(Default)]
struct Table {
    /// Newest first.
    entries: Vec<Arc<Entry>>,
    last_id: u32,
    browser: Option<Weak<dyn Pausing>>,
    /// For the running call's result.
    explanation: Option<Line>,
}

impl Routes {
    /// Newest first.
    pub fn list(&self) -> Vec<Arc<Entry>> {
        self.0.lock().entries.clone()
    }

    pub fn is_empty(&self) -> bool {
        self.0.lock().entries.is_empty()
    }

    /// The id for a new route.
    pub fn next_id(&self) -> Result<u32, Invalid> {
        let table = self.0.lock();
        (table.entries.len() < MAX_ROUTES)
            .then_some(table.last_id + 1)
            .ok_or(Invalid::TooMany)
    }

    pub async fn add(&self, id: u32, rule: Rule, guard: Box<dyn Guard>) -> Arc<Entry> {
        let entry = Arc::new(Entry {
            id,
            rule,
            guard,
            hits: 0.into(),
            skipped: 0.into(),
            removed: CancellationToken::new(),
        });
        {
            let mut table = self.0.lock();
            table.last_id = id;
            table.entries.insert(0, Arc::clone(&entry));
        }
        self.tell_browser().await;
        entry
    }

    /// Removes them at once. The future completes when the browser has been told.
    pub fn remove(&self, ids: &[u32]) -> BoxFuture<'static, ()> {
        for entry in (self.0.lock().entries).extract_if(.., |entry| ids.contains(&entry.id)) {
            entry.removed.cancel();
        }
        self.tell_browser()
    }

    /// Adds a line to the running call's result, which a refusal does not replace.
    pub fn explain(&self, words: String) {
        self.0.lock().explanation = Some(Line::new(words));
    }

    /// Newest first. `url` is masked, or the count of hits would tell a secret letter by letter.
    pub(crate) fn matching(&self, method: &str, url: &str) -> Vec<Arc<Entry>> {
        let mut entries = self.list();
        entries.retain(|entry| entry.rule.matches(method, url));
        entries
    }

    pub(crate) fn set_browser(&self, browser: Weak<dyn Pausing>) {
        self.0.lock().browser = Some(browser);
    }

    fn tell_browser(&self) -> BoxFuture<'static, ()> {
        let browser = self.0.lock().browser.as_ref().and_then(Weak::upgrade);
        match browser {
            Some(browser) => browser.update(self),
            None => Box::pin(async {}),
        }
    }
}

impl Entry {
    /// The counts of hits and of skipped requests.
    pub fn counts(&self) -> (u32, u32) {
        let read = |count: &AtomicU32| count.load(Ordering::Relaxed);
        (read(&self.hits), read(&self.skipped))
    }
}

impl Subscriber for Routes {
    fn on_event(&self, event: &Event) {
        match event {
            Event::CallEnded { .. } => self.0.lock().explanation = None,
            Event::Closed if !self.is_empty() => {
                let ids = Vec::from_iter(self.list().iter().map(|entry| entry.id));
                drop(self.remove(&ids));
            }
            _ => {}
        }
    }

    fn notes(&self) -> Vec<Note> {
        let explanation = self.0.lock().explanation.clone();
        Vec::from_iter(explanation.map(|line| Note::new(Rank::Route, line)))
    }
}
