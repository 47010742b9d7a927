//! Waits until what an action caused is done: its navigations, its requests,
//! its new tabs and downloads, and the changes that follow from them.

use std::time::Duration;

use futures::future::join_all;
use tokio::time::{Instant, sleep_until};

use super::script::Place;
use super::{Session, dialog};
use crate::state::{Loading, Rank, State, clip};
use crate::{Error, RequestState};

/// A navigation that the page asked for shows within this, or was cancelled.
const INTENT: Duration = Duration::from_millis(700);
const NAVIGATION: Duration = Duration::from_secs(20);
const PARSING: Duration = Duration::from_secs(5);
/// After parsing, the load event is worth a short wait: many pages set themselves up in it.
const LOAD: Duration = Duration::from_millis(1500);
/// For requests, and for documents other than the current tab's own.
const REQUESTS: Duration = Duration::from_secs(3);
/// A `fetch` whose body the page never reads never finishes.
const BODY: Duration = Duration::from_millis(60);
const DOWNLOAD: Duration = Duration::from_secs(15);
/// Ends the wait on a page that redirects or reloads for ever.
const MOST_ROUNDS: u32 = 40;
const TIMERS_MS: u32 = 1500;
const CHANGES_MS: u32 = 700;
/// A new page may never stop changing, and has no past to tell a ticker by.
const NEW_PAGE_CHANGES_MS: u32 = 100;

impl Session {
    /// Call it before the input or the navigation, and [`settle`](Self::settle) after.
    pub(super) fn begin_action(&self) {
        self.shared.lock().cause.begin();
    }

    /// `acted` is the frame that got input, if any did.
    pub(super) async fn settle(&self, acted: Option<&Place>) {
        let first_request = self.shared.lock().traffic.last_id();
        let mut since = Instant::now();
        let mut document = acted
            .and_then(|acted| self.main_place(acted.tab).ok())
            .map(|main| main.document);
        let first_document = document;
        let mut places = Vec::new();
        let mut at_rest = true;
        let mut rounds = 0;
        while let Some((tab, activity)) = self.await_quiet(&mut since).await {
            let Ok(main) = self.main_place(tab) else {
                continue;
            };
            if document.replace(main.document) != Some(main.document) {
                since = Instant::now();
            }
            if self
                .shared
                .lock()
                .tab(tab)
                .is_some_and(|tab| matches!(tab.main().loading, Loading::Fetching { .. }))
            {
                break;
            }
            let changes = if document == first_document {
                CHANGES_MS
            } else {
                NEW_PAGE_CHANGES_MS
            };
            places = acted
                .filter(|acted| acted.frame != main.frame && acted.tab == tab)
                .cloned()
                .into_iter()
                .chain([main])
                .collect();
            let limit =
                Duration::from_millis((TIMERS_MS + changes).into()) + Duration::from_secs(3);
            let mut resting = join_all(places.iter().map(|place| {
                self.script_within::<bool>(place, limit, "settle", (TIMERS_MS, changes))
            }))
            .await;
            let main_rest = resting.pop();
            at_rest = !matches!(main_rest, Some(Ok(false)));

            let mut state = self.shared.lock();
            state.cause.dispatched();
            let disturbed = state.cause.activity != activity || state.current != Some(tab);
            let again = match main_rest {
                Some(Ok(_)) if state.held > 0 || busy_until(&state, since).is_some() => true,
                Some(Ok(_)) => disturbed && since.elapsed() < REQUESTS,
                Some(Err(error)) => matches!(error, Error::NotReady(_)),
                None => false,
            };
            rounds += 1;
            if !again || rounds == MOST_ROUNDS {
                break;
            }
        }
        for place in &places {
            self.nudge(place, "disarm", (true,));
        }
        self.shared.update(|state| {
            note_pending(state, first_request, at_rest);
            state.cause.end();
            // The action was carried out, so the loss of its tab is news and no error.
            if let Some(lost) = state.lost.take_if(|_| state.current.is_some()) {
                state.notes.add(Rank::Loss, lost);
            }
        });
    }

