//! A handle on one tab.

use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use futures::future::join_all;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tabwarden_cdp::Command;
use tabwarden_cdp::page::HandleJavaScriptDialogParams;
use tabwarden_cdp::target::GetTargetInfoParams;
use tabwarden_cdp::{debugger, runtime};
use tokio::time::Instant;
use url::Url;

use super::frame::{Element, Frame};
use super::pages::Pages;
use super::recover::RunningScript;
use super::refs::Lookup;
use super::screen::{Screen, VisibleArea};
use super::state::{FrameState, Loading, OpenDialog, TabState};
use super::world::World;
use super::{cookies, settle};
use crate::cdp::{CdpError, Link};
use crate::error::{Error, Result};
use crate::events::NodeId;
use crate::hooks::Trigger;
use crate::notes::Line;
use crate::view::{Unrestricted, View, origin_of};

/// How long a frame in another process may take to stop, or to be ready to go on.
const PAUSE_TIMEOUT: Duration = Duration::from_secs(3);
const RESUME_POLL: Duration = Duration::from_millis(10);

/// How long a page may take over one command before it counts as stuck.
pub const PAGE_TIMEOUT: Duration = Duration::from_secs(10);
const CLEANUP_TIMEOUT: Duration = Duration::from_secs(2);
const TITLE_TIMEOUT: Duration = Duration::from_millis(500);
/// Input goes through the gate, and the other two are the engine's own.
const RESERVED_DOMAINS: [&str; 3] = ["Input", "Fetch", "Target"];

#[derive(Clone)]
pub struct Tab {
    pub(crate) pages: Arc<Pages>,
    pub(crate) id: u32,
    pub(crate) view: Arc<dyn View>,
}

/// Masked. Of a withheld site it has the origin alone.
#[derive(Clone)]
pub struct PageInfo {
    pub title: String,
    pub url: String,
    pub document: u64,
}

/// An `alert`, `confirm`, `prompt` or `beforeunload` that is open.
pub struct Dialog {
    pub(crate) tab: Tab,
    pub(crate) open: OpenDialog,
}

/// While it is held, the tab's scripts, timers and events wait.
pub struct Paused {
    /// One for each process of the tab.
    worlds: Vec<World>,
    /// What a phone showed as it stopped.
    shown: Option<(Screen, VisibleArea)>,
}

impl Paused {
    /// Lets the tab go on, once one of the page script's `nodeFunctions` returns true in each process.
    pub async fn resume_when(self, function: &'static str) {
        let is_ready = |world: &World| {
            let answer = (world.link).ask::<Value, _>(world.function(function, Vec::new()));
            async { !answer.await.is_ok_and(|it| it["result"]["value"] == false) }
        };
        let all_ready = async {
            while join_all(self.worlds.iter().map(is_ready))
                .await
                .contains(&false)
            {
                tokio::time::sleep(RESUME_POLL).await;
            }
        };
        _ = tokio::time::timeout(PAUSE_TIMEOUT, all_ready).await;
        if let Some((screen, area)) = &self.shown {
            _ = screen.return_to(*area).await;
        }
    }
}

impl Drop for Paused {
    fn drop(&mut self) {
        for world in &self.worlds {
            world.link.fire(debugger::DisableParams {});
        }
    }
}

impl Tab {
    pub(crate) fn unrestricted(pages: &Arc<Pages>, id: u32) -> Self {
        Self {
            pages: Arc::clone(pages),
            id,
            view: Arc::new(Unrestricted),
        }
    }

    /// From 1. A number is never used twice in a session.
    pub fn id(&self) -> u32 {
        self.id
    }

    pub fn main_frame(&self) -> Result<Frame> {
        self.state(|tab| self.frame(&tab.target, tab.main()))
    }

    /// Whether its process or its browser has ended. What was on its way to it may not have arrived.
    pub fn has_crashed(&self) -> bool {
        self.link().is_ok_and(|link| link.is_closed())
            || self.pages.lock().crashed.contains(&self.id)
    }

    /// Whether the tab has a request, a stream or a socket's answer outstanding.
    pub fn is_waiting(&self) -> bool {
        super::readiness::is_waiting(&self.pages.lock(), self.id)
    }

    pub fn screen(&self) -> Screen {
        Screen::of(self)
    }

    pub fn has_child_frames(&self) -> bool {
        self.state(|tab| tab.frames.len() > 1).unwrap_or(false)
    }

