//! Waits until what an action caused is done: its navigations, its requests,
//! its messages to workers and sockets, its new tabs and downloads, and the changes that follow from them.

use std::sync::Arc;
use std::time::Duration;

use futures::future::join_all;
use tokio::time::{Instant, sleep_until};

use super::frame::Frame;
use super::marks;
use super::pages::Pages;
use super::readiness::{Readiness, Rest};
use super::receivers::Delivery;
use super::state::{Loading, PagesState};
use super::tab::Tab;
use super::writes::Write;
use crate::error::Error;
use crate::hooks::OutgoingRequest;
use crate::notes::{Note, Rank};
use crate::view::SharedMasker;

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
/// The longest pause in a stream that input opened.
const STREAM: Duration = Duration::from_millis(600);
/// For the status of a write that the page does not wait for, such as a beacon.
const STATUS: Duration = Duration::from_millis(100);
/// A beacon reaches the policy within this, or was answered inside the browser.
const BEACON: Duration = Duration::from_millis(500);
const DOWNLOAD: Duration = Duration::from_secs(15);
/// Ends the wait on a page that redirects or reloads for ever.
const MAX_ROUNDS: u32 = 40;
const TIMERS_MS: u32 = 1500;
const CHANGES_MS: u32 = 700;
/// A new page may never stop changing, and has no past to tell a ticker by.
const NEW_PAGE_CHANGES_MS: u32 = 100;

/// `acted` is the frame that got input, if any did.
pub async fn settle(pages: &Arc<Pages>, acted: Option<&Frame>) {
    let acted = acted.map(Frame::unrestricted);
    let first_request = pages.lock().requests.last_number();
    let mut since = Instant::now();
    let main_before = acted.as_ref().and_then(|acted| acted.tab.main_frame().ok());
    let mut document = main_before.map(|main| main.document);
    let first_document = document;
    let mut watched = WatchedFrames(acted.iter().cloned().collect());
    let mut delivery = (pages.lock().cause.triggers.input_began()).map(Delivery::new);
    let mut at_rest = true;
    let mut rounds = 0;
    let mut readiness = Readiness::new(first_request);
    while let Some((tab, activity)) = wait_for_quiet(pages, &mut since).await {
        let Ok(main) = Tab::unrestricted(pages, tab).main_frame() else {
            continue;
        };
        if document.replace(main.document) != Some(main.document) {
            since = Instant::now();
        }
        if main
            .state(|main| matches!(main.loading, Loading::Fetching { .. }))
            .unwrap_or(false)
        {
            break;
        }
        let is_new = document != first_document;
        let changes = if is_new {
            NEW_PAGE_CHANGES_MS
        } else {
            CHANGES_MS
        };
        let inner = acted
            .iter()
            .filter(|acted| acted.id != main.id && acted.tab.id == tab);
        let frames: Vec<Frame> = inner.cloned().chain([main.clone()]).collect();
        watched.add(&frames);
        let timeout = Duration::from_millis((TIMERS_MS + changes).into()) + Duration::from_secs(3);
        let resting = frames.iter().map(|frame| {
            frame.call_within::<Rest>(timeout, "settle", (TIMERS_MS, changes, is_new))
        });
        let mut rests = join_all(resting).await;
        let has_posted = rests.iter().flatten().any(|rest| rest.has_posted);
        readiness.update(&mut pages.lock(), frames.iter().zip(&rests));
        let main_rest = rests.pop();
        at_rest = !matches!(main_rest, Some(Ok(Rest { at_rest: false, .. })));
        delivery.take_if(|_| pages.lock().cause.triggers.input_began().is_none());
        let is_delivering = match (&mut delivery, &main_rest) {
            (Some(delivery), Some(Ok(_))) => delivery.wait(pages, has_posted).await,
            _ => false,
        };
        let was_held = pages.requests_judged().await;
        let again = {
            let mut state = pages.lock();
            state.cause.dispatched();
            let disturbed = state.cause.activity != activity || state.current != Some(tab);
            let again = match main_rest {
                Some(Ok(_)) if was_held || is_delivering || busy_until(&state, since).is_some() => {
                    true
                }
                Some(Ok(_)) => disturbed && since.elapsed() < REQUESTS,
                Some(Err(error)) => matches!(error, Error::NotReady(_)),
                None => false,
            };
            if was_held {
                restart_waits(&mut state, &mut since);
                readiness.restart();
            }
            again
        };
        rounds += u32::from(again);
        if rounds == MAX_ROUNDS {
            break;
        }
        if !again {
            let Some(is_starting) = readiness.wait(pages).await else {
                break;
            };
            // What an app asks for once it has started has its own time.
            if is_starting {
                since = Instant::now();
            }
        }
    }
    wait_for_beacons(pages).await;
    drop(watched);
    pages.update(|state| {
        note_pending(state, &pages.masker, first_request, at_rest, delivery);
        readiness.note_pending(state);
        state.cause.end();
        // The action was carried out, so the loss of its tab is news and no error.
        if let Some(lost) = state.lost.take_if(|_| state.current.is_some()) {
            state.notes.add(Rank::Loss, lost.with_advice());
        }
    });
}

