//! A tab in which the page script reaches an origin's storage. We supply its empty pages
//! ourselves, so no request leaves and no script of the site runs.

use tabwarden_cdp::{network, page};
use tokio::time::timeout;

use crate::error::{Error, Result};
use crate::instance::Context;
use crate::network::serve_empty_pages;
use crate::page::recover::PROBE_TIMEOUT;
use crate::page::{Frame, MAX_TABS, PAGE_TIMEOUT, Tab};
use crate::session::navigate::wait_for_commit;

/// The caller never sees it. Dropping it closes it, and frees its number.
pub struct SpareTab<'a>(&'a Context, Tab);

impl<'a> SpareTab<'a> {
    pub async fn new(context: &'a Context) -> Result<Self> {
        Self(context, context.new_tab().await?).cut_off()
    }

    /// One that starts with a copy of a tab's session storage. None if the page may open no window.
    pub async fn copy_of(context: &'a Context, tab: &Tab) -> Option<Self> {
        let pages = context.pages();
        let last = Some(pages.lock())
            .filter(|state| state.tabs.len() < MAX_TABS)
            .map(|state| state.last_tab)?;
        let main = tab.main_frame().ok()?;
        let opening = main.call_within::<bool>(PROBE_TIMEOUT, "openCopy", [(); 0]);
        opening.await.ok()?.then_some(())?;
        let opened = pages.until(|state| {
            let mut new = state.tabs.iter().filter(|new| new.id > last && !new.used);
            Some(new.find(|new| new.opener == Some(tab.id))?.id)
        });
        let id = timeout(PAGE_TIMEOUT, opened).await.ok()?;
        let spare = Self(context, Tab::unrestricted(pages, id)).cut_off().ok()?;
        // A navigation could overtake its set-up.
        let ready = spare.1.link().ok()?.run(page::GetFrameTreeParams {});
        spare.1.wait(PAGE_TIMEOUT, ready).await.ok()?;
        Some(spare)
    }

    pub async fn visit(&self, origin: &str) -> Result<Frame> {
        let tab = &self.1;
        let before = tab.main_frame()?;
        let navigating = tab.link()?.run(page::NavigateParams::new(origin));
        tab.wait(PAGE_TIMEOUT, navigating).await?;
        wait_for_commit(&before).await;
        tab.main_frame()
    }

    fn cut_off(self) -> Result<Self, Error> {
        let link = self.1.link()?;
        link.fire(network::SetBypassServiceWorkerParams::new(true));
        link.fire(network::DisableParams {});
        serve_empty_pages(&self.1)?;
        Ok(self)
    }
}

impl Drop for SpareTab<'_> {
    fn drop(&mut self) {
        let (pages, id) = (self.0.pages(), self.1.id);
        // A result names a tab that was lost, so its number stays taken.
        if self.1.is_gone() {
            return;
        }
        pages.clean_up(self.0.close_tab(id));
        pages.update(|state| state.last_tab -= u32::from(state.last_tab == id));
    }
}
