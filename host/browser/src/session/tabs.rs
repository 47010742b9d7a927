//! The session's context and tabs: making, listing, choosing and closing them.

use std::time::Duration;

use crate::Permit;
use chromiumoxide_cdp::cdp::browser_protocol::page::{BringToFrontParams, GetFrameTreeParams};
use chromiumoxide_cdp::cdp::browser_protocol::target::CloseTargetParams;
use tabwarden_policy::cap::Navigate;

use super::Session;
use super::script::replaced;
use crate::state::Rank;
use crate::{Error, Result, TabInfo};

const TAB_LIMIT: Duration = Duration::from_secs(30);
const MOST_TABS: usize = 50;

impl Session {
    /// The current tab, made if there is none. It fails once after a loss,
    /// since the caller still has the lost page in mind.
    pub(super) async fn tab(&mut self) -> Result<u32> {
        self.touched = true;
        self.notice_dead_browser();
        if let Some(lost) = self.shared.lock().lost.take() {
            return Err(Error::Failed(lost));
        }
        self.first_tab().await
    }

    /// For operations that do not depend on the lost page: the loss becomes a line of the result.
    pub(super) fn accept_loss(&mut self) {
        self.touched = true;
        self.notice_dead_browser();
        let mut state = self.shared.lock();
        if let Some(lost) = state.lost.take() {
            state.notes.add(
                Rank::Loss,
                lost.split(" Open a URL")
                    .next()
                    .unwrap_or_default()
                    .to_owned(),
            );
        }
    }

    pub(super) fn notice_dead_browser(&mut self) {
        if let Some(dead) = self
            .context
            .take_if(|context| context.instance.connection.is_closed())
        {
            dead.instance.report_loss();
        }
    }

    pub(super) async fn first_tab(&mut self) -> Result<u32> {
        let current = self.shared.lock().current;
        match current {
            Some(tab) => Ok(tab),
            None => self.make_tab().await,
        }
    }

    pub(super) async fn ensure_context(&mut self) -> Result<()> {
        self.notice_dead_browser();
        if self.context.is_none() {
            self.context = Some(self.browsers.context(&self.shared, self.primary).await?);
            if let Err(error) = Box::pin(self.restore_logins()).await {
                self.close_context().await;
                return Err(error);
            }
        }
        Ok(())
    }

    pub(super) async fn make_tab(&mut self) -> Result<u32> {
        self.ensure_context().await?;
        let tab = self.blank_tab().await?;
        self.shared.lock().current = Some(tab);
        Ok(tab)
    }

    pub(super) async fn blank_tab(&self) -> Result<u32> {
        let context = self.context.as_ref().ok_or_else(replaced)?;
        let making = async {
            let target = context.create_tab().await?;
            let adopted = self.shared.until(|state| {
                let tab = state.tabs.iter_mut().find(|tab| tab.target == target)?;
                tab.announced = true;
                tab.frames.get_mut(&target)?.loading = crate::state::Loading::Idle;
                Some(tab.id)
            });
            tokio::select! {
                // A navigation can overtake the set-up of a tab, so wait until its page has had all of that.
                tab = adopted => Ok(self.link(tab)?.run(GetFrameTreeParams {}).await.map(|()| tab)?),
                () = context.instance.connection.closed() => Err(crate::cdp::CdpError::Closed.into()),
            }
        };
        let made = tokio::time::timeout(TAB_LIMIT, making).await;
        made.map_err(|_| {
            Error::Timeout(
                "The browser did not open a tab in time. The machine may be out of memory.".into(),
            )
        })?
    }

    pub(super) async fn discard_tab(&self, id: u32) {
        let tab = self.shared.update(|state| state.remove_tab(id));
        if let (Some(tab), Some(context)) = (tab, &self.context) {
            // The browser reports the closing later, when a spare tab's number may be another's.
            context.instance.drop_routes_of(&self.shared, id);
            let _ = tokio::time::timeout(
                TAB_LIMIT,
                context
                    .instance
                    .root()
                    .run(CloseTargetParams::new(tab.target)),
            )
            .await;
        }
    }

