//! Gets a tab back from a script that never ends.

use std::time::Duration;

use tabwarden_cdp::runtime::{EvaluateParams, ReleaseObjectGroupParams, TerminateExecutionParams};

use super::tab::Tab;
use crate::error::{Error, Result};

pub const PROBE_TIMEOUT: Duration = Duration::from_secs(3);
const IDLE_TIMEOUT: Duration = Duration::from_millis(500);

/// A script of the caller's that is being awaited. If this is dropped before the script has
/// [`finished`](Self::finished), as when a call is cancelled, the script is stopped.
pub struct RunningScript(Option<Tab>);

impl RunningScript {
    /// For the handles that the script makes, which go when it has finished.
    pub const OBJECT_GROUP: &str = "evaluate";

    pub(crate) fn new(tab: Tab) -> Self {
        Self(Some(tab))
    }

    pub fn finished(mut self) {
        self.0.take().inspect(release_handles);
    }

    /// Stops a script that outlasted its `timeout`, and says what became of it.
    pub async fn time_out(self, timeout: Duration) -> Error {
        let Some(tab) = &self.0 else {
            return Error::page_replaced();
        };
        let what = stop_script(tab).await;
        self.finished();
        Error::Timeout(format!(
            "The script timed out after {} s: {what}.",
            timeout.as_secs_f32()
        ))
    }
}

impl Drop for RunningScript {
    fn drop(&mut self) {
        if let Some(tab) = self.0.take() {
            tab.pages.clone().clean_up(async move {
                stop_script(&tab).await;
                release_handles(&tab);
            });
        }
    }
}

fn release_handles(tab: &Tab) {
    if let Ok(link) = tab.link() {
        link.fire(ReleaseObjectGroupParams::new(RunningScript::OBJECT_GROUP));
    }
}

/// Returns a clause about the script.
async fn stop_script(tab: &Tab) -> &'static str {
    if probe(tab, IDLE_TIMEOUT).await.is_ok() {
        return "its promise had not settled, and the wait for it was stopped";
    }
    let is_usable = interrupt(tab).await;
    let _ = tab.state(|tab| tab.stuck = !is_usable);
    match is_usable {
        true => "it was stopped",
        false => "it could not be stopped. Navigate to recover the tab",
    }
}

async fn probe(tab: &Tab, timeout: Duration) -> Result<()> {
    tab.wait(timeout, tab.link()?.run(EvaluateParams::new("0")))
        .await
}

pub async fn responds(tab: &Tab) -> bool {
    !tab.is_gone() && !matches!(probe(tab, PROBE_TIMEOUT).await, Err(Error::Timeout(_)))
}

/// Stops the script that is running, and returns whether the page answers again.
pub async fn interrupt(tab: &Tab) -> bool {
    let Ok(link) = tab.link() else {
        return false;
    };
    link.fire(TerminateExecutionParams {});
    // If nothing was running, the first probe is what gets stopped.
    responds(tab).await && responds(tab).await
}
