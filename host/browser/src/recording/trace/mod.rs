//! A performance trace. Chromium traces the whole browser, so [`filter`] picks the session's part.

mod filter;

use std::sync::Arc;
use std::time::Duration;

use futures::future::{BoxFuture, join_all};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;
use tabwarden_cdp::tracing::{EndParams, StartParams};
use tabwarden_policy::Masker;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use self::filter::{Collected, FirstFrame};
use super::source::{Content, Rules, Source, Span};
use crate::cdp::{CdpError, CdpEvent, Connection, Link};
use crate::error::{Error, Result};
use crate::page::track::Tap;
use crate::page::{Pages, Tab, Targets};

/// The browser's own buffer, which is denser than JSON.
const BUFFER_KIB: usize = 48 << 10;
const MAX_BYTES: usize = 200 << 20;
const BROWSER_TIMEOUT: Duration = Duration::from_secs(45);
const MARK_TIMEOUT: Duration = Duration::from_secs(3);
/// Those of the Performance panel, less screenshots and script sources, which cannot be masked.
const CATEGORIES: [&str; 10] = [
    "blink.console",
    "blink.user_timing",
    "devtools.timeline",
    "disabled-by-default-devtools.timeline",
    "disabled-by-default-devtools.timeline.frame",
    "disabled-by-default-devtools.timeline.stack",
    "disabled-by-default-v8.cpu_profiler",
    "loading",
    "v8",
    "v8.execute",
];

pub struct Trace {
    pages: Arc<Pages>,
    rules: Arc<dyn Rules>,
    span: Arc<Span>,
    connection: Arc<Connection>,
    /// Guards what has been collected.
    collected: Mutex<Collected>,
    complete: CancellationToken,
}

/// The fields of the `Tracing` domain's events. Each has only some.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Fields {
    percent_full: f64,
    data_loss_occurred: bool,
}

#[derive(Deserialize)]
struct Batch {
    value: Vec<Box<RawValue>>,
}

impl Trace {
    pub fn new(pages: Arc<Pages>, rules: Arc<dyn Rules>, span: Arc<Span>, of: &Targets) -> Self {
        let collected = Collected {
            is_beside_user: of.visit.is_some() && pages.lock().context.is_none(),
            ..Collected::default()
        };
        Self {
            pages,
            rules,
            span,
            connection: Arc::clone(&of.connection),
            collected: Mutex::new(collected),
            complete: CancellationToken::new(),
        }
    }

    /// Notes the session's frames, and which of them are withheld. Returns them as they are now.
    fn note_frames(&self) -> Vec<FirstFrame> {
        let (state, mut frames) = (self.pages.lock(), Vec::new());
        for tab in state.tabs.iter().filter(|tab| !tab.is_spare) {
            frames.extend(tab.frames.iter().map(|(id, frame)| FirstFrame {
                id: id.clone(),
                tab: tab.id,
                parent: frame.parent.clone(),
                url: frame.url.clone(),
                site: tab.site_of(id),
                is_current: state.current == Some(tab.id),
            }));
        }
        drop(state);
        let mut collected = self.collected.lock();
        for frame in &frames {
            let is_withheld = !self.rules.shows(&frame.site);
            *collected.frames.entry(frame.id.clone()).or_default() |= is_withheld;
        }
        frames
    }

    /// Makes a frame leave an event, which tells its process.
    async fn mark(&self, frame: &FirstFrame) -> Result<()> {
        let frame = Tab::unrestricted(&self.pages, frame.tab).frame_by_id(&frame.id)?;
        frame.call_within(MARK_TIMEOUT, "markTrace", [(); 0]).await
    }

    async fn end(&self) {
        (self.connection.link(None)).fire(EndParams {});
        tokio::select! {
            () = self.complete.cancelled() => {}
            () = self.connection.closed() => {}
            () = tokio::time::sleep(BROWSER_TIMEOUT) => {}
        }
        self.collected.lock().has_gaps |= !self.complete.is_cancelled();
    }

    fn keep(&self, batch: Batch) {
        let mut collected = self.collected.lock();
        for event in batch.value {
            collected.bytes += event.get().len();
            match collected.bytes > MAX_BYTES {
                true => collected.has_gaps = true,
                false => collected.events.push(event),
            }
        }
    }
}

impl Tap for Trace {
    fn on_message(&self, _: Option<(u32, &Link)>, event: &CdpEvent<'_>) -> Option<()> {
        // Until this one has started, the messages are about another session's trace.
        let is_ours = || self.collected.lock().has_started && !self.complete.is_cancelled();
        match event.method {
            "Page.frameAttached" | "Page.frameNavigated" | "Target.attachedToTarget" => {
                self.note_frames();
            }
            "Runtime.executionContextCreated" => drop(self.note_frames()),
            "Tracing.bufferUsage" if is_ours() && event.parse::<Fields>()?.percent_full > 0.9 => {
                let mib = BUFFER_KIB >> 10;
                self.span.cut(format!("it filled its buffer of {mib} MiB"));
            }
            "Tracing.dataCollected" if is_ours() => self.keep(event.parse()?),
            "Tracing.tracingComplete" if is_ours() => {
                self.collected.lock().has_gaps |= event.parse::<Fields>()?.data_loss_occurred;
                self.complete.cancel();
            }
            _ => {}
        }
        None
    }
}

impl Source for Trace {
    fn begin(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(async {
            let config = json!({
                "recordMode": "recordUntilFull",
                "traceBufferSizeInKb": BUFFER_KIB,
                "includedCategories": CATEGORIES,
                "excludedCategories": ["*"],
            });
            let start = StartParams {
                trace_config: Some(config),
                buffer_usage_reporting_interval: Some(1000.0),
            };
            let browser = self.connection.link(None);
            let first = self.note_frames();
            let starting = browser.run(start);
            match timeout(BROWSER_TIMEOUT, starting).await {
                Ok(Ok(())) => self.collected.lock().has_started = true,
                Ok(Err(CdpError::Rejected { message, .. })) => {
                    return Err(Error::Failed(format!(
                        "The browser runs one trace at a time, and would not start this one: {} Try again when the other has stopped.",
                        message.trim_end_matches('.').to_owned() + "."
                    )));
                }
                Ok(Err(error)) => return Err(error.into()),
                Err(_) => {
                    browser.fire(EndParams {});
                    return Err(Error::Timeout(
                        "The browser did not start the trace in time. A page may be in an endless loop.".into(),
                    ));
                }
            }
            let marks = join_all(first.iter().map(|frame| self.mark(frame))).await;
            let mut unmarked = first.iter().zip(marks).filter(|(_, mark)| mark.is_err());
            let is_lost = unmarked.any(|(frame, _)| self.rules.withholds(&frame.site));
            let mut collected = self.collected.lock();
            (collected.has_unplaced_frame, collected.first_frames) = (is_lost, first);
            Ok(())
        })
    }

    fn run(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {
            tokio::select! {
                () = self.span.over() => self.end().await,
                () = self.connection.closed() => self.span.cut("the browser was lost"),
            }
        })
    }

    fn render(&self, masker: Masker) -> Result<Content> {
        let collected = self.collected.lock();
        if collected.events.is_empty() {
            let cause = match self.connection.is_closed() {
                true => "the browser crashed or was closed",
                false => "the browser did not hand it over",
            };
            return Err(Error::Failed(format!(
                "The trace was lost, because {cause}."
            )));
        }
        Ok(filter::render(&collected, &*self.rules, masker))
    }
}