    pub fn element(&self, reference: &str) -> Result<Element> {
        let gone = |why: &str| {
            Error::Stale(format!(
                "The element {reference} is no longer in the page: {why}. Take a new snapshot and use its refs."
            ))
        };
        let lookup = self.pages.refs.lock().look_up(reference);
        let found = match lookup {
            Lookup::Unknown => {
                return Err(Error::Invalid(format!(
                    "{reference:?} is not a ref of this session. Take a snapshot and use one of its refs, such as e1."
                )));
            }
            Lookup::Swept => return Err(gone("it was removed or replaced")),
            Lookup::DocumentGone => None,
            Lookup::Found { document, id } => self.pages.lock().tabs.iter().find_map(|tab| {
                let (name, frame) = tab
                    .frames
                    .iter()
                    .find(|(_, frame)| frame.document == document)?;
                Some((tab.id, self.frame(name, frame), id))
            }),
        };
        match found {
            Some((tab, frame, id)) if tab == self.id => Ok(Element {
                frame,
                id,
                reference: reference.into(),
            }),
            Some((tab, ..)) => Err(Error::Invalid(format!(
                "The element {reference} is in tab {tab}. Select that tab first."
            ))),
            None => Err(gone("its document was replaced")),
        }
    }

    /// The frame of a node that an event named, and the id that one of the page script's
    /// `nodeFunctions` returns for it.
    pub async fn adopt_node(
        &self,
        function: &'static str,
        node: &NodeId,
    ) -> Result<Option<(Frame, u32)>> {
        let frame = self.frame_by_id(&node.frame)?;
        let world = frame.world(PAGE_TIMEOUT).await?;
        let id = self
            .wait(PAGE_TIMEOUT, world.id_of(function, node.backend))
            .await?;
        Ok(id.map(|id| (frame, id)))
    }

    /// The ref of an element of any document that the session has had.
    pub fn mint(&self, document: u64, id: u32) -> Option<String> {
        let is_known = id > 0 && (1..=self.pages.lock().last_document).contains(&document);
        is_known.then(|| self.pages.refs.lock().mint(document, id))
    }

    /// It works while a dialog is open. `title` spares asking the page for it.
    pub async fn page_info(&self, title: Option<String>) -> Result<PageInfo> {
        let main = self.main_frame()?;
        let title = match title {
            Some(title) => title,
            None if main.is_shown() => self.title(&main).await,
            None => String::new(),
        };
        // The page may have gone elsewhere while it was asked.
        let (url, site) = self.state(|tab| (tab.url().to_owned(), tab.site()))?;
        let (title, url) = match self.view.shows(&site) {
            true => (title, self.pages.masker.mask(&url)),
            false => ("(withheld by the policy)".into(), origin_of(&site)),
        };
        Ok(PageInfo {
            title,
            url,
            document: main.document,
        })
    }

    /// Sends a command that renders the whole tab, such as a screenshot, and returns its `data`.
    /// That cannot leave a frame out, so every frame's site is checked, before and after.
    pub async fn fetch_bytes(&self, timeout: Duration, command: impl Command) -> Result<Vec<u8>> {
        #[derive(Deserialize)]
        struct Rendered {
            data: String,
        }
        let admit_all = || {
            Ok::<_, Error>(
                self.sites()?
                    .iter()
                    .try_for_each(|site| self.view.admit(site))?,
            )
        };
        admit_all()?;
        check_domain(&command);
        let rendering = self.link()?.ask(command);
        // For the picture itself, and then for the page.
        self.pages.lock().emulator.renew_touch(self.id);
        let rendered = self.wait(timeout, rendering).await;
        self.pages.lock().emulator.renew_touch(self.id);
        let rendered: Rendered = rendered?;
        admit_all()?;
        (BASE64_STANDARD.decode(rendered.data)).map_err(|error| {
            Error::Failed(format!("The browser's data could not be read: {error}."))
        })
    }

    /// Calls one of the page script's `methods` in every frame, and keeps each frame's process
    /// stopped at that method's `debugger` statement.
    pub async fn pause_in(&self, method: &str) -> Result<Paused> {
        let main = self.main_frame()?.world(PAGE_TIMEOUT).await?;
        let worlds: Vec<_> = self.state(|tab| {
            let worlds = tab.frames.values().filter_map(|frame| frame.world.clone());
            worlds.collect()
        })?;
        let area = self.screen().visible_area().await?;
        let mut paused = Paused {
            worlds: Vec::new(),
            shown: area.map(|area| (self.screen(), area)),
        };
        for world in worlds {
            let session = world.link.session();
            if !(paused.worlds.iter()).any(|known| known.link.session() == session) {
                world.link.fire(debugger::EnableParams::default());
                paused.worlds.push(world.clone());
            }
            world.link.fire(world.method(method, [(); 0]));
        }
        // A process takes commands in order, and goes on answering them while it is stopped.
        let stopped = |world: &World| world.link.run(runtime::EvaluateParams::new("0"));
        self.wait(PAGE_TIMEOUT, stopped(&main)).await?;
        let frames = join_all(paused.worlds.iter().map(stopped));
        _ = tokio::time::timeout(PAUSE_TIMEOUT, frames).await;
        Ok(paused)
    }