/// The lines that every result has while they hold.
pub fn standing_notes(state: &PagesState, masker: &SharedMasker) -> Vec<Note> {
    let tabs = state.shown_tab().into_iter();
    tabs.flat_map(|tab| state.requests.open_streams(tab.main().document, masker))
        .map(|line| Note::new(Rank::Pending, line))
        .chain(marks::standing_notes(state, masker))
        .collect()
}

/// A beacon changes nothing on its page, but the result is to say whether it was sent.
async fn wait_for_beacons(pages: &Pages) {
    let paused = pages.until(|state| state.cause.beacons.values().all(|it| *it).then_some(()));
    let _ = tokio::time::timeout(BEACON, paused).await;
    pages.requests_judged().await;
    let newest = pages.lock().writes.awaited().map(|sent| sent.at).max();
    if let Some(at) = newest {
        let answered = pages.until(|state| state.writes.awaited().next().is_none().then_some(()));
        let _ = tokio::time::timeout_at(at + STATUS, answered).await;
    }
}

/// The frames in which an action is being watched. Dropping this ends it there.
struct WatchedFrames(Vec<Frame>);

impl WatchedFrames {
    fn add(&mut self, frames: &[Frame]) {
        self.0.retain(|frame| !frames.contains(frame));
        self.0.extend_from_slice(frames);
    }
}

impl Drop for WatchedFrames {
    fn drop(&mut self) {
        self.0.iter().for_each(Frame::end_action);
    }
}

/// Waits for what follows when a person has answered for the writes that `waited`.
pub async fn settle_writes(pages: &Arc<Pages>, waited: &[Arc<OutgoingRequest>]) {
    let done = pages.until(|state| {
        let has_waited = |write: &Write| waited.iter().any(|it| Arc::ptr_eq(it, &write.outgoing));
        let is_open = state.writes.waiting.iter().any(has_waited)
            || state.writes.awaited().any(|sent| has_waited(&sent.write));
        (!is_open).then_some(())
    });
    let _ = tokio::time::timeout(REQUESTS, done).await;
    settle(pages, None).await;
}

pub async fn wait_for_document(pages: &Pages) {
    let _ = tokio::time::timeout(Duration::from_millis(20), pages.next_change()).await;
    wait_for_quiet(pages, &mut Instant::now()).await;
}

/// Returns the current tab and the count of activity once the browser's side is quiet, or
/// nothing if no page is left to ask.
async fn wait_for_quiet(pages: &Pages, since: &mut Instant) -> Option<(u32, u64)> {
    loop {
        if pages.requests_judged().await {
            restart_waits(&mut pages.lock(), since);
        }
        let changed = pages.next_change();
        let until = {
            let mut state = pages.lock();
            let tab = state.current.filter(|&tab| state.blocker(tab).is_none())?;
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

/// The time for which a request was held counts against no wait.
fn restart_waits(state: &mut PagesState, since: &mut Instant) {
    *since = Instant::now();
    for frame in state
        .tabs
        .iter_mut()
        .flat_map(|tab| tab.frames.values_mut())
    {
        if let Loading::Fetching { since: began, .. } = &mut frame.loading {
            *began = *since;
        }
    }
}

/// The first moment at which something that is awaited runs out of time.
fn busy_until(state: &PagesState, since: Instant) -> Option<Instant> {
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
    let by_input = state.cause.triggers.input_began().is_some();
    let requests = state.cause.awaited.values().map(|request| {
        let pause = if request.is_stream && by_input {
            STREAM
        } else {
            BODY
        };
        request
            .answered
            .map_or(since + REQUESTS, |at| (at + pause).min(since + REQUESTS))
    });
    let downloads = state
        .downloads
        .values()
        .map(|download| download.since + DOWNLOAD);
    let now = Instant::now();
    frames
        .chain(requests)
        .chain(
            state
                .cause
                .sockets
                .deadlines()
                .map(|until| until.min(since + 2 * REQUESTS)),
        )
        .chain(downloads)
        .chain(state.cause.expects_tab.map(|at| at + INTENT))
        .filter(|&until| until > now)
        .min()
}

fn note_pending(
    state: &mut PagesState,
    masker: &SharedMasker,
    first_request: u64,
    at_rest: bool,
    delivery: Option<Delivery>,
) {
    let Some(tab) = state.current_tab().filter(|tab| tab.dialog.is_none()) else {
        return;
    };
    let is_loading = !matches!(tab.main().loading, Loading::Idle | Loading::Requested(_));
    let mut pending: Vec<_> = state
        .requests
        .iter()
        .filter(|request| {
            let is_awaited = (state.cause.awaited.get(&request.id))
                .is_some_and(|awaited| awaited.answered.is_none() || !at_rest);
            let is_of_load = is_loading
                && request.number >= first_request
                && !matches!(request.kind.as_str(), "websocket" | "eventsource");
            let is_held = (state.writes.waiting.iter())
                .any(|write| write.outgoing.request.url.as_str() == request.url);
            (is_awaited || is_of_load) && !is_held && !request.is_stream
        })
        .collect();
    pending.sort_by_key(|request| (&request.method, &request.url));
    let mut lines: Vec<_> = pending
        .iter()
        .map(|request| request.line("Still pending: ", masker))
        .collect();
    lines.dedup();
    lines.extend(delivery.iter().flat_map(|delivery| delivery.pending(state)));
    lines.extend(state.cause.sockets.pending(masker));
    for line in lines {
        state.notes.add(Rank::Pending, line);
    }
}
