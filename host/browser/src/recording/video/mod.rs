//! A video of the current tab, whichever that is.

mod covers;
mod encoder;
mod reel;
mod webm;

use std::sync::Arc;
use std::time::Duration;

use futures::future::{BoxFuture, join_all};
use parking_lot::Mutex;
use serde::Deserialize;
use tabwarden_cdp::page::{ScreencastFrameAckParams, StartScreencastParams, StopScreencastParams};
use tabwarden_policy::Masker;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use self::covers::{Covers, frames_of};
use self::encoder::Encoder;
use self::reel::{FRAME, Picture, Reel};
use super::source::{Content, Rules, Source, Span, counted};
use crate::cdp::{CdpEvent, Link};
use crate::error::{Error, Result};
use crate::page::track::Tap;
use crate::page::{Pages, Tab, Targets};

const MAX_BYTES: usize = 200 << 20;
const MAX_SIDE: i64 = 1920;
const MAX_FAILURES: u32 = 3;
/// How long a tab may take to be drawn.
const PAINT_TIMEOUT: Duration = Duration::from_secs(2);
/// The browser may keep a frame's old pixels for half a second while it waits for new ones.
const LINGER: Duration = Duration::from_millis(600);
/// A busy browser drops pictures, and the last of a burst would then be missed for good.
const AFTER_BURST: Duration = Duration::from_millis(400);

/// Returns the session's browser, if it has one.
type Browser = Box<dyn Fn() -> Option<Arc<Targets>> + Send + Sync>;

pub struct Video {
    pages: Arc<Pages>,
    rules: Arc<dyn Rules>,
    span: Arc<Span>,
    browser: Browser,
    /// Guards what is filmed and what has been. The pages' lock is never taken under it.
    state: Mutex<State>,
    /// Guards the encoder, which is opened again in a new browser.
    encoder: tokio::sync::Mutex<Option<Encoder>>,
    arrived: Notify,
}

#[derive(Default)]
struct State {
    filming: Option<(u32, Link)>,
    covers: Covers,
    reel: Reel,
    /// How many pictures have come since one was asked for, and when the last did.
    burst: (u32, Duration),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Screencast {
    data: Arc<str>,
    session_id: i64,
    metadata: Metadata,
}

#[derive(Deserialize)]
struct Metadata {
    #[serde(default)]
    timestamp: f64,
}

impl Video {
    pub fn new(pages: Arc<Pages>, rules: Arc<dyn Rules>, span: Arc<Span>, of: Browser) -> Self {
        Self {
            pages,
            rules,
            span,
            browser: of,
            state: Mutex::default(),
            encoder: tokio::sync::Mutex::default(),
            arrived: Notify::new(),
        }
    }

    /// Covers a tab if need be, and otherwise keeps its picture, if one has come.
    fn look(&self, tab: u32, picture: Option<Screencast>) -> Option<()> {
        // The pages stay locked, so that an older look cannot overtake a newer one.
        let mut pages = self.pages.lock();
        let frames = frames_of(&mut pages, tab)?;
        let (state, now, rules) = (&mut *self.state.lock(), self.span.elapsed(), &*self.rules);
        let is_surprise = state.covers.look(tab, &frames, rules);
        drop(pages);
        state.filming.as_ref().filter(|(id, _)| *id == tab)?;
        if is_surprise {
            state.reel.take_back(now);
        }
        if state.covers.is_covered(tab) {
            state.reel.cover(now);
        }
        let Screencast { data, metadata, .. } = picture?;
        if state.covers.admits(tab, metadata.timestamp, &frames, rules) {
            state.reel.add(now, data);
            state.burst = (state.burst.0 + 1, now);
        }
        self.arrived.notify_waiters();
        None
    }

