//! A tab that nobody sees, in which the page script reaches an origin's storage. It is given empty
//! pages, so no request leaves and no script of the site runs.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use tabwarden_cdp::{network, page, target};
use tokio::time::timeout;

use super::script::AttachedTab;
use crate::cdp::{CdpError, Link, Untyped};
use crate::network::empty_pages;
use crate::storage_state::{MAX_RECORDS_MIB, OriginState};

const STORAGE_TIMEOUT: Duration = Duration::from_secs(30);

/// Dropping it closes it.
pub struct StorageTab {
    pub tab: AttachedTab,
    /// How many more bytes of database records the login may have.
    room: usize,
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
            room: MAX_RECORDS_MIB << 20,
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
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Exported {
            sealed: String,
            left_out: Vec<String>,
            room: usize,
        }
        let navigating = self.tab.link.call(page::NavigateParams::new(origin));
        let navigated = timeout(STORAGE_TIMEOUT, navigating).await.ok()?.ok()?;
        if navigated.error_text.is_some() {
            return None;
        }
        let arguments = json!([
            self.room,
            format!("a login's limit of {MAX_RECORDS_MIB} MiB")
        ]);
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
    let mut params = json!({ "url": "about:blank", "background": true, "hidden": hidden });
    if let Some(context) = context {
        params["browserContextId"] = context.into();
    }
    let create = Untyped::new("Target.createTarget", params);
    let created: target::CreateTargetReturns = browser.ask(create).await?;
    Ok(created.target_id.into())
}
