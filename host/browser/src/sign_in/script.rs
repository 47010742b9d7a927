//! Runs the login's page script in a tab, in a world that the page cannot see.

use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tabwarden_cdp::page::CreateIsolatedWorldParams;
use tabwarden_cdp::runtime::EvaluateParams;
use tabwarden_cdp::target::DetachFromTargetParams;
use tokio::time::timeout;

use crate::cdp::{self, CdpError, Link};
use crate::page::Evaluated;
use crate::storage_state::Item;

const SCRIPT: &str = include_str!("../../bundles/sign-in.js");
const WORLD_NAME: &str = "tabwarden-login";
/// A tab that shows a dialog, or that the browser has put to sleep, does not answer.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(5);

/// Dropping it detaches from the tab.
pub struct AttachedTab {
    pub target: String,
    pub link: Link,
}

/// What `sessionStorage` holds in a tab's page.
pub struct SessionItems {
    pub origin: String,
    pub items: Vec<Item>,
}

impl AttachedTab {
    pub async fn new(browser: &Link, target: &str) -> Result<Self, CdpError> {
        Ok(Self {
            target: target.into(),
            link: browser.attach(target).await?,
        })
    }

    /// Calls one of the `methods` in `page/login/sign-in.js`. None if it fails or takes too long.
    pub async fn call<T: DeserializeOwned>(
        &self,
        limit: Duration,
        method: &str,
        arguments: Value,
    ) -> Option<T> {
        let calling = async {
            let world = CreateIsolatedWorldParams {
                world_name: Some(WORLD_NAME.into()),
                ..CreateIsolatedWorldParams::new(self.target.clone())
            };
            let evaluate = EvaluateParams {
                context_id: Some(self.link.call(world).await?.execution_context_id),
                await_promise: Some(true),
                ..EvaluateParams::new(format!("({SCRIPT})({})", json!([method, arguments])))
            };
            self.link.ask::<Evaluated, _>(evaluate).await
        };
        let evaluated = timeout(limit, calling).await.ok()?.ok()?;
        serde_json::from_str(&cdp::repair(evaluated.result.value.as_str()?)).ok()
    }

    pub async fn session_items(&self) -> Option<SessionItems> {
        #[derive(Deserialize)]
        struct Exported {
            origin: String,
            sealed: String,
        }
        let exported: Exported = self.call(ANSWER_TIMEOUT, "session", json!([])).await?;
        Some(SessionItems {
            items: serde_json::from_str(&exported.sealed).ok()?,
            origin: exported.origin,
        })
    }
}

impl Drop for AttachedTab {
    fn drop(&mut self) {
        let session_id = self.link.session().map(|id| id.to_owned().into());
        (self.link.browser()).fire(DetachFromTargetParams { session_id });
    }
}
