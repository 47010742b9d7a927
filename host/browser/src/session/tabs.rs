//! Moving around a session: opening URLs, history, and listing, choosing and closing tabs.

use std::sync::Arc;

use tabwarden_cdp::page::{BringToFrontParams, StopLoadingParams};

use super::lifecycle::Session;
use super::navigate::{self, Destination, Step};
use crate::error::{Error, Result};
use crate::notes::{Line, Rank};
use crate::page::recover::{self, PROBE_TIMEOUT};
use crate::page::{Loading, MAX_TABS, PageInfo, Tab, settle};
use crate::view::View;

pub struct Tabs<'a> {
    session: &'a Session,
    view: Arc<dyn View>,
}

pub struct TabInfo {
    pub id: u32,
    pub page: PageInfo,
    pub current: bool,
}

/// A new tab whose page has not loaded. Dropping it closes the tab and goes back to the one before.
struct LoadingTab<'a> {
    session: &'a Session,
    id: Option<u32>,
    previous: Option<u32>,
}

impl<'a> Tabs<'a> {
    pub fn new(session: &'a Session, view: Arc<dyn View>) -> Self {
        Self { session, view }
    }

    pub async fn list(&self) -> Vec<TabInfo> {
        self.session.accept_loss();
        let pages = &self.session.pages;
        let (ids, current): (Vec<u32>, _) = {
            let state = pages.lock();
            (state.tabs.iter().map(|tab| tab.id).collect(), state.current)
        };
        let listing = ids.into_iter().map(|id| async move {
            let (pages, view) = (Arc::clone(pages), Arc::clone(&self.view));
            Some(TabInfo {
                id,
                page: Tab { pages, id, view }.page_info(None).await.ok()?,
                current: current == Some(id),
            })
        });
        futures::future::join_all(listing)
            .await
            .into_iter()
            .flatten()
            .collect()
    }

    /// Returns false if the tab stayed where it was: a download, an empty answer or a dialog.
    pub async fn open(&self, to: Destination) -> Result<bool> {
        to.check_port()?;
        loop {
            self.session.accept_loss();
            let tab = self.tab_to_leave().await?;
            // The browser may notice a crash only when the page is asked. Then the next tab is
            // tried, and in the end a new one.
            if !tab.is_gone() {
                return navigate::load(&tab, to).await;
            }
        }
    }

    /// Returns false if a dialog stopped it. A lost tab's history is lost with it, so that fails.
    pub async fn go(&self, step: Step) -> Result<bool> {
        navigate::go(&self.tab_to_leave().await?, step).await
    }

    pub async fn open_new(&self, to: Option<Destination>) -> Result<()> {
        to.iter().try_for_each(Destination::check_port)?;
        let (session, pages) = (self.session, &self.session.pages);
        session.accept_loss();
        let (count, previous, is_unused) = {
            let mut state = pages.lock();
            let is_unused = state.current_tab().is_some_and(|tab| !tab.used);
            (state.tabs.len(), state.current, is_unused)
        };
        if count >= MAX_TABS {
            return Err(Error::Invalid(format!(
                "This session has {MAX_TABS} tabs, which is the limit. Close one first."
            )));
        }
        // The blank tab that was made ahead of need is as good as a new one.
        let tab = match previous.filter(|_| count == 1 && is_unused) {
            Some(tab) => Tab::unrestricted(pages, tab),
            None => session.new_tab().await?,
        };
        tab.state(|tab| tab.used = true)?;
        if let Some(to) = to {
            let id = Some(tab.id);
            let mut loading = LoadingTab {
                session,
                id,
                previous,
            };
            navigate::load(
                &Tab {
                    view: Arc::clone(&self.view),
                    ..tab
                },
                to,
            )
            .await?;
            loading.id = None;
        }
        Ok(())
    }

    pub async fn select(&self, id: u32) -> Result<()> {
        self.session.accept_loss();
        let pages = &self.session.pages;
        self.require_tab(id)?.link()?.fire(BringToFrontParams {});
        pages.update(|state| state.current = Some(id));
        settle::settle(pages, None).await;
        Ok(())
    }

    /// Closes a tab, or else the current one.
    pub async fn close(&self, id: Option<u32>) -> Result<()> {
        let id = match id {
            Some(id) => id,
            // After a loss, "the current tab" is not the one that the caller means.
            None => self.session.tab(Arc::clone(&self.view)).await?.id,
        };
        self.session.accept_loss();
        self.require_tab(id)?;
        self.discard(id).await;
        Ok(())
    }

    pub async fn close_all(&self) {
        self.session.close().await;
    }

    async fn discard(&self, id: u32) {
        if let Some(context) = self.session.context() {
            context.close_tab(id).await;
        }
    }

    fn require_tab(&self, id: u32) -> Result<Tab> {
        let pages = &self.session.pages;
        let open: Vec<u32> = pages.lock().tabs.iter().map(|tab| tab.id).collect();
        if open.contains(&id) {
            return Ok(Tab::unrestricted(pages, id));
        }
        let open: Vec<String> = open.iter().map(u32::to_string).collect();
        let open = match open.is_empty() {
            true => "No tab is open".into(),
            false => format!("The open tabs are {}", open.join(", ")),
        };
        Err(Error::Invalid(format!("There is no tab {id}. {open}.")))
    }

    /// The current tab, able to navigate even if its page is in an endless loop.
    async fn tab_to_leave(&self) -> Result<Tab> {
        let tab = self.session.tab(Arc::clone(&self.view)).await?;
        tab.require_no_dialog()?;
        let (is_stuck, is_fetching, is_new) = tab.state(|tab| {
            (
                std::mem::take(&mut tab.stuck),
                matches!(tab.main().loading, Loading::Fetching { .. }),
                tab.url() == "about:blank" && tab.opener.is_none(),
            )
        })?;
        if is_fetching {
            let _ = tab
                .wait(PROBE_TIMEOUT, tab.link()?.run(StopLoadingParams {}))
                .await;
        }
        if (!is_stuck && (is_new || recover::responds(&tab).await))
            || recover::interrupt(&tab).await
        {
            return Ok(tab);
        }
        self.discard(tab.id).await;
        let id = self.session.new_tab().await?.id;
        let line = format!(
            "Tab {} did not answer, so tab {id} has replaced it.",
            tab.id
        );
        tab.pages.note(Rank::Loss, Line::new(line));
        Ok(Tab { id, ..tab })
    }
}

impl Drop for LoadingTab<'_> {
    fn drop(&mut self) {
        let (Some(id), Some(context)) = (self.id, self.session.context()) else {
            return;
        };
        let pages = &self.session.pages;
        pages.clean_up(context.close_tab(id));
        let mut state = pages.lock();
        state.current = self
            .previous
            .filter(|&tab| state.tab(tab).is_some())
            .or(state.current);
    }
}