    /// Waits out a navigation that replaced the document under a read.
    pub(super) async fn await_document(&self) {
        let _ = tokio::time::timeout(Duration::from_millis(20), self.shared.next_change()).await;
        self.await_quiet(&mut Instant::now()).await;
    }

    /// Gives the current tab once the browser's side is quiet, or nothing if
    /// no page is left to ask.
    async fn await_quiet(&self, since: &mut Instant) -> Option<(u32, u64)> {
        loop {
            if self.shared.released().await {
                *since = Instant::now();
                for frame in self
                    .shared
                    .lock()
                    .tabs
                    .iter_mut()
                    .flat_map(|tab| tab.frames.values_mut())
                {
                    if let Loading::Fetching { since: began, .. } = &mut frame.loading {
                        *began = *since;
                    }
                }
            }
            let changed = self.shared.next_change();
            let until = {
                let mut state = self.shared.lock();
                let tab = state
                    .current
                    .filter(|&tab| dialog::blocking(&state, tab).is_none())?;
                match busy_until(&state, *since) {
                    _ if state.held > 0 => continue,
                    Some(until) if state.cause.awaited.is_empty() => until,
                    Some(until) => {
                        state.cause.dispatched();
                        until
                    }
                    None => return Some((tab, state.cause.activity)),
                }
            };
            tokio::select! {
                () = changed => {}
                () = sleep_until(until) => {}
            }
        }
    }
}

/// The first moment at which something that is awaited runs out of time.
fn busy_until(state: &State, since: Instant) -> Option<Instant> {
    let tabs = state
        .tabs
        .iter()
        .filter(|tab| (Some(tab.id) == state.current || !tab.announced) && tab.dialog.is_none());
    let frames = tabs.flat_map(|tab| {
        let is_current = Some(tab.id) == state.current;
        tab.frames
            .values()
            .filter(move |frame| is_current || frame.parent.is_none())
            .filter_map(move |frame| {
                let leads = is_current && frame.parent.is_none();
                let cap = |at: Instant, limit| {
                    if leads {
                        at + limit
                    } else {
                        (at + limit).min(at.min(since) + REQUESTS)
                    }
                };
                match frame.loading {
                    Loading::Idle => None,
                    Loading::Requested(at) => Some(cap(at, INTENT)),
                    Loading::Fetching { since: at, .. } => Some(cap(at, NAVIGATION)),
                    Loading::Parsing(at) => Some(cap(at, PARSING)),
                    Loading::Finishing(at) => Some(cap(at, LOAD)),
                }
            })
    });
    let requests = state.cause.awaited.values().map(|request| {
        request
            .answered
            .map_or(since + REQUESTS, |at| (at + BODY).min(since + REQUESTS))
    });
    let downloads = state
        .downloads
        .values()
        .map(|download| download.since + DOWNLOAD);
    let now = Instant::now();
    frames
        .chain(requests)
        .chain(downloads)
        .chain(state.cause.expects_tab.map(|at| at + INTENT))
        .filter(|&until| until > now)
        .min()
}

fn note_pending(state: &mut State, first_request: u32, at_rest: bool) {
    let Some(tab) = state.current_tab().filter(|tab| tab.dialog.is_none()) else {
        return;
    };
    let loading = tab.main().loading.clone();
    let waiting = state
        .cause
        .awaited
        .values()
        .filter(|request| request.answered.is_none() || !at_rest);
    let mut pending: Vec<String> = waiting.map(|request| request.label.clone()).collect();
    if matches!(
        loading,
        Loading::Fetching { .. } | Loading::Parsing(_) | Loading::Finishing(_)
    ) {
        let open = state
            .traffic
            .recent()
            .entries
            .into_iter()
            .filter(|request| request.state == RequestState::Pending);
        let new = open.filter(|request| {
            request.id >= first_request
                && !matches!(request.kind.as_str(), "websocket" | "eventsource")
        });
        pending
            .extend(new.map(|request| format!("{} {}", request.method, clip(&request.url, 150))));
    }
    pending.sort();
    pending.dedup();
    for request in pending {
        state
            .notes
            .add(Rank::Pending, format!("Still pending: {request}"));
    }
}