    /// Closes a tab that the caller never saw, whose number is then free again.
    pub(super) async fn discard_spare_tab(&self, id: u32) {
        self.discard_tab(id).await;
        self.shared
            .update(|state| state.last_tab -= u32::from(state.last_tab == id));
    }

    pub(super) async fn close_context(&mut self) {
        self.keep_session_cookies().await;
        let closing = self.context.take().map(|mut context| context.close());
        self.shared.update(|state| state.reset());
        if let Some(closing) = closing {
            let _ = tokio::time::timeout(TAB_LIMIT, closing).await;
        }
    }

    pub async fn tabs(&mut self, _: &Permit<Navigate>) -> Result<Vec<TabInfo>> {
        self.accept_loss();
        let (ids, current): (Vec<u32>, _) = {
            let state = self.shared.lock();
            (state.tabs.iter().map(|tab| tab.id).collect(), state.current)
        };
        let places = ids.into_iter().filter_map(|id| self.main_place(id).ok());
        let session = &*self;
        let listing = places.map(|place| async move {
            let page = session.page(&place, session.title(&place).await);
            TabInfo {
                id: place.tab,
                title: page.title,
                url: page.url,
                current: current == Some(place.tab),
            }
        });
        Ok(futures::future::join_all(listing).await)
    }

    pub async fn new_tab(&mut self, _: &Permit<Navigate>, url: Option<&str>) -> Result<()> {
        let address = url.map(|url| self.address(url)).transpose()?;
        self.accept_loss();
        let (count, previous) = {
            let mut state = self.shared.lock();
            // The blank tab that was made ahead of need is as good as a new one.
            let unused = state.tabs.len() == 1 && state.current_tab().is_some_and(|tab| !tab.used);
            (state.tabs.len(), state.current.map(|tab| (tab, unused)))
        };
        if count >= MOST_TABS {
            return Err(Error::Invalid(format!(
                "This session has {MOST_TABS} tabs, which is the limit. Close one first."
            )));
        }
        let tab = match previous {
            Some((tab, true)) => tab,
            _ => self.make_tab().await?,
        };
        self.shared.lock().tab(tab).ok_or_else(replaced)?.used = true;
        let Some((url, credentials)) = address else {
            return Ok(());
        };
        let loaded = self.load(tab, &url, credentials).await;
        if loaded.is_err() {
            self.discard_tab(tab).await;
            let mut state = self.shared.lock();
            state.current = previous
                .map(|(tab, _)| tab)
                .filter(|&tab| state.tab(tab).is_some())
                .or(state.current);
        }
        loaded.map(drop)
    }

    pub async fn select_tab(&mut self, _: &Permit<Navigate>, id: u32) -> Result<()> {
        self.accept_loss();
        self.require_tab(id)?;
        self.shared.update(|state| {
            state.current = Some(id);
            state
                .tab(id)
                .map(|tab| tab.link.fire(BringToFrontParams {}))
        });
        self.settle(None).await;
        Ok(())
    }

    pub async fn close_tab(&mut self, _: &Permit<Navigate>, id: Option<u32>) -> Result<()> {
        let id = match id {
            Some(id) => id,
            // After a loss, "the current tab" is not the one that the caller means.
            None => self.tab().await?,
        };
        self.accept_loss();
        self.require_tab(id)?;
        self.discard_tab(id).await;
        Ok(())
    }

    pub async fn close(&mut self, _: &Permit<Navigate>) -> Result<()> {
        self.close_context().await;
        self.touched = false;
        Ok(())
    }

    fn require_tab(&self, id: u32) -> Result<()> {
        let state = self.shared.lock();
        if state.tabs.iter().any(|tab| tab.id == id) {
            return Ok(());
        }
        let open: Vec<String> = state.tabs.iter().map(|tab| tab.id.to_string()).collect();
        let open = if open.is_empty() {
            "No tab is open".into()
        } else {
            format!("The open tabs are {}", open.join(", "))
        };
        Err(Error::Invalid(format!("There is no tab {id}. {open}.")))
    }
}
