//! Trying again until something works or the time is up.

use crate::types::ErrorKind;
use crate::{Result, host, page_read};

/// How long an action waits unless it is told otherwise, in milliseconds.
pub const DEFAULT_TIMEOUT: u32 = 10_000;

/// Layout and animation can change with no event, so no wait is longer than this.
const MAX_PAUSE: u32 = 200;

/// A point in the call's time.
#[derive(Clone, Copy, Debug)]
pub struct Deadline {
    timeout: u32,
    end: u64,
}

impl Deadline {
    /// So many milliseconds from now, or else [`DEFAULT_TIMEOUT`].
    pub fn after(timeout: Option<u32>) -> Self {
        let timeout = timeout.unwrap_or(DEFAULT_TIMEOUT);
        Self {
            timeout,
            end: host::elapsed_ms() + u64::from(timeout),
        }
    }

    /// The milliseconds that it began with.
    pub fn timeout(self) -> u32 {
        self.timeout
    }

    /// The milliseconds that are left.
    pub fn remaining(self) -> u32 {
        u32::try_from(self.end.saturating_sub(host::elapsed_ms())).unwrap_or(u32::MAX)
    }

    /// Waits until the page may have changed. Returns false if the time is up.
    pub fn pause(self) -> Result<bool> {
        match self.remaining() {
            0 => Ok(false),
            left => match page_read::wait_for_change(left.min(MAX_PAUSE)) {
                Err(error) if error.kind != ErrorKind::NotReady => Err(error.into()),
                _ => Ok(true),
            },
        }
    }
}

/// Calls `attempt` until it returns anything but [`ErrorKind::NotReady`]. When the
/// time is up, the last such error is returned.
pub fn retry<T>(deadline: Deadline, mut attempt: impl FnMut() -> Result<T>) -> Result<T> {
    loop {
        match attempt() {
            Err(error) if error.kind == ErrorKind::NotReady && deadline.pause()? => {}
            outcome => return outcome,
        }
    }
}
