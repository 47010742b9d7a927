//! Lets a request go, and follows a write to its status.

use std::sync::Arc;

use tabwarden_cdp::fetch::ContinueRequestParams;

use super::paused::Paused;
use super::routed::Delay;
use crate::cdp::Link;
use crate::hooks::Trigger;
use crate::page::{Outcome, Pages, Write, end_write};

/// A request that the policy lets through.
pub struct Admitted {
    pub pages: Arc<Pages>,
    pub write: Write,
    /// Whether it is a write that is followed from here, and not from its page's events.
    pub is_followed: bool,
    /// Whether a person approved this very write.
    pub was_asked: bool,
}

impl Admitted {
    pub fn is_shown(&self) -> bool {
        self.was_asked || self.write.outgoing.trigger != Trigger::Page
    }
}

pub async fn release(link: &Link, paused: &Paused, admitted: Admitted, delay: Option<Delay>) {
    let (pages, id) = (&admitted.pages, &paused.request_id);
    if !admitted.is_followed && delay.is_none() {
        return link.fire(ContinueRequestParams::new(id.clone()));
    }
    if admitted.is_followed {
        admitted.write.follow(pages, id, admitted.was_asked);
    }
    if let Some(delay) = delay {
        pages.update(|state| state.writes.delay(id, Some(delay.over.clone())));
        delay.wait().await;
    }
    let released = link.run(ContinueRequestParams {
        intercept_response: admitted.is_followed.then_some(true),
        ..ContinueRequestParams::new(id.clone())
    });
    if released.await.is_err() {
        let id = (paused.network_id.as_ref().filter(|_| !admitted.is_followed)).unwrap_or(id);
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
