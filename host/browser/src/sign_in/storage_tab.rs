//! A tab that nobody sees, in which the page script reaches an origin's storage. It is given empty
//! pages, so no request leaves and no script of the site runs.

use std::time::Duration;

use serde_json::json;
use tabwarden_cdp::{network, page, target};
use tokio::time::timeout;

use super::script::AttachedTab;
use crate::cdp::{CdpError, Link};
use crate::network::empty_pages;
use crate::storage_state::{Exported, OriginState, Room};

const STORAGE_TIMEOUT: Duration = Duration::from_secs(30);

/// Dropping it closes it.
pub struct StorageTab {
    pub tab: AttachedTab,
    room: Room,
}

impl StorageTab {
    pub async fn open(browser: &Link, context: Option<&str>) -> Result<Self, CdpError> {
        let target = match new_tab(browser, context, true).await {
            // A browser with no other tab makes no hidden one.
            Err(CdpError::Rejected { .. }) => new_tab(browser, context, false).await?,
            other => other?,
        };
        let this = Self {
            tab: AttachedTab::new(browser, &target).await?,
            room: Room::WHOLE,
        };
        let link = &this.tab.link;
        link.fire(network::EnableParams::default());
        link.fire(network::SetBypassServiceWorkerParams::new(true));
        empty_pages::enable(link).await?;
        Ok(this)
    }

    /// An origin's local storage and databases, and what of them could not be taken. The state may
    /// be of another origin, since the browser goes to https for a host that has asked for that.
    pub async fn read(&mut self, origin: &str) -> Option<(OriginState, Vec<String>)> {
        let navigating = self.tab.link.call(page::NavigateParams::new(origin));
        let navigated = timeout(STORAGE_TIMEOUT, navigating).await.ok()?.ok()?;
        if navigated.error_text.is_some() {
            return None;
        }
        let arguments = json!([self.room, Room::limit()]);
        let exported: Exported = self.tab.call(STORAGE_TIMEOUT, "lasting", arguments).await?;
        self.room = exported.room;
        let state = serde_json::from_str(&exported.sealed).ok()?;
        Some((state, exported.left_out))
    }
}

impl Drop for StorageTab {
    fn drop(&mut self) {
        let close = target::CloseTargetParams::new(self.tab.target.clone());
        self.tab.link.browser().fire(close);
    }
}

/// Makes a blank tab in the background, and returns its target. A hidden one is in no window.
pub async fn new_tab(
    browser: &Link,
    context: Option<&str>,
    hidden: bool,
) -> Result<String, CdpError> {
    let create = target::CreateTargetParams {
        browser_context_id: context.map(|id| id.to_owned().into()),
        background: Some(true),
        hidden: Some(hidden),
        ..target::CreateTargetParams::new("about:blank")
    };
    Ok(browser.call(create).await?.target_id.into())
}
