//! Waits for a page that says it is not ready, once nothing else is awaited: a new one that is
//! still blank, or one that marks itself busy while a socket brings its answer.

use std::time::Duration;

use serde::Deserialize;
use tokio::time::Instant;

use super::frame::Frame;
use super::pages::Pages;
use super::state::{Loading, PagesState};
use crate::error::Result;
use crate::notes::{Line, Rank};

const TIMEOUT: Duration = Duration::from_secs(5);
/// An app that goes on asking for things is making progress, and gets this long in all.
const START_UP: Duration = Duration::from_secs(20);
/// How often the reasons to wait are looked at again.
const STEP_MS: u32 = 300;

/// What `settle` in the page script returns.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rest {
    pub at_rest: bool,
    /// Whether the action has posted a message that may be for a worker, since the last call.
    pub has_posted: bool,
    /// Whether it is new, is blank, and has had no uncaught error.
    is_starting: bool,
    has_timer: bool,
    is_busy: bool,
    /// How long ago the action last changed it.
    quiet_ms: u64,
    /// The URLs of the responses that it reads as they arrive.
    streams: Vec<String>,
    /// The browser's `Date.now()`.
    date: i64,
}

pub struct Readiness {
    began: Instant,
    last_progress: Instant,
    first_request: u64,
    last_request: u64,
    unready: Option<(Frame, Reason)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Reason {
    Starting { has_timer: bool },
    Busy,
}

impl Readiness {
    pub fn new(first_request: u64) -> Self {
        Self {
            began: Instant::now(),
            last_progress: Instant::now(),
            first_request,
            last_request: first_request,
            unready: None,
        }
    }

    pub fn restart(&mut self) {
        (self.began, self.last_progress) = (Instant::now(), Instant::now());
    }

    /// Takes in what each frame said in a round of settling. The main frame comes last.
    pub fn update<'a>(
        &mut self,
        state: &mut PagesState,
        rests: impl Iterator<Item = (&'a Frame, &'a Result<Rest>)>,
    ) {
        let was_starting = matches!(self.unready.take(), Some((_, Reason::Starting { .. })));
        let last_request = std::mem::replace(&mut self.last_request, state.requests.last_number());
        if was_starting && last_request != self.last_request {
            self.last_progress = Instant::now();
        }
        let mut quiet_ms = u64::MAX;
        for (frame, rest) in rests {
            let Ok(rest) = rest else { continue };
            quiet_ms = quiet_ms.min(rest.quiet_ms);
            mark_streams(state, &rest.streams);
            state.cause.triggers.saw_date(rest.date);
            if rest.is_starting && state.shown_tab().is_some_and(|tab| tab.target == frame.id) {
                let has_timer = rest.has_timer;
                self.unready = Some((frame.clone(), Reason::Starting { has_timer }));
            } else if rest.is_busy {
                self.unready = Some((frame.clone(), Reason::Busy));
            }
        }
        if let Some(changed) = Instant::now().checked_sub(Duration::from_millis(quiet_ms)) {
            state.cause.sockets.page_changed_at(changed);
        }
    }

    /// Waits a little if the page is not ready and something may yet make it so. Returns whether
    /// it is starting, or None if it did not wait.
    pub async fn wait(&self, pages: &Pages) -> Option<bool> {
        let (frame, reason) = self.awaited(&pages.lock())?;
        if self.last_progress.elapsed() > TIMEOUT || self.began.elapsed() > START_UP {
            return None;
        }
        let is_starting = reason != Reason::Busy;
        // If this fails, so does the next round, which deals with it.
        let _ = frame.call::<()>("untilReady", (STEP_MS, is_starting)).await;
        Some(is_starting)
    }

    pub fn note_pending(&self, state: &mut PagesState) {
        if matches!(self.awaited(state), Some((_, Reason::Busy))) {
            let line = Line::new("Still pending: the page marks itself as busy.");
            state.notes.add(Rank::Pending, line);
        }
    }

    fn awaited(&self, state: &PagesState) -> Option<(&Frame, Reason)> {
        let (frame, reason) = self.unready.as_ref()?;
        let tab = state.shown_tab()?;
        let (document, sockets) = (tab.main().document, &state.cause.sockets);
        let may_change = match reason {
            Reason::Starting { has_timer } => {
                *has_timer || is_waiting(state, tab.id) || sockets.has_exchange()
            }
            // The answer to a request may come over a socket or a stream that was open already.
            Reason::Busy => {
                let mut requests = state.requests.iter();
                let is_live = sockets.any_in(document)
                    || requests.any(|it| it.is_stream && it.document == Some(document));
                sockets.has_exchange() || (is_live && self.last_request != self.first_request)
            }
        };
        may_change.then_some((frame, *reason))
    }
}

/// Whether a tab is loading a document, or lacks the answer to something that it asked for.
pub fn is_waiting(state: &PagesState, tab: u32) -> bool {
    let Some(tab) = state.tabs.iter().find(|it| it.id == tab) else {
        return false;
    };
    let document = tab.main().document;
    let mut requests = state
        .requests
        .iter()
        .filter(|it| it.document == Some(document));
    tab.main().loading != Loading::Idle
        || state.cause.sockets.is_waiting(document)
        || requests.any(|it| match it.kind.as_str() {
            _ if it.is_stream => it.by_input || it.parts == 0,
            "fetch" => !it.is_answered,
            kind => matches!(kind, "xhr" | "script"),
        })
}

fn mark_streams(state: &mut PagesState, urls: &[String]) {
    for request in state
        .requests
        .iter_mut()
        .filter(|it| urls.contains(&it.url))
    {
        if let Some(awaited) = state.cause.awaited.get_mut(&request.id) {
            (request.is_stream, awaited.is_stream) = (true, true);
        }
    }
}
