//! Gets a tab back from a script that never ends.

use std::time::Duration;

use tabwarden_cdp::runtime::{EvaluateParams, ReleaseObjectGroupParams, TerminateExecutionParams};

use super::frame::Frame;
use super::tab::Tab;
use crate::cdp::Link;
use crate::error::{Error, Result};

pub const PROBE_TIMEOUT: Duration = Duration::from_secs(3);
const IDLE_TIMEOUT: Duration = Duration::from_millis(500);

/// A script of the caller's that is being awaited. If this is dropped before the script has
/// [`finished`](Self::finished), as when a call is cancelled, the script is stopped.
pub struct RunningScript(Option<Runner>);

/// Where a script runs.
struct Runner {
    tab: Tab,
    /// Its frame's id and the link to that frame's process, unless it is the main frame.
    frame: Option<(String, Link)>,
}

impl Runner {
    fn link(&self) -> Result<Link> {
        (self.frame.as_ref()).map_or_else(|| self.tab.link(), |(_, link)| Ok(link.clone()))
    }
}

impl RunningScript {
    /// For the handles that the script makes, which go when it has finished.
    pub const OBJECT_GROUP: &str = "evaluate";

    pub(crate) fn new(tab: Tab) -> Self {
        Self(Some(Runner { tab, frame: None }))
    }

    /// For a script in a frame, which may have a process of its own.
    pub fn move_to(&mut self, frame: &Frame) {
        if let (Some(runner), Ok(link)) = (&mut self.0, frame.state(|it| it.link.clone())) {
            runner.frame = Some((frame.id.clone(), link));
        }
    }

    /// The script contexts of the frame that it was moved to, one for each world, oldest first.
    pub fn contexts(&self) -> Vec<i64> {
        let Some(Runner {
            tab,
            frame: Some((id, link)),
        }) = &self.0
        else {
            return Vec::new();
        };
        let listed = tab.state(|tab| {
            (tab.script_contexts.iter())
                .filter(|((session, _), frame)| {
                    *frame == id && link.session() == Some(session.as_str())
                })
                .map(|((_, context), _)| *context)
                .collect()
        });
        let mut contexts: Vec<i64> = listed.unwrap_or_default();
        contexts.sort_unstable();
        contexts
    }

    pub fn finished(mut self) {
        self.0.take().inspect(release_handles);
    }

    /// Stops a script that outlasted its `timeout`, and says what became of it.
    pub async fn time_out(self, timeout: Duration) -> Error {
        let Some(runner) = &self.0 else {
            return Error::page_replaced();
        };
        let what = stop_script(runner).await;
        self.finished();
        Error::Timeout(format!(
            "The script timed out after {} s: {what}.",
            timeout.as_secs_f32()
        ))
    }
}

impl Drop for RunningScript {
    fn drop(&mut self) {
        if let Some(runner) = self.0.take() {
            runner.tab.pages.clone().clean_up(async move {
                stop_script(&runner).await;
                release_handles(&runner);
            });
        }
    }
}

fn release_handles(runner: &Runner) {
    if let Ok(link) = runner.link() {
        link.fire(ReleaseObjectGroupParams::new(RunningScript::OBJECT_GROUP));
    }
}

/// Returns a clause about the script.
async fn stop_script(runner: &Runner) -> &'static str {
    let (tab, link) = (&runner.tab, runner.link().ok());
    if probe(tab, link.as_ref(), IDLE_TIMEOUT).await.is_ok() {
        return "its promise had not settled, and the wait for it was stopped";
    }
    let is_usable = interrupt_process(tab, link.as_ref()).await;
    let _ = tab.state(|tab| tab.stuck = !is_usable);
    match is_usable {
        true => "it was stopped",
        false => "it could not be stopped. Navigate to recover the tab",
    }
}

async fn probe(tab: &Tab, link: Option<&Link>, timeout: Duration) -> Result<()> {
    let link = link.ok_or_else(Error::page_replaced)?;
    tab.wait(timeout, link.run(EvaluateParams::new("0"))).await
}

pub async fn responds(tab: &Tab) -> bool {
    process_responds(tab, tab.link().ok().as_ref()).await
}

async fn process_responds(tab: &Tab, link: Option<&Link>) -> bool {
    !tab.is_gone()
        && !matches!(
            probe(tab, link, PROBE_TIMEOUT).await,
            Err(Error::Timeout(_))
        )
}

/// Stops the script that is running, and returns whether the page answers again.
pub async fn interrupt(tab: &Tab) -> bool {
    interrupt_process(tab, tab.link().ok().as_ref()).await
}

async fn interrupt_process(tab: &Tab, link: Option<&Link>) -> bool {
    let Some(process) = link else {
        return false;
    };
    process.fire(TerminateExecutionParams {});
    // If nothing was running, the first probe is what gets stopped.
    process_responds(tab, link).await && process_responds(tab, link).await
}
