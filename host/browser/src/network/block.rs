//! Asks the hooks about a request, and tells the session what did not get through.

use std::sync::Arc;

use tabwarden_policy::Refusal;
use url::Url;

use super::dial::{DialError, place};
use crate::hooks::{OutgoingRequest, Purpose, Release, Ruling, Trigger};
use crate::notes::{Line, Rank};
use crate::page::{Loading, Pages, PagesState, Write};
use crate::view::Sites;

/// Judges a request by what it is. The hooks record their own verdict. `network_id` is the id
/// under which an action may be waiting for it. Returns None if its page gave it up while it waited for a later call.
pub async fn by_rules(pages: &Pages, write: &Write, network_id: Option<&str>) -> Option<Release> {
    let (outgoing, hooks) = (&write.outgoing, pages.hooks());
    let mut guarded = None;
    if let Some(guarding) = hooks.guard(outgoing) {
        guarded = (outgoing.trigger != Trigger::Page).then(|| pages.guard_write());
        if let Err(refusal) = guarding.await {
            note(pages, write, &refusal);
            return Some(Err(refusal));
        }
    }
    let ruling = {
        // A person may be asked, and the call waits for the answer.
        let _held = pages.hold_request();
        hooks.request(outgoing).await
    };
    let release = match ruling {
        Ruling::Now(release) => release,
        Ruling::Later(release) => {
            drop(guarded);
            wait(pages, write, network_id, release).await?
        }
    };
    Some(release.inspect_err(|refusal| note(pages, write, refusal)))
}

/// Puts a write whose sender is unknown to the guards of the sessions that it may belong to.
/// Returns whether it may leave.
pub async fn stray_by_guards(sessions: &[Arc<Pages>], outgoing: OutgoingRequest) -> bool {
    let [only] = sessions else {
        // No guard is told, since it may be another session's.
        let is_guarded = (sessions.iter()).any(|pages| pages.hooks().guard(&outgoing).is_some());
        if is_guarded {
            tracing::warn!(
                "Blocked a write from a page that has closed, which no guard could judge."
            );
        }
        return !is_guarded;
    };
    let (write, hooks) = (Write::new(&mut only.lock(), outgoing), only.hooks());
    let Some(guarding) = hooks.guard(&write.outgoing) else {
        return true;
    };
    (guarding
        .await
        .inspect_err(|refusal| note(only, &write, refusal)))
    .is_ok()
}

async fn wait(
    pages: &Pages,
    write: &Write,
    network_id: Option<&str>,
    release: impl Future<Output = Release>,
) -> Option<Release> {
    let is_open =
        |state: &mut PagesState| network_id.is_some_and(|id| state.requests.get(id).is_some());
    let was_open = pages.update(|state| {
        network_id.and_then(|id| state.cause.awaited.remove(id));
        state.writes.waiting.push(write.clone());
        // A beacon outlasts its page.
        is_open(state) && write.outgoing.purpose != Purpose::Beacon
    });
    let given_up =
        pages.until(|state| (state.tabs.is_empty() || (was_open && !is_open(state))).then_some(()));
    let release = tokio::select! {
        release = release => Some(release),
        () = given_up => None,
    };
    // Nobody is woken until the outcome is noted.
    let mut state = pages.lock();
    (state.writes.waiting).retain(|it| !Arc::ptr_eq(&it.outgoing, &write.outgoing));
    if release.is_none() && write.outgoing.trigger != Trigger::Page && !state.tabs.is_empty() {
        state.notes.push(write.withdrawn(&pages.masker));
    }
    release
}

/// Reports an address that the policy does not admit.
pub fn refuse(pages: &Pages, write: &Write, refusal: &Refusal) {
    let OutgoingRequest {
        request,
        is_requested,
        ..
    } = &*write.outgoing;
    (pages.hooks()).refused(refusal, request.url.as_str(), *is_requested);
    note_blocked(pages, &write.outgoing, refusal);
}

fn note(pages: &Pages, write: &Write, refusal: &Refusal) {
    let is_held = refusal.why_not_sent().is_some();
    if !is_held && (!write.outgoing.is_write() || pages.policy.version() == 1) {
        return note_blocked(pages, &write.outgoing, refusal);
    }
    let note = write.refused(&pages.masker, refusal);
    pages.update(|state| {
        if !is_held || state.writes.is_news(&write.outgoing) {
            state.notes.push(note);
        }
    });
}

fn note_blocked(pages: &Pages, outgoing: &OutgoingRequest, refusal: &Refusal) {
    let url = outgoing.request.url.as_str();
    let sender = (outgoing.frame_url.as_deref()).filter(|_| !outgoing.is_requested);
    let line = Line::new(format!("Blocked by the policy ({}): ", refusal.rule))
        .request(
            &pages.masker,
            Sites::of([url].into_iter().chain(sender)),
            &outgoing.request.method,
            url,
        )
        .words(if refusal.force_would_help() {
            " (it needs force)"
        } else {
            ""
        });
    pages.note(Rank::Blocked, line);
}

/// Says why the gateway could not connect. The browser sees only a closed connection.
pub fn unreachable(pages: &Pages, url: &Url, error: &DialError) {
    let same_place = |other: &str| Url::parse(other).is_ok_and(|other| place(&other) == place(url));
    pages.update(|state| {
        state.writes.cut_off(same_place);
        let there = || state.requests.iter().filter(|request| same_place(&request.url));
        let is_document = there().any(|request| request.kind == "document");
        let sites = there().next().map(|request| request.sites.clone());
        let opening = state
            .current_tab()
            .filter(|tab| {
                matches!(&tab.main().loading, Loading::Fetching { url, .. } if is_document || same_place(url))
            })
            .and_then(|tab| tab.opening.as_mut());
        match opening {
            Some(opening) => opening.failure = Some(error.failure()),
            None => {
                let sites = sites.unwrap_or_else(|| Sites::of([url]));
                let line = Line::new("Could not connect to ")
                    .page(pages.masker.text(sites, &place(url), usize::MAX))
                    .words(format!(": {error}."));
                state.notes.add(if is_document { Rank::Status } else { Rank::Request }, line);
            }
        }
    });
}
