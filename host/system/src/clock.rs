//! A call's deadline, which stops for a command or an approval.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

pub struct Clock {
    limit: Duration,
    /// Guards the time used so far.
    state: Mutex<Elapsed>,
}

struct Elapsed {
    /// The time used before `since`.
    used: Duration,
    since: Instant,
    pauses: usize,
}

/// Holds the clock still until it is dropped.
pub struct Pause<'a>(&'a Clock);

impl Clock {
    pub fn start(limit: Duration) -> Self {
        let state = Elapsed {
            used: Duration::ZERO,
            since: Instant::now(),
            pauses: 0,
        };
        Self {
            limit,
            state: Mutex::new(state),
        }
    }

    pub fn limit(&self) -> Duration {
        self.limit
    }

    pub fn used(&self) -> Duration {
        self.state.lock().used()
    }

    pub fn left(&self) -> Duration {
        self.limit.saturating_sub(self.used())
    }

    pub fn pause(&self) -> Pause<'_> {
        let mut state = self.state.lock();
        state.used = state.used();
        state.pauses += 1;
        Pause(self)
    }

    /// Returns once the limit is used up. A pause only moves that moment
    /// later, so sleeping for what is left never oversleeps.
    pub async fn expired(&self) {
        while let Some(left) = self.limit.checked_sub(self.used()) {
            tokio::time::sleep(left.max(Duration::from_millis(10))).await;
        }
    }
}

impl Elapsed {
    fn used(&self) -> Duration {
        match self.pauses {
            0 => self.used + self.since.elapsed(),
            _ => self.used,
        }
    }
}

impl Drop for Pause<'_> {
    fn drop(&mut self) {
        let mut state = self.0.state.lock();
        state.pauses -= 1;
        state.since = Instant::now();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stands_still_until_the_last_pause_ends() {
        let clock = Clock::start(Duration::from_secs(1));
        let (first, second) = (clock.pause(), clock.pause());
        let used = clock.used();
        drop(first);
        assert_eq!(clock.used(), used);
        drop(second);
        assert_eq!(clock.state.lock().pauses, 0);
        assert!(clock.used() >= used);
    }
}
