//! Lets a write go, and follows it to its status.

use std::sync::Arc;

use tabwarden_cdp::fetch::ContinueRequestParams;

use super::paused::Paused;
use crate::cdp::Link;
use crate::page::{Outcome, Pages, Write, end_write};

/// `was_asked` says whether a person approved this very write.
pub async fn release(link: &Link, pages: &Pages, id: &str, write: Write, was_asked: bool) {
    write.follow(pages, id, was_asked);
    let released = link.run(ContinueRequestParams {
        intercept_response: Some(true),
        ..ContinueRequestParams::new(id.to_owned())
    });
    if released.await.is_err() {
        pages.update(|state| {
            let sent = state.writes.take(id).filter(|sent| sent.is_shown)?;
            state.notes.push(sent.write.withdrawn(&pages.masker));
            Some(())
        });
    }
}

/// Notes the status of a write, whose response is paused.
pub fn answered(sessions: &[Arc<Pages>], paused: &Paused) {
    let outcome = match paused.response_status_code {
        Some(status) => Outcome::Answered(status),
        None => Outcome::of_error(paused.response_error_reason.as_deref().unwrap_or_default()),
    };
    for pages in sessions {
        end_write(pages, &paused.request_id, &outcome);
    }
}