    /// Films the current tab, and no other.
    fn follow(&self) {
        let current = (self.pages.lock().shown_tab()).map(|tab| (tab.id, tab.link.clone()));
        let (mut state, id) = (self.state.lock(), current.as_ref().map(|(id, _)| *id));
        let is_other = state.filming.as_ref().map(|(id, _)| *id) != id;
        if is_other && let Some((_, old)) = std::mem::replace(&mut state.filming, current) {
            old.fire(StopScreencastParams {});
        }
        let (count, last) = state.burst;
        drop(state);
        id.and_then(|tab| self.look(tab, None));
        if is_other || (count > 2 && self.span.elapsed() > last + AFTER_BURST) {
            self.ask_for_picture();
        }
    }

    /// A screencast sends a picture as it starts, and after that only when the page changes.
    fn ask_for_picture(&self) -> Option<()> {
        let mut state = self.state.lock();
        state.burst.0 = 0;
        let (_, link) = state.filming.as_ref()?;
        link.fire(StopScreencastParams {});
        link.fire(StartScreencastParams {
            format: Some("jpeg".into()),
            quality: Some(85),
            max_width: Some(MAX_SIDE),
            max_height: Some(MAX_SIDE),
        });
        Some(())
    }

    /// Lifts the cover of the tab that is filmed, if that has been drawn without its withheld site.
    async fn uncover(&self) -> Option<()> {
        let (id, token) = {
            let state = self.state.lock();
            let id = state.filming.as_ref()?.0;
            (id, state.covers.vacated(id)?)
        };
        let tab = Tab::unrestricted(&self.pages, id);
        let painted = async |id: String| {
            let frame = tab.frame_by_id(&id).ok()?;
            let painting = frame.call_within::<f64>(PAINT_TIMEOUT, "untilPainted", [(); 0]);
            timeout(PAINT_TIMEOUT, painting).await.ok()?.ok()
        };
        let (main, all) = tab
            .state(|tab| {
                (
                    tab.target.clone(),
                    Vec::from_iter(tab.frames.keys().cloned()),
                )
            })
            .ok()?;
        // A frame that is out of sight is never drawn, so only the main one has to answer.
        join_all(
            all.into_iter()
                .filter(|id| *id != main)
                .map(painted)
                .collect::<Vec<_>>(),
        )
        .await;
        let time = painted(main).await? / 1000.0 + LINGER.as_secs_f64();
        sleep(LINGER + FRAME).await;
        self.state
            .lock()
            .covers
            .lift(id, token, time)
            .then_some(())?;
        self.ask_for_picture()
    }

    async fn film(&self) {
        let following = async {
            while !self.span.is_over() {
                let changed = self.pages.next_change();
                self.follow();
                _ = timeout(FRAME, changed).await;
            }
        };
        let uncovering = async {
            while !self.span.is_over() {
                self.uncover().await;
                _ = timeout(FRAME, self.span.over()).await;
            }
        };
        tokio::join!(following, uncovering);
        // The video ends with what the tab shows now.
        self.follow();
        self.uncover().await;
        self.take_picture().await;
        let mut state = self.state.lock();
        state.reel.end(self.span.elapsed());
    }

    /// A picture that comes just after a cover has lifted may be too old to keep.
    async fn take_picture(&self) {
        let taking = async {
            loop {
                let arrived = self.arrived.notified();
                self.ask_for_picture()?;
                arrived.await;
                let is_done = {
                    let state = self.state.lock();
                    state.burst.0 > 0 || state.covers.is_covered(state.filming.as_ref()?.0)
                };
                if is_done {
                    return Some(());
                }
                sleep(FRAME).await;
            }
        };
        _ = timeout(PAINT_TIMEOUT, taking).await;
    }

    async fn encode_all(&self, filmed: &CancellationToken) {
        let mut failures = 0;
        loop {
            let (next, has_waiting) = {
                let (is_filming, reel) = (!filmed.is_cancelled(), &mut self.state.lock().reel);
                (
                    reel.next(self.span.elapsed()),
                    is_filming || reel.has_waiting(),
                )
            };
            match next {
                Some(picture) => match self.encode(&picture).await {
                    Ok(()) => failures = 0,
                    Err(_) => {
                        failures += 1;
                        self.state.lock().reel.skipped += 1;
                    }
                },
                None if has_waiting => sleep(FRAME / 2).await,
                None => return,
            }
            if failures == MAX_FAILURES {
                return self.span.cut("the browser's encoder failed");
            }
            if !has_waiting {
                return;
            }
        }
    }

