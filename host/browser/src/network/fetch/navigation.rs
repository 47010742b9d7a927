//! Watches the request of a document that the caller opens: holds its user and password, and
//! keeps the tab on its old page when the new one cannot be reached.

use tabwarden_cdp::fetch::{
    DisableParams, EnableParams, FailRequestParams, RequestPattern, RequestStage,
};
use tabwarden_cdp::network::{ErrorReason, ResourceType};

use super::paused::Paused;
use crate::error::Result;
use crate::page::{Credentials, LoadFailure, Opening, Route, Tab};

/// Dropping it ends the watch.
pub struct NavigationWatch(Tab);

impl NavigationWatch {
    pub fn start(tab: &Tab, credentials: Option<Credentials>) -> Result<Self> {
        let documents = |stage| RequestPattern {
            url_pattern: None,
            resource_type: Some(ResourceType::Document),
            request_stage: Some(stage),
        };
        tab.state(|tab| {
            tab.opening = Some(Opening {
                credentials,
                failure: None,
            });
            if tab.is_always_paused {
                return;
            }
            tab.link.fire(EnableParams {
                patterns: Some(vec![
                    documents(RequestStage::Request),
                    documents(RequestStage::Response),
                ]),
                handle_auth_requests: Some(true),
            });
        })?;
        Ok(Self(tab.clone()))
    }

    /// Why the request failed, if the tab was kept on its old page.
    pub fn take_failure(&self) -> Option<LoadFailure> {
        self.0
            .state(|tab| tab.opening.as_mut()?.failure.take())
            .ok()?
    }
}

impl Drop for NavigationWatch {
    fn drop(&mut self) {
        let _ = self.0.state(|tab| {
            tab.opening = None;
            if !tab.is_always_paused {
                tab.link.fire(DisableParams {});
            }
        });
    }
}

/// From now on, every request of the tab gets an empty page, and none leaves.
pub fn serve_empty_pages(tab: &Tab) -> Result<()> {
    tab.state(|tab| {
        tab.is_spare = true;
        tab.link.fire(EnableParams::default());
    })
}

/// Returns whether it has answered the request, which otherwise is still paused.
pub fn answers(route: &Route, paused: &Paused) -> bool {
    let id = paused.request_id.clone();
    let mut state = route.pages.lock();
    let Some(tab) = state.tab(route.tab) else {
        return false;
    };
    if tab.is_spare {
        route.link.fire(super::empty_pages::page(id));
        return true;
    }
    let opening = tab
        .opening
        .as_mut()
        .filter(|_| paused.is_document() && paused.frame_id == tab.target);
    let has_failed = opening.is_some_and(|opening| {
        opening.failure = paused.response_error_reason.as_deref().and_then(|code| {
            // The gateway may have put the true cause on record. "Failed" hides it, and only a
            // navigation that runs its course reveals it then.
            let reported = (code != "Failed").then(|| LoadFailure::from_code(code));
            opening.failure.take().or(reported)
        });
        opening.failure.is_some()
    });
    if has_failed {
        route
            .link
            .fire(FailRequestParams::new(id, ErrorReason::Aborted));
    }
    has_failed
}
