//! Remembers which requests a route has touched. The mark goes by the browser's id for a request
//! and by nothing in its answer, so no server can forge it.

use std::collections::{HashSet, VecDeque};

use tokio_util::sync::CancellationToken;

use super::pages::Pages;
use super::state::PagesState;
use super::triggers::hash;
use crate::events::{Event, RequestChange, Routed};
use crate::notes::{Line, Note, Rank};
use crate::view::{SharedMasker, Sites};

const MAX_EARLY: usize = 5000;

#[derive(Clone)]
pub struct Mark {
    pub effect: Routed,
    /// Such as `mocked with 201`.
    pub outcome: String,
    /// Cancelled once the request waits no longer.
    pub delay: Option<CancellationToken>,
}

#[derive(Default)]
pub struct Marks {
    /// Those of the requests that their pages have yet to report, oldest first.
    early: VecDeque<(u64, Mark)>,
    /// The frames whose documents are mocks.
    mocked_frames: HashSet<String>,
}

impl Mark {
    pub fn is_waiting(&self) -> bool {
        self.delay.as_ref().is_some_and(|it| !it.is_cancelled())
    }
}

/// The hops of a redirect share their id, so the method and the URL say which is meant.
pub fn set(pages: &Pages, id: &str, method: &str, url: &str, mark: Mark) {
    let is_reported = pages.update(|state| {
        let is_reported = (state.requests.get(id))
            .is_some_and(|it| it.mark.is_none() && it.method == method && it.url == url);
        if is_reported {
            attach(state, &pages.masker, id, &mark);
        } else {
            let early = &mut state.requests.marks.early;
            early.drain(..early.len().saturating_sub(MAX_EARLY - 1));
            early.push_back((hash((id, method, url)), mark.clone()));
        }
        is_reported
    });
    if is_reported {
        announce(pages, id, mark.effect);
    }
}

/// Gives a request that was just reported the mark that came ahead of it. [`announce`] that next.
pub fn catch_up(state: &mut PagesState, masker: &SharedMasker, id: &str) -> Option<Routed> {
    state.requests.marks.early.front()?;
    let request = state.requests.get(id)?;
    let key = hash((id, request.method.as_str(), request.url.as_str()));
    let early = &mut state.requests.marks.early;
    let (_, mark) = early.remove(early.iter().position(|(it, _)| *it == key)?)?;
    attach(state, masker, id, &mark);
    Some(mark.effect)
}

pub fn announce(pages: &Pages, id: &str, effect: Routed) {
    pages.emit(&Event::Request {
        id: id.into(),
        change: RequestChange::Routed(effect),
    });
}

/// A write that is followed from its page's events has the same id there.
fn attach(state: &mut PagesState, masker: &SharedMasker, id: &str, mark: &Mark) {
    if let Some(request) = state.requests.get(id) {
        request.mark = Some(mark.clone());
    }
    if mark.effect == Routed::Delayed {
        state.writes.delay(id, mark.delay.clone());
    } else if let Some(kept) = state.writes.take(id).filter(|kept| kept.is_shown) {
        state.notes.push(kept.write.kept_by_route(masker, mark));
    }
}

/// Call it when a frame gets the answer that becomes its document.
pub fn document_answered(state: &mut PagesState, id: &str, frame: &str) {
    let mark = state.requests.get(id).and_then(|it| it.mark.as_ref());
    let is_mocked = mark.is_some_and(|mark| mark.effect == Routed::Mocked);
    let (frames, tabs) = (&mut state.requests.marks.mocked_frames, &state.tabs);
    frames.retain(|it| it != frame && tabs.iter().any(|tab| tab.frames.contains_key(it)));
    frames.extend(is_mocked.then(|| frame.to_owned()));
}

/// The lines that every result has while the current tab shows a mocked document.
pub fn standing_notes(state: &PagesState, masker: &SharedMasker) -> Vec<Note> {
    let Some(tab) = state.shown_tab() else {
        return Vec::new();
    };
    let line = |id: &String| {
        let frame = tab.frames.get(id).filter(|it| it.url.starts_with("http"))?;
        Some(match frame.parent {
            None => Line::new("This page is mocked: it came from a route, not from its server."),
            Some(_) => Line::new("This frame is mocked: ").page(masker.text(
                Sites::of([&frame.url]),
                &frame.url,
                150,
            )),
        })
    };
    let lines = state.requests.marks.mocked_frames.iter().filter_map(line);
    lines.map(|line| Note::new(Rank::Route, line)).collect()
}
