//! The table of open TCP connections. At its limit, the one that has gone longest without a whole
//! request gives up its place, so silent connections shut nobody out.

use std::{collections::HashMap, sync::Arc, time::Instant};

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

const MAX_SOCKETS: usize = 4_096;

pub struct Sockets {
    pub limit: usize,
    /// Guards the open ones, by number.
    open: Mutex<HashMap<u64, Entry>>,
}

struct Entry {
    /// None from the end of a request to the end of its response.
    waiting_since: Option<Instant>,
    evicted: CancellationToken,
}

/// One connection's entry. Clones are the same one.
#[derive(Clone)]
pub struct Socket {
    table: Arc<Sockets>,
    number: u64,
    pub evicted: CancellationToken,
}

impl Sockets {
    /// Leaves half of the process's descriptors to browsers and files.
    pub fn new() -> Arc<Self> {
        Arc::new(Self {
            limit: MAX_SOCKETS.min(descriptors(2 * MAX_SOCKETS) / 2),
            open: Mutex::default(),
        })
    }

    pub fn count(&self) -> usize {
        self.open.lock().len()
    }

    /// None if the limit is reached and every connection is being answered.
    pub fn add(self: &Arc<Self>, number: u64) -> Option<Socket> {
        let mut open = self.open.lock();
        if open.len() >= self.limit {
            let waiting = (open.iter()).filter_map(|(at, it)| Some((it.waiting_since?, *at)));
            let (_, longest) = waiting.min()?;
            open.remove(&longest)?.evicted.cancel();
        }
        let evicted = CancellationToken::new();
        let entry = Entry {
            waiting_since: Some(Instant::now()),
            evicted: evicted.clone(),
        };
        open.insert(number, entry);
        Some(Socket {
            table: self.clone(),
            number,
            evicted,
        })
    }
}

impl Socket {
    pub fn mark_busy(&self) {
        self.set_waiting(None);
    }

    pub fn mark_waiting(&self) {
        self.set_waiting(Some(Instant::now()));
    }

    pub fn remove(&self) {
        self.table.open.lock().remove(&self.number);
    }

    fn set_waiting(&self, since: Option<Instant>) {
        if let Some(entry) = self.table.open.lock().get_mut(&self.number) {
            entry.waiting_since = since;
        }
    }
}

/// Raises the process's limit on descriptors towards `wanted`, and returns what it then is.
#[cfg(unix)]
fn descriptors(wanted: usize) -> usize {
    use rustix::process::{Resource, getrlimit, setrlimit};
    let mut limit = getrlimit(Resource::Nofile);
    let allowed = limit.maximum.unwrap_or(u64::MAX).min(wanted as u64);
    if limit.current.is_some_and(|current| current < allowed) {
        limit.current = Some(allowed);
        _ = setrlimit(Resource::Nofile, limit);
    }
    let current = getrlimit(Resource::Nofile).current;
    current.map_or(wanted, |current| current as usize)
}

#[cfg(not(unix))]
fn descriptors(wanted: usize) -> usize {
    wanted
}
