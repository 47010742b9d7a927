//! Asks the hooks about a request, and tells the session what did not get through.

use tabwarden_policy::Refusal;
use url::Url;

use super::dial::{DialError, place};
use crate::hooks::OutgoingRequest;
use crate::notes::{Line, Rank};
use crate::page::{Loading, Pages};
use crate::view::Sites;

/// Judges a request against `[[requests]]`. The hooks record their own verdict.
pub async fn by_rules(pages: &Pages, request: &OutgoingRequest) -> Result<(), Refusal> {
    // A person may be asked, and the call waits for the answer.
    let _held = pages.hold_request();
    let verdict = pages.hooks().request(request).await;
    verdict.inspect_err(|refusal| note(pages, request, refusal))
}

/// Reports an address that the policy does not admit.
pub fn refuse(pages: &Pages, request: &OutgoingRequest, refusal: &Refusal) {
    pages
        .hooks()
        .refused(refusal, request.url.as_str(), request.is_requested);
    note(pages, request, refusal);
}

fn note(pages: &Pages, request: &OutgoingRequest, refusal: &Refusal) {
    let url = request.url.as_str();
    let sender = request
        .frame_url
        .as_deref()
        .filter(|_| !request.is_requested);
    let line = Line::new(format!("Blocked by the policy ({}): ", refusal.rule))
        .request(
            &pages.masker,
            Sites::of([url].into_iter().chain(sender)),
            &request.method,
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
