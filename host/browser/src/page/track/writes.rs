//! Follows the writes of `fetch` and XHR where the policy does not pause them.

use tabwarden_policy::{Body, Request};
use url::Url;

use super::requests::Sent;
use crate::hooks::OutgoingRequest;
use crate::page::targets::Route;
use crate::page::writes::Write;

/// `site` is that of the frame or the worker that sends it.
pub fn started(route: &Route, id: &str, sent: &Sent, site: String) -> Option<()> {
    let body = match &sent.post_data {
        Some(text) if !text.is_empty() => Body::Whole(text.as_bytes()),
        _ if sent.has_post_data => Body::Hidden,
        _ => Body::Whole(&[]),
    };
    let headers: Vec<_> = (sent.headers.iter().map(|(name, it)| (&**name, &**it))).collect();
    let request = Request::new(&sent.method, Url::parse(&sent.url).ok()?, &headers, body);
    // A GraphQL query's hint would otherwise be left for the next mutation.
    let hint = route.pages.lock().cause.triggers.take_hint(&request);
    if !request.is_write() {
        return None;
    }
    let from_current_tab = route.works_for_current_tab();
    let write = {
        let mut state = route.pages.lock();
        let backlog = state.receivers.backlog(&route.link);
        let timer = hint.and_then(|hint| hint.timer).or(backlog);
        let outgoing = OutgoingRequest {
            frame_url: Some(site),
            from_current_tab,
            trigger: state.cause.triggers.of_request(from_current_tab, timer),
            ..OutgoingRequest::new(request)
        };
        Write::new(&mut state, outgoing)
    };
    write.follow(&route.pages, id, false);
    Some(())
}
