//! The limit on a key's call rate: a token bucket.

use std::time::Instant;

/// A full bucket holds this many seconds' worth of calls.
const BURST_SECONDS: f64 = 4.0;

#[derive(Debug)]
pub struct Rate {
    per_second: f64,
    left: f64,
    filled: Instant,
}

impl Rate {
    pub fn new(per_second: u32, now: Instant) -> Self {
        let per_second = f64::from(per_second);
        Self {
            per_second,
            left: per_second * BURST_SECONDS,
            filled: now,
        }
    }

    /// Counts one call, if there is room for it.
    pub fn admit(&mut self, now: Instant) -> bool {
        let earned = now.saturating_duration_since(self.filled).as_secs_f64() * self.per_second;
        self.left = (self.left + earned).min(self.per_second * BURST_SECONDS);
        self.filled = self.filled.max(now);
        let room = self.left >= 1.0;
        self.left -= f64::from(room);
        room
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_burst_is_capped_and_time_refills_it() {
        let start = Instant::now();
        let mut rate = Rate::new(5, start);
        let mut admitted = |second| {
            (0..100)
                .filter(|_| rate.admit(start + Duration::from_secs(second)))
                .count()
        };
        assert_eq!([0, 0, 1, 3600].map(&mut admitted), [20, 0, 5, 20]);
    }
}
