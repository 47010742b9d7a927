//! Gets a tab back from a script that never ends.

use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::page;
use chromiumoxide_cdp::cdp::js_protocol::runtime::{EvaluateParams, TerminateExecutionParams};

use super::script::replaced;
use super::{Session, dialog};
use crate::state::{Loading, Rank};
use crate::{Error, Result};

const PROBE_LIMIT: Duration = Duration::from_secs(3);

impl Session {
    /// The current tab, able to navigate even if its page is in an endless loop.
    pub(super) async fn tab_to_leave(&mut self) -> Result<u32> {
        self.accept_loss();
        let tab = self.tab().await?;
        if let Some(blocked) = dialog::blocking(&self.shared.lock(), tab) {
            return Err(blocked);
        }
        let link = self.link(tab)?;
        let (is_stuck, loading, is_new) = {
            let mut state = self.shared.lock();
            let tab = state.tab(tab).ok_or_else(replaced)?;
            (
                std::mem::take(&mut tab.stuck),
                tab.main().loading.clone(),
                tab.url() == "about:blank" && tab.opener.is_none(),
            )
        };
        if matches!(loading, Loading::Fetching { .. }) {
            let _ = self
                .answer(tab, PROBE_LIMIT, link.run(page::StopLoadingParams {}))
                .await;
        }
        if !is_stuck && (is_new || self.responds(tab).await) {
            return Ok(tab);
        }
        if self.interrupt(tab).await {
            return Ok(tab);
        }
        self.discard_tab(tab).await;
        let new = self.make_tab().await?;
        self.shared.lock().notes.add(
            Rank::Loss,
            format!("Tab {tab} did not answer, so tab {new} has replaced it."),
        );
        Ok(new)
    }

    pub(super) async fn responds(&self, tab: u32) -> bool {
        let Ok(link) = self.link(tab) else {
            return false;
        };
        !matches!(
            self.answer(tab, PROBE_LIMIT, link.run(EvaluateParams::new("0")))
                .await,
            Err(Error::Timeout(_))
        )
    }

    /// Stops the script that is running, and gives whether the page answers again.
    pub(super) async fn interrupt(&self, tab: u32) -> bool {
        let Ok(link) = self.link(tab) else {
            return false;
        };
        link.fire(TerminateExecutionParams {});
        // If nothing was running, the first probe is what gets stopped.
        self.responds(tab).await && self.responds(tab).await
    }
}
