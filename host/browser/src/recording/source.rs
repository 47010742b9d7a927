//! What the kinds of recording have in common.

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures::future::BoxFuture;
use parking_lot::Mutex;
use tabwarden_policy::Masker;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use crate::error::Result;
use crate::events::Event;
use crate::page::track::Tap;
use crate::view::View;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Video,
    Har,
    Trace,
}

/// What the policy allows one recording, for as long as that lasts. [`View::shows`] is for what
/// is about to be recorded, and leaves a record of that.
pub trait Rules: View {
    /// Whether a site is kept out. It leaves no record, so it suits a URL that is only mentioned.
    fn withholds(&self, url: &str) -> bool;

    /// Writes a new file in the output folder. Returns its full path, or why it was not written.
    fn save(&self, path: &str, data: Arc<Vec<u8>>) -> BoxFuture<'_, Result<String, String>>;
}

/// A recording as a file.
pub struct Content {
    pub data: Arc<Vec<u8>>,
    /// How many pictures, requests or events it holds.
    pub items: usize,
    /// What it lacks, each as a noun phrase.
    pub left_out: Vec<String>,
}

/// Collects one kind of recording.
pub trait Source: Tap + 'static {
    /// Returns once it is collecting.
    fn begin(&self) -> BoxFuture<'_, Result<()>>;

    /// Collects until its [`Span`] is over, and then undoes what it has set up in the browser.
    fn run(&self) -> BoxFuture<'_, ()>;

    fn on_event(&self, _: &Event) {}

    /// It blocks.
    fn render(&self, masker: Masker) -> Result<Content>;
}

/// The time that a recording covers.
pub struct Span {
    /// Guards when it began.
    began: Mutex<Instant>,
    /// Its length, and the cause if it ended by itself.
    end: OnceLock<(Duration, Option<String>)>,
    over: CancellationToken,
}

impl Kind {
    pub(super) fn time_limit(self) -> Duration {
        Duration::from_secs(match self {
            Self::Video => 30 * 60,
            Self::Har => 60 * 60,
            Self::Trace => 5 * 60,
        })
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Video => "video",
            Self::Har => "HAR",
            Self::Trace => "trace",
        })
    }
}

impl Span {
    pub fn begin() -> Arc<Self> {
        Arc::new(Self {
            began: Mutex::new(Instant::now()),
            end: OnceLock::new(),
            over: CancellationToken::new(),
        })
    }

    pub fn elapsed(&self) -> Duration {
        self.began.lock().elapsed()
    }

    /// Leaves out the time that setting up has taken.
    pub fn restart(&self) {
        *self.began.lock() = Instant::now();
    }

    pub fn length(&self) -> Duration {
        self.end.get().map_or_else(|| self.elapsed(), |end| end.0)
    }

    pub fn stop(&self) {
        self.end.get_or_init(|| (self.elapsed(), None));
        self.over.cancel();
    }

    /// Ends it early. `cause` is a clause, such as `the browser was lost`.
    pub fn cut(&self, cause: impl Into<String>) {
        (self.end).get_or_init(|| (self.elapsed(), Some(cause.into())));
        self.over.cancel();
    }

    pub fn cut_by(&self) -> Option<&str> {
        self.end.get()?.1.as_deref()
    }

    pub fn is_over(&self) -> bool {
        self.over.is_cancelled()
    }

    pub async fn over(&self) {
        self.over.cancelled().await;
    }
}

/// Such as `3 requests of withheld sites`, or None for a count of 0.
pub fn counted(count: usize, one: &str, many: &str, rest: &str) -> Option<String> {
    (count > 0).then(|| format!("{count} {} {rest}", if count == 1 { one } else { many }))
}
