//! Asks the policy about a request, and tells the session what did not get through.

use chromiumoxide_cdp::cdp::browser_protocol::fetch::FailRequestParams;
use chromiumoxide_cdp::cdp::browser_protocol::network::ErrorReason;
use serde::Deserialize;
use tabwarden_policy::Refusal;
use url::Url;

use super::dial::{DialError, place};
use crate::cdp::Event;
use crate::events::Route;
use crate::state::{Loading, Rank, Shared, clip};
use crate::{RequestAttempt, RequestState};

/// Judges a request against `[[requests]]`. The warden records its own verdict.
pub async fn by_rules(shared: &Shared, request: &RequestAttempt) -> Result<(), Refusal> {
    // A person may be asked, and the call waits for the answer.
    shared.update(|state| state.held += 1);
    let verdict = shared.warden().request(request).await;
    if let Err(refusal) = &verdict {
        note(shared, &request.method, &request.url, refusal);
    }
    shared.update(|state| state.held = state.held.saturating_sub(1));
    verdict
}

/// Reports an address that the policy does not admit.
pub fn refuse(shared: &Shared, what: &str, url: &Url, refusal: &Refusal, ends_call: bool) {
    shared.warden().refused(refusal, url.as_str(), ends_call);
    note(shared, what, url, refusal);
}

fn note(shared: &Shared, what: &str, url: &Url, refusal: &Refusal) {
    shared.update(|state| {
        let url = clip(&state.request_masker.mask(url.as_str()), 150);
        let mut line = format!("Blocked by the policy ({}): {what} {url}", refusal.rule);
        if refusal.force_would_help() {
            line.push_str(" (it needs force)");
        }
        state.notes.add(Rank::Blocked, line);
    });
}

/// Says why the gateway could not connect. The browser sees only a closed connection.
pub fn unreachable(shared: &Shared, url: &Url, error: &DialError) {
    let same_place = |other: &str| Url::parse(other).is_ok_and(|other| place(&other) == place(url));
    shared.update(|state| {
        let is_document = state.traffic.recent().entries.iter().any(|request| {
            request.kind == "document"
                && request.state == RequestState::Pending
                && same_place(&request.url)
        });
        let opening = state
            .current_tab()
            .filter(|tab| {
                matches!(&tab.main().loading, Loading::Fetching { url, .. } if is_document || same_place(url))
            })
            .and_then(|tab| tab.opening.as_mut());
        match opening {
            Some(opening) => opening.failure = Some(error.code()),
            None => {
                let line = format!("Could not connect to {}: {error}.", place(url));
                let rank = if is_document { Rank::Status } else { Rank::Request };
                state.notes.add(rank, line);
            }
        }
    });
}

/// Ends a failed navigation whose true cause is already on record, and leaves
/// the tab on its old page. Gives whether this was one.
pub fn explained_failure(route: &Route, event: &Event<'_>) -> bool {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Paused {
        request_id: String,
        frame_id: String,
        response_error_reason: Option<String>,
    }
    let Some(paused) = event
        .parse::<Paused>()
        .filter(|paused| paused.frame_id == route.target)
    else {
        return false;
    };
    let mut state = route.shared.lock();
    let Some(opening) = state.tab(route.tab).and_then(|tab| tab.opening.as_mut()) else {
        return false;
    };
    if paused.response_error_reason.is_none() {
        // An answer came after all: what failed was a spare connection.
        opening.failure = None;
    }
    if opening.failure.is_some() {
        route.link.fire(FailRequestParams::new(
            paused.request_id,
            ErrorReason::Aborted,
        ));
    }
    opening.failure.is_some()
}
