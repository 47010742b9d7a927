//! Tells the requests that an action caused from a page's own polling.

mod sockets;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use tokio::time::Instant;

pub use self::sockets::Socket;
use self::sockets::Sockets;
use super::triggers::Triggers;
use crate::hooks::Trigger;

/// A request that repeats this often with no input in between is polling.
const POLLING: u32 = 3;
const SIGNATURES: usize = 512;

#[derive(Default)]
pub struct Cause {
    phase: Phase,
    /// Requests that the running action waits for, by the browser's id.
    pub awaited: HashMap<String, Awaited>,
    /// Counts navigations and awaited requests, so a waiter can tell that none began.
    pub activity: u64,
    /// When a page last asked for a window that has not appeared yet.
    pub expects_tab: Option<Instant>,
    /// The running action's beacons, each with whether it has reached the policy.
    pub beacons: HashMap<String, bool>,
    /// How many downloads have begun since the last action did.
    pub downloads: u32,
    pub triggers: Triggers,
    pub sockets: Sockets,
    repeats: HashMap<u64, u32>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Idle,
    /// Input is being handled: whatever starts now was caused by it.
    Dispatching,
    Settling,
}

pub struct Awaited {
    pub tab: u32,
    pub frame: String,
    /// When the last of its answer came, for a `fetch` that has its headers.
    pub answered: Option<Instant>,
    /// Whether the page uses its body as that arrives.
    pub is_stream: bool,
}

impl Cause {
    pub fn begin(&mut self, trigger: Trigger) {
        self.triggers.begin(trigger);
        self.sockets.begin();
        self.downloads = 0;
        self.phase = Phase::Dispatching;
    }

    pub fn dispatched(&mut self) {
        self.phase = Phase::Settling;
    }

    pub fn end(&mut self) {
        self.triggers.end();
        self.sockets.end();
        self.phase = Phase::Idle;
        self.awaited.clear();
        self.beacons.clear();
        self.expects_tab = None;
    }

    /// A new document has repeated nothing yet.
    pub fn new_page(&mut self) {
        self.repeats.clear();
        self.sockets.end();
    }

    pub fn started(&mut self, id: &str, signature: u64, request: Awaited) {
        if self.repeats.len() == SIGNATURES {
            self.repeats.clear();
        }
        let repeats = self.repeats.entry(signature).or_default();
        *repeats = if self.phase == Phase::Dispatching {
            0
        } else {
            *repeats + 1
        };
        if self.phase != Phase::Idle && *repeats < POLLING {
            self.awaited.insert(id.to_owned(), request);
            self.activity += 1;
        }
    }

    /// The page and the checkpoint each report a beacon, in either order.
    pub fn beacon(&mut self, id: &str, is_paused: bool) {
        if self.phase != Phase::Idle {
            *self.beacons.entry(id.to_owned()).or_default() |= is_paused;
        }
    }

    pub fn forget(&mut self, gone: impl Fn(&Awaited) -> bool) {
        self.awaited.retain(|_, request| !gone(request));
    }

    /// The same for two requests that differ only by a timestamp or a random number.
    pub fn signature(method: &str, url: &str, body: Option<&str>) -> u64 {
        let mut hasher = DefaultHasher::new();
        let (path, query) = url.split_once('?').unwrap_or((url, ""));
        (method, path, body).hash(&mut hasher);
        for part in query.split(['&', '=']) {
            if part.len() < 10 || part.parse::<f64>().is_err() {
                part.hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn start(cause: &mut Cause, id: &str, url: &str) {
        let request = Awaited {
            tab: 1,
            frame: String::new(),
            answered: None,
            is_stream: false,
        };
        cause.started(id, Cause::signature("GET", url, None), request);
    }

    #[test]
    fn polling_is_not_awaited_unless_input_sends_the_same_request() {
        let mut cause = Cause::default();
        start(&mut cause, "1", "/poll?_=1700000000001");
        start(&mut cause, "2", "/poll?_=1700000000002");
        cause.begin(Trigger::Input);
        cause.dispatched();
        start(&mut cause, "3", "/poll?_=1700000000003");
        start(&mut cause, "4", "/save");
        assert_eq!(cause.awaited.keys().collect::<Vec<_>>(), ["4"]);

        cause.begin(Trigger::Input);
        start(&mut cause, "5", "/poll?_=1700000000004");
        assert!(cause.awaited.contains_key("5"));
    }
}