    /// The cookies that go to the page's host, masked, as CDP describes them.
    pub async fn cookies<T: DeserializeOwned>(&self) -> Result<Vec<T>> {
        let main = self.main_frame()?;
        main.admit()?;
        let site = Url::parse(&main.site()?).ok();
        let host = site.as_ref().and_then(Url::host_str).unwrap_or_default();
        let context = self.pages.lock().context.clone();
        let mut all = cookies::all(&self.link()?.browser(), context).await?;
        all.retain(|cookie| {
            cookies::goes_to(cookie, host) && self.view.shows(&cookies::site_of(cookie))
        });
        let cookies = self
            .pages
            .masker
            .parse(&serde_json::Value::from(all).to_string());
        cookies.map_err(|error| Error::Failed(format!("The cookies could not be read: {error}.")))
    }

    /// The dialog that blocks this tab, or else any that is open in the session.
    pub fn dialog(&self) -> Option<Dialog> {
        let state = self.pages.lock();
        let any = || state.tabs.iter().find(|tab| tab.dialog.is_some());
        let tab = state.blocker(self.id).or_else(any)?;
        Some(Dialog {
            tab: Tab {
                id: tab.id,
                ..self.clone()
            },
            open: tab.dialog.clone()?,
        })
    }

    /// Fails while a dialog blocks the tab. The result's closing lines say what it asks.
    pub fn require_no_dialog(&self) -> Result<()> {
        match self.pages.lock().blocker(self.id) {
            Some(_) => Err(blocked_by_dialog()),
            None => Ok(()),
        }
    }

    /// From now on, requests count as caused by an action. End it with [`settle`](Self::settle).
    pub fn begin_action(&self) {
        self.pages.lock().cause.begin(Trigger::Input);
    }

    /// Makes the next [`settle`](Self::settle) wait for a tab that the page does not announce.
    pub fn expect_new_tab(&self) {
        self.pages.lock().cause.expects_tab = Some(Instant::now());
    }

    /// Waits for what the action caused. `acted` is the frame that it was in, if any.
    pub async fn settle(&self, acted: Option<&Frame>) {
        settle::settle(&self.pages, acted).await;
    }

    /// Waits out a navigation that replaced the document under a read.
    pub async fn wait_for_document(&self) {
        settle::wait_for_document(&self.pages).await;
    }

    /// Waits for a subscriber's state. `found` is tried after each event that it may wait for.
    pub async fn until<T>(&self, mut found: impl FnMut() -> Option<T>) -> T {
        self.pages.until(|_| found()).await
    }

    /// Hold this while a script of the caller's runs. Dropping it stops the script.
    pub fn running_script(&self) -> RunningScript {
        RunningScript::new(Tab::unrestricted(&self.pages, self.id))
    }

    /// For a drop guard, which cannot wait: the call does not end before `work` has, or has timed out.
    pub fn finish_later(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.pages
            .clean_up(async { drop(tokio::time::timeout(CLEANUP_TIMEOUT, work).await) });
    }

    /// Waits for an answer from the tab, unless a dialog blocks it or it is stuck.
    pub async fn wait<T>(
        &self,
        timeout: Duration,
        answer: impl Future<Output = Result<T, CdpError>>,
    ) -> Result<T> {
        let expiry = async {
            tokio::time::sleep(timeout).await;
            while self.pages.requests_judged().await {
                tokio::time::sleep(timeout).await;
            }
            self.timed_out(timeout).await
        };
        tokio::select! {
            biased;
            answer = answer => Ok(answer?),
            () = self.pages.until(|state| state.blocker(self.id).map(drop)) => Err(blocked_by_dialog()),
            error = expiry => Err(error?),
        }
    }

    pub(crate) fn state<T>(&self, read: impl FnOnce(&mut TabState) -> T) -> Result<T> {
        self.pages
            .lock()
            .tab(self.id)
            .map(read)
            .ok_or_else(Error::page_replaced)
    }

    pub(crate) fn is_gone(&self) -> bool {
        self.link().is_err()
    }

    pub(crate) fn link(&self) -> Result<Link> {
        self.state(|tab| tab.link.clone())
    }

