//! Collects the events that one command sets off, for the code that sent it.

use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

const MAX_EVENTS: usize = 20_000;

/// The events of one method in one session, for as long as this is held.
pub struct Collector {
    session: Option<String>,
    method: &'static str,
    /// Guards the events that have not been taken.
    events: Mutex<Vec<Box<RawValue>>>,
}

impl Collector {
    pub(super) fn new(session: Option<&str>, method: &'static str) -> Self {
        Self {
            session: session.map(String::from),
            method,
            events: Mutex::default(),
        }
    }

    pub(super) fn offer(&self, session: Option<&str>, method: &str, params: &RawValue) {
        if method == self.method && session == self.session.as_deref() {
            let mut events = self.events.lock();
            if events.len() < MAX_EVENTS {
                events.push(params.to_owned());
            }
        }
    }

    pub fn take<T: DeserializeOwned>(&self) -> Vec<T> {
        let events = std::mem::take(&mut *self.events.lock());
        let parsed = events.iter().map(|event| serde_json::from_str(event.get()));
        parsed.flatten().collect()
    }
}