    async fn encode(&self, picture: &Picture) -> Result<()> {
        let mut slot = self.encoder.lock().await;
        let targets = (self.browser)().filter(|targets| !targets.connection.is_closed());
        let mut encoder = match (slot.take(), targets) {
            // Until the session has a browser again, there is nothing to see.
            (_, None) => return Ok(()),
            (Some(encoder), _) => encoder,
            (None, Some(targets)) => Encoder::open(&targets).await?,
        };
        let (jpeg, ms) = (picture.jpeg.as_deref(), picture.at.as_millis() as u64);
        let viewport = [self.pages.viewport.width, self.pages.viewport.height];
        let size = self.state.lock().reel.size;
        let size = size.or(jpeg.is_none().then_some(viewport));
        let (chunk, size) = encoder.encode(jpeg, ms, size).await?;
        *slot = Some(encoder);
        let reel = &mut self.state.lock().reel;
        (reel.size, reel.bytes) = (Some(size), reel.bytes + chunk.data.len());
        reel.chunks.push(chunk);
        if reel.bytes > MAX_BYTES {
            (self.span).cut(format!("it reached the limit of {} MiB", MAX_BYTES >> 20));
        }
        Ok(())
    }
}

impl Tap for Video {
    fn on_message(&self, from: Option<(u32, &Link)>, event: &CdpEvent<'_>) -> Option<()> {
        let (tab, link) = from?;
        match event.method {
            "Page.screencastFrame" => {
                let picture: Screencast = event.parse()?;
                link.fire(ScreencastFrameAckParams::new(picture.session_id));
                self.look(tab, Some(picture))
            }
            "Runtime.executionContextCreated" => self.look(tab, None),
            _ if matches!(event.domain(), "Page" | "Target") => self.look(tab, None),
            _ => None,
        }
    }
}

impl Source for Video {
    fn begin(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(async {
            let targets = (self.browser)().ok_or_else(Error::page_replaced)?;
            let mut encoder = Encoder::open(&targets).await?;
            // A browser without the codec fails now, and not once the work is done.
            encoder.encode(None, 0, Some([16, 16])).await?;
            *self.encoder.lock().await = Some(encoder);
            let tabs = Vec::from_iter(self.pages.lock().tabs.iter().map(|tab| tab.id));
            tabs.into_iter().for_each(|tab| _ = self.look(tab, None));
            self.span.restart();
            let arrived = self.arrived.notified();
            self.follow();
            _ = timeout(PAINT_TIMEOUT, arrived).await;
            Ok(())
        })
    }

    fn run(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {
            let filmed = CancellationToken::new();
            let filming = async {
                self.film().await;
                if let Some((_, link)) = self.state.lock().filming.take() {
                    link.fire(StopScreencastParams {});
                }
                filmed.cancel();
            };
            tokio::join!(filming, self.encode_all(&filmed));
            self.encoder.lock().await.take();
        })
    }

    fn render(&self, _: Masker) -> Result<Content> {
        let reel = &self.state.lock().reel;
        let (Some(size), Some(last)) = (reel.size, reel.chunks.last()) else {
            return Err(Error::Failed(
                "The video was not saved, because the browser gave no picture of the tab.".into(),
            ));
        };
        let seconds = reel.covered.as_secs_f64();
        let covered = (seconds > 0.0)
            .then(|| format!("{seconds:.1} s, which are covered because of a withheld site"));
        let skipped = counted(reel.skipped, "frame", "frames", "that the encoder missed");
        let length_ms = last.ms + FRAME.as_millis() as u64;
        Ok(Content {
            data: Arc::new(webm::write(&reel.chunks, size, length_ms)),
            items: reel.chunks.len(),
            left_out: covered.into_iter().chain(skipped).collect(),
        })
    }
}
