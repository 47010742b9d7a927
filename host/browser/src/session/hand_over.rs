//! Letting another act in a call's place for a while, as a plugin's hook does after a load.

use std::sync::Arc;

use crate::hooks::PolicyHooks;
use crate::page::{Loading, Pages, PagesState};

/// The document in a tab's main frame.
pub struct LoadedDocument {
    pub tab: u32,
    /// No other document of the session has this number.
    pub document: u64,
    pub site: String,
    pub(super) is_parsing: bool,
}

/// Dropping it gives the session back to its call.
pub struct HandedOver<'a> {
    pages: &'a Pages,
    of_call: Arc<dyn PolicyHooks>,
}

impl<'a> HandedOver<'a> {
    pub(super) fn begin(pages: &'a Pages, hooks: Arc<dyn PolicyHooks>, actor: String) -> Self {
        let of_call = pages.hooks();
        pages.set_call_hooks(Some(hooks));
        pages.lock().actor = Some(actor);
        Self { pages, of_call }
    }
}

impl Drop for HandedOver<'_> {
    fn drop(&mut self) {
        self.pages.update(|state| {
            state.actor = None;
            // An action that was cut off would take the call's requests for its own.
            state.cause.end();
        });
        self.pages.set_call_hooks(Some(Arc::clone(&self.of_call)));
    }
}

/// None while a loss has yet to be reported, since using the tab would swallow that.
pub(super) fn loaded_document(state: &PagesState) -> Option<LoadedDocument> {
    let tab = state.shown_tab().filter(|_| state.lost.is_none())?;
    let main = tab.main();
    let is_readable = state.blocker(tab.id).is_none()
        && !tab.stuck
        && !main.is_error_page
        && !matches!(main.loading, Loading::Fetching { .. });
    let url = main.url.strip_prefix("blob:").unwrap_or(&main.url);
    (is_readable && url.starts_with("http")).then(|| LoadedDocument {
        tab: tab.id,
        document: main.document,
        site: tab.site(),
        is_parsing: matches!(main.loading, Loading::Parsing(_)),
    })
}
