//! Tells a frame that goes from page to page for ever from one that is on its way somewhere.

use std::collections::HashSet;
use std::time::Duration;

use tokio::time::Instant;

use crate::notes::Line;
use crate::view::SharedMasker;

/// A page that stays this long after its load event was not just passed through.
pub const REST: Duration = Duration::from_millis(500);
/// The same while a call waits for the page, as it does for the page's requests.
pub const AWAITED_REST: Duration = Duration::from_secs(3);
/// The same from its start, for a page that never finishes loading.
const LONGEST_STAY: Duration = Duration::from_secs(5);
/// A chain is a loop at this many loads of a URL that it has had before.
const REPEATS: Limit = Limit {
    at_once: 20,
    slowly: (6, Duration::from_secs(5)),
};
/// Or at this many loads, since a loop may put a counter or a nonce in each URL.
const LOADS: Limit = Limit {
    at_once: 40,
    slowly: (20, Duration::from_secs(15)),
};
const SHOWN_URLS: usize = 3;

struct Limit {
    at_once: usize,
    /// A lower count, which is enough after that long.
    slowly: (usize, Duration),
}

/// The documents that a frame has gone through by itself, with no rest between them.
pub struct Chain {
    pub began: Instant,
    urls: Vec<String>,
    arrived: Instant,
    rested: Option<Instant>,
    /// How long the chain was when it was found to be a loop.
    stopped_at: Option<usize>,
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Go,
    /// It has just turned out to be a loop.
    Loop,
    /// A document came although its request was to be failed, as one from a service worker does.
    Escaped,
    StillStopped,
}

impl Limit {
    fn is_reached(&self, count: usize, age: Duration) -> bool {
        count >= self.at_once || (count >= self.slowly.0 && age >= self.slowly.1)
    }
}

impl Chain {
    pub fn new(now: Instant) -> Self {
        Self {
            began: now,
            urls: Vec::new(),
            arrived: now,
            rested: None,
            stopped_at: None,
        }
    }

    /// Whether the request for the frame's next document is to be failed.
    pub fn is_stopped(&self) -> bool {
        self.stopped_at.is_some()
    }

    pub fn arrive(&mut self, url: &str, now: Instant) {
        if self.urls.len() < 2 * LOADS.at_once {
            self.urls.push(url.into());
        }
        (self.arrived, self.rested) = (now, None);
    }

    pub fn loaded(&mut self, now: Instant) {
        self.rested.get_or_insert(now);
    }

    /// Judges a navigation that the page has started. After a stay of `rest`, it begins a new chain.
    pub fn leave(&mut self, rest: Duration, now: Instant) -> Verdict {
        if self.rested.is_some_and(|at| now - at > rest) || now - self.arrived > LONGEST_STAY {
            *self = Self::new(now);
        }
        let (loads, age) = (self.urls.len(), now - self.began);
        let repeats = loads - self.urls.iter().collect::<HashSet<_>>().len();
        let verdict = match self.stopped_at {
            Some(at) if loads > at => Verdict::Escaped,
            Some(_) => Verdict::StillStopped,
            None if REPEATS.is_reached(repeats, age) || LOADS.is_reached(loads, age) => {
                self.stopped_at = Some(loads);
                Verdict::Loop
            }
            None => return Verdict::Go,
        };
        // A page that keeps trying has not come to rest.
        (self.arrived, self.rested) = (now, Some(now));
        verdict
    }

    /// `site` is that of the frame.
    pub fn line(&self, masker: &SharedMasker, site: &str, is_main: bool) -> Line {
        let mut seen = HashSet::new();
        let mut last: Vec<_> = (self.urls.iter().rev())
            .filter(|url| seen.insert(*url))
            .take(SHOWN_URLS)
            .collect();
        last.reverse();
        let kind = match last.len() {
            1 => "reload",
            _ => "redirect",
        };
        let loads = self.urls.len();
        let mut line = Line::new(match is_main {
            true => {
                format!("The page was in a {kind} loop, which was stopped after {loads} loads: ")
            }
            false => format!("A frame has loaded {loads} times in a row, and may be in a loop: "),
        });
        for (index, url) in last.into_iter().enumerate() {
            let arrow = if index == 0 { "" } else { " → " };
            line = line.words(arrow).address(masker, url, site);
        }
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After how many loads a frame is stopped, if each takes `load_ms` and stays for `stay_ms`.
    fn stopped_after(url: fn(usize) -> usize, load_ms: u64, stay_ms: u64) -> Option<usize> {
        let mut now = Instant::now();
        let mut chain = Chain::new(now);
        (1..100).find(|&step| {
            now += Duration::from_millis(load_ms);
            chain.arrive(&url(step).to_string(), now);
            chain.loaded(now);
            now += Duration::from_millis(stay_ms);
            chain.leave(REST, now) == Verdict::Loop
        })
    }

    #[test]
    fn a_slow_loop_is_stopped_after_fewer_loads() {
        assert_eq!(stopped_after(|_| 0, 10, 0), Some(21));
        assert_eq!(stopped_after(|step| step % 2, 1000, 0), Some(8));
        assert_eq!(stopped_after(|step| step, 10, 0), Some(40));
        assert_eq!(stopped_after(|step| step, 1000, 0), Some(20));
    }

    #[test]
    fn a_page_that_refreshes_every_second_is_no_loop() {
        assert_eq!(stopped_after(|_| 0, 10, 1000), None);
    }
}
