//! Lets a write go, and follows it to its status.

use std::sync::Arc;

use chromiumoxide_cdp::cdp::browser_protocol::fetch::ContinueRequestParams;
use tokio::time::Instant;

use super::paused::Paused;
use crate::hooks::Trigger;
use crate::page::{Pages, SentWrite, Targets, Write};

/// `was_asked` says whether a person approved this very write.
pub async fn release(targets: &Targets, pages: &Pages, id: &str, write: Write, was_asked: bool) {
    let sent = SentWrite {
        id: id.into(),
        hooks: pages.hooks(),
        is_shown: was_asked || write.outgoing.trigger != Trigger::Page,
        at: Instant::now(),
        write,
    };
    if let Some(oldest) = pages.update(|state| state.writes.add(sent)) {
        oldest.hooks.sent(&oldest.write.outgoing, None);
    }
    let released = targets.browser().run(ContinueRequestParams {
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
    let outcome = match (paused.response_status_code, &paused.response_error_reason) {
        (Some(status), _) => status.to_string(),
        (None, reason) => format!("no answer: {}", reason.as_deref().unwrap_or_default()),
    };
    for pages in sessions {
        let found = pages.update(|state| {
            let sent = state.writes.take(&paused.request_id)?;
            if sent.is_shown {
                state.notes.push(sent.write.sent(&pages.masker, &outcome));
            }
            Some(sent)
        });
        if let Some(sent) = found {
            return (sent.hooks).sent(&sent.write.outgoing, paused.response_status_code);
        }
    }
}