    /// The site of each frame, the main one first.
    pub(crate) fn sites(&self) -> Result<Vec<String>> {
        self.state(|tab| {
            let children = tab.frames.keys().filter(|frame| **frame != tab.target);
            [&tab.target]
                .into_iter()
                .chain(children)
                .map(|frame| tab.site_of(frame))
                .collect()
        })
    }

    pub(crate) fn frame(&self, id: &str, frame: &FrameState) -> Frame {
        Frame {
            tab: self.clone(),
            id: id.into(),
            document: frame.document,
        }
    }

    pub(crate) fn frame_by_id(&self, id: &str) -> Result<Frame> {
        let frame = self.state(|tab| tab.frames.get(id).map(|frame| self.frame(id, frame)))?;
        frame.ok_or_else(Error::page_replaced)
    }

    /// The page knows best, and the browser answers when the page cannot.
    async fn title(&self, main: &Frame) -> String {
        if let Ok(title) = main
            .unrestricted()
            .call_within(TITLE_TIMEOUT, "pageTitle", [(); 0])
            .await
        {
            return title;
        }
        let Ok(link) = self.link() else {
            return String::new();
        };
        let target_id = Some(main.id.clone().into());
        let info = link.browser().call(GetTargetInfoParams { target_id }).await;
        info.map(|info| self.pages.masker.mask(&info.target_info.title))
            .unwrap_or_default()
    }

    async fn timed_out(&self, timeout: Duration) -> Result<Error> {
        // A shorter wait is a probe, which a ping must not prolong.
        if timeout >= PAGE_TIMEOUT && !self.link()?.is_browser_answering().await {
            self.state(|tab| tab.stuck = true)?;
            return Ok(Error::Timeout(format!(
                "Timed out: the browser itself did not answer within {} s. It may be overloaded or frozen, or its connection may be cut. Try again, or close the browser.",
                timeout.as_secs()
            )));
        }
        let (loading, site) = self.state(|tab| (tab.main().loading.clone(), tab.site()))?;
        if let Loading::Fetching { url, .. } = loading {
            let line = Line::new("The tab is still waiting for ")
                .address(&self.pages.masker, &url, &site)
                .words(" to answer. Try again later, or open another URL.");
            return Ok(Error::Timeout(line.read(&*self.view).unwrap_or_default()));
        }
        self.state(|tab| tab.stuck |= timeout >= PAGE_TIMEOUT)?;
        Ok(Error::Timeout(format!(
            "Timed out: the page did not answer within {} s, and may be in an endless loop. Navigating or closing the browser still works.",
            timeout.as_secs()
        )))
    }
}

/// Commands from a capability are fixed in its code, so this is a bug that its first test shows.
pub(super) fn check_domain(command: &impl Command) {
    let method = command.identifier();
    let domain = method.split('.').next().unwrap_or_default();
    assert!(
        !RESERVED_DOMAINS.contains(&domain),
        "{method} is not for capabilities to send"
    );
}

fn blocked_by_dialog() -> Error {
    Error::DialogOpen("The page is blocked by a dialog.".into())
}

impl Dialog {
    pub fn tab(&self) -> &Tab {
        &self.tab
    }

    pub fn kind(&self) -> &str {
        &self.open.kind
    }

    /// Masked, and empty if its site is withheld.
    pub fn message(&self) -> String {
        match self.tab.view.shows(&self.open.site) {
            true => self.tab.pages.masker.mask(&self.open.message),
            false => String::new(),
        }
    }

    /// Answers it through the link that input is sent on. With no `text`, a prompt gets its
    /// suggested answer.
    pub async fn answer(&self, input: &Link, accept: bool, text: Option<&str>) -> Result<()> {
        if !self
            .tab
            .state(|tab| tab.dialog.as_ref() == Some(&self.open))
            .unwrap_or(false)
        {
            return Err(Error::Failed(
                "The dialog went away before it was answered.".into(),
            ));
        }
        let prompt_text = Some(text.unwrap_or(&self.open.suggestion).to_owned());
        input
            .run(HandleJavaScriptDialogParams {
                accept,
                prompt_text,
            })
            .await?;
        if let (Ok(main), "beforeunload") = (self.tab.main_frame(), self.kind()) {
            // The time for which the dialog was open counts against no wait.
            let _ = main.state(|main| match &mut main.loading {
                loading if !accept => *loading = Loading::Idle,
                Loading::Fetching { since, .. } | Loading::Requested(since) => {
                    *since = Instant::now();
                }
                loading @ Loading::Idle => *loading = Loading::Requested(Instant::now()),
                _ => {}
            });
        }
        Ok(())
    }
}
