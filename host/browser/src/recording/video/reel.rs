//! A video's pictures on their way to the encoder, and its frames after that.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::webm::Chunk;

/// Pictures that come closer together than this share a frame, which shows the later one.
pub const FRAME: Duration = Duration::from_millis(66);
/// How long a picture waits, in case the news of a withheld site is behind it.
const HOLD: Duration = Duration::from_millis(300);
/// A still page is encoded again this often, since some players stall on a long gap.
const REPEAT: Duration = Duration::from_secs(1);
/// An encoder that is this far behind gets only one picture in each [`SLOW_FRAME`].
const MAX_LAG: Duration = Duration::from_secs(1);
const SLOW_FRAME: Duration = Duration::from_millis(500);
const MAX_WAITING: usize = 45;

#[derive(Clone)]
pub struct Picture {
    pub at: Duration,
    /// In base64. None for the cover.
    pub jpeg: Option<Arc<str>>,
}

#[derive(Default)]
pub struct Reel {
    waiting: VecDeque<Picture>,
    /// The last one that went to the encoder.
    last: Option<Picture>,
    pub chunks: Vec<Chunk>,
    pub size: Option<[u32; 2]>,
    pub bytes: usize,
    pub covered: Duration,
    /// Pictures that the encoder was too slow for, or failed on.
    pub skipped: usize,
}

impl Reel {
    pub fn add(&mut self, at: Duration, jpeg: Arc<str>) {
        let is_full = self.waiting.len() >= MAX_WAITING;
        let newest = self.waiting.back().or(self.last.as_ref());
        if newest.is_some_and(|newest| newest.jpeg.as_ref() == Some(&jpeg)) {
            return;
        }
        match self.waiting.back_mut().filter(|last| last.jpeg.is_some()) {
            Some(last) if at < last.at + FRAME => last.jpeg = Some(jpeg),
            Some(last) if is_full => {
                (last.at, last.jpeg) = (at, Some(jpeg));
                self.skipped += 1;
            }
            _ => self.waiting.push_back(Picture {
                at,
                jpeg: Some(jpeg),
            }),
        }
    }

    pub fn cover(&mut self, at: Duration) {
        let newest = self.waiting.back().or(self.last.as_ref());
        if newest.is_none_or(|newest| newest.jpeg.is_some()) {
            self.waiting.push_back(Picture { at, jpeg: None });
        }
    }

    /// Drops the pictures that are still held.
    pub fn take_back(&mut self, now: Duration) {
        (self.waiting).retain(|picture| picture.at + HOLD + FRAME < now || picture.jpeg.is_none());
    }

    /// The next picture to encode, if one is due. Their times only grow, and the first is at 0.
    pub fn next(&mut self, now: Duration) -> Option<Picture> {
        let due = now.checked_sub(HOLD + FRAME)?;
        while self.is_first_dispensable(due) {
            self.waiting.pop_front();
            self.skipped += 1;
        }
        let mut picture = match self.waiting.front() {
            Some(first) if first.at <= due => self.waiting.pop_front()?,
            _ => {
                let last = self.last.clone().filter(|last| last.at + REPEAT <= due)?;
                Picture { at: due, ..last }
            }
        };
        picture.at = match &self.last {
            Some(last) => picture.at.max(last.at + Duration::from_millis(1)),
            None => Duration::ZERO,
        };
        if let Some(Picture { at, jpeg: None }) = self.last.replace(picture.clone()) {
            self.covered += picture.at - at;
        }
        Some(picture)
    }

    fn is_first_dispensable(&self, due: Duration) -> bool {
        let next = self.waiting.front().zip(self.waiting.get(1));
        let Some((last, (first, second))) = self.last.as_ref().zip(next) else {
            return false;
        };
        first.jpeg.is_some() && first.at + MAX_LAG < due && second.at < last.at + SLOW_FRAME
    }

    /// Makes the last picture last until `at`.
    pub fn end(&mut self, at: Duration) {
        let newest = self.waiting.back().or(self.last.as_ref()).cloned();
        (self.waiting).extend(newest.map(|newest| Picture { at, ..newest }));
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }
}
