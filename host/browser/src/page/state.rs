//! What is known about a session's tabs and frames. Events write it, and operations wait on it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use secrecy::SecretString;
use tabwarden_cdp::target::CloseTargetParams;
use tabwarden_policy::Refusal;
use tokio::time::Instant;
use url::Url;

use super::cache::Guesses;
use super::cause::Cause;
use super::emulator::Emulator;
use super::load_failure::LoadFailure;
use super::loops::Chain;
use super::receivers::Receivers;
use super::requests::OpenRequests;
use super::seeds::Seeds;
use super::world::World;
use super::writes::Writes;
use crate::cdp::Link;
use crate::hooks::{Download, PolicyHooks};
use crate::notes::{Line, Notes, Rank};
use crate::view::SharedMasker;

pub const MAX_TABS: usize = 50;

#[derive(Default)]
pub struct PagesState {
    /// The browser's id for the session's context. None for the profile's own.
    pub context: Option<String>,
    pub tabs: Vec<TabState>,
    pub current: Option<u32>,
    pub last_tab: u32,
    pub last_document: u64,
    /// How many tabs the host is making, which the limit on pop-ups must not close.
    pub tabs_on_order: u32,
    /// Why the current tab is gone, until a result has said so.
    pub lost: Option<Loss>,
    /// The tabs that have crashed since the last call ended.
    pub crashed: BTreeSet<u32>,
    pub emulator: Emulator,
    /// Paused requests that the policy has yet to look at.
    pub queued_requests: Queue,
    /// How many requests wait for the hooks, which may be asking a person. No wait runs out meanwhile.
    pub held: u32,
    /// The numbers of the writes that plugins' guards are judging and an action waits for.
    pub guarded: BTreeSet<u64>,
    pub last_guarded: u64,
    /// Who acts in the call's place, as the start of a line.
    pub actor: Option<String>,
    pub cause: Cause,
    pub receivers: Receivers,
    pub requests: OpenRequests,
    pub writes: Writes,
    pub notes: Notes,
    /// By the browser's id, until the hooks have taken the file.
    pub downloads: HashMap<String, PendingDownload>,
    /// Where local storage and databases may be, for a saved login.
    pub origins: BTreeSet<String>,
    /// The session storage of the loaded logins, for each tab that the caller opens.
    pub seeds: Seeds,
    pub guesses: Guesses,
    /// Whether the window that a page last asked for is for another application.
    pub expects_application: bool,
}

/// Counts what has entered a queue and what has left it.
#[derive(Default)]
pub struct Queue {
    pub entered: u64,
    pub left: u64,
    /// The size of what is in it.
    pub bytes: usize,
}

/// How a tab went away by itself.
#[derive(Clone, Copy, PartialEq)]
pub enum TabEnd {
    Closed,
    Crashed,
}

#[derive(Clone)]
pub struct Loss {
    pub line: Line,
    /// What the caller should do, unless it is doing that already.
    pub advice: &'static str,
    /// The tab that became the current one in its place.
    pub successor: Option<u32>,
}

#[derive(Clone)]
pub struct PendingDownload {
    pub download: Download,
    /// The frame that started it.
    pub frame: String,
    pub since: Instant,
    /// Why it is being cancelled, as a sentence.
    pub refusal: Option<String>,
    /// Those of the call that started it.
    pub hooks: Arc<dyn PolicyHooks>,
}

pub struct TabState {
    pub id: u32,
    /// The browser's id for the tab, which is also its main frame's.
    pub target: String,
    pub link: Link,
    pub opener: Option<u32>,
    /// The site of the frame that opened it. A blank pop-up shows what that frame writes into it.
    pub opener_site: Option<String>,
    /// Whether the caller knows of it.
    pub announced: bool,
    /// Whether it was asked for or has loaded something.
    pub used: bool,
    /// Whether it is the host's own, whose requests get an empty page and never leave.
    pub is_spare: bool,
    /// Whether its documents are paused for the tab at all times, and not only while one is opened.
    pub is_always_paused: bool,
    pub frames: HashMap<String, FrameState>,
    /// The frame of each script context, by CDP session and context number.
    pub script_contexts: HashMap<(String, i64), String>,
    pub dialog: Option<OpenDialog>,
    /// Whether the last command timed out.
    pub stuck: bool,
    /// Whether the caller asked for the navigation that is under way.
    pub is_navigation_requested: bool,
    /// Why the policy stopped that navigation, until its caller has been told.
    pub blocked_load: Option<BlockedLoad>,
    /// The URL that is being opened, while its request is watched.
    pub opening: Option<Opening>,
    /// Where its session storage may be.
    pub visited: BTreeSet<String>,
    /// The session storage for origins that it has yet to load.
    pub seeds: Seeds,
}

pub struct FrameState {
    pub parent: Option<String>,
    pub url: String,
    /// The origin that its scripts run as, if that is on the web.
    pub origin: Option<String>,
    pub document: u64,
    /// The target whose process holds the frame.
    pub link: Link,
    pub world: Option<World>,
    /// The page script's id for the element that holds this frame.
    pub owner: Option<u32>,
    pub loading: Loading,
    pub chain: Chain,
    /// Why its last load failed.
    pub failure: Option<LoadFailure>,
    pub is_error_page: bool,
}

#[derive(Clone, PartialEq)]
pub struct OpenDialog {
    pub kind: String,
    pub message: String,
    /// The site of the frame that opened it.
    pub site: String,
    /// A prompt's suggested answer.
    pub suggestion: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Loading {
    Idle,
    /// The page asked for a navigation, which may not come.
    Requested(Instant),
    Fetching {
        loader: String,
        url: String,
        since: Instant,
    },
    Parsing(Instant),
    /// Parsed, and waiting for the load event.
    Finishing(Instant),
}

#[derive(Default)]
pub struct Opening {
    pub credentials: Option<Credentials>,
    /// Why the request failed, where the tab was kept on its old page.
    pub failure: Option<LoadFailure>,
}

pub struct BlockedLoad {
    pub refusal: Refusal,
    /// Whether an earlier request of the navigation did leave.
    pub redirected: bool,
}

/// The answer to one origin's HTTP authentication.
pub struct Credentials {
    pub origin: String,
    pub user: SecretString,
    pub password: SecretString,
}

impl PagesState {
    pub fn tab(&mut self, id: u32) -> Option<&mut TabState> {
        self.tabs.iter_mut().find(|tab| tab.id == id)
    }

    pub fn shown_tab(&self) -> Option<&TabState> {
        self.tabs.iter().find(|tab| Some(tab.id) == self.current)
    }

    pub fn current_tab(&mut self) -> Option<&mut TabState> {
        self.tab(self.current?)
    }

    pub fn frame(&mut self, tab: u32, frame: &str) -> Option<&mut FrameState> {
        self.tab(tab)?.frames.get_mut(frame)
    }

    pub fn tab_with_frame(&mut self, frame: &str) -> Option<&mut TabState> {
        (self.tabs.iter_mut()).find(|tab| tab.frames.contains_key(frame))
    }

    /// Closes a new pop-up whose first URL led to no page, if `frame` is the main frame of one.
    pub fn close_empty_popup(&mut self, frame: &str) {
        let is_empty = |tab: &&TabState| {
            tab.target == frame && !tab.used && !tab.announced && tab.opener.is_some()
        };
        let id = self.tabs.iter().find(is_empty).map(|tab| tab.id);
        if let Some(tab) = id.and_then(|id| self.remove_tab(id)) {
            tab.link.browser().fire(CloseTargetParams::new(tab.target));
        }
    }

    /// The site of a frame of any tab.
    pub fn site_of(&self, frame: &str) -> Option<String> {
        let tab = self
            .tabs
            .iter()
            .find(|tab| tab.frames.contains_key(frame))?;
        Some(tab.site_of(frame))
    }

    pub fn current_tab_has_origin_of(&self, url: &str) -> bool {
        let origin_of = |url: &str| Url::parse(url).ok().map(|url| url.origin());
        let origin = origin_of(url);
        let mut frames = self
            .shown_tab()
            .into_iter()
            .flat_map(|tab| tab.frames.values());
        origin.is_some() && frames.any(|frame| origin_of(&frame.url) == origin)
    }

    pub fn new_document(&mut self) -> u64 {
        self.last_document += 1;
        self.last_document
    }

    /// The tab whose dialog blocks this one. A tab shares its thread with its opener and its pop-ups.
    pub fn blocker(&self, id: u32) -> Option<&TabState> {
        let opener = self.tabs.iter().find(|tab| tab.id == id)?.opener;
        self.tabs
            .iter()
            .filter(|tab| tab.id == id || tab.opener == Some(id) || Some(tab.id) == opener)
            .filter(|tab| tab.dialog.is_some())
            .min_by_key(|tab| tab.id != id)
    }

    /// Forgets a tab. If it was the current one, its opener or the newest tab takes over.
    pub fn remove_tab(&mut self, id: u32) -> Option<TabState> {
        let tab = self
            .tabs
            .remove(self.tabs.iter().position(|tab| tab.id == id)?);
        self.cause.forget(|request| request.tab == id);
        self.receivers.remove_tab(id);
        self.emulator.remove_tab(id);
        if self.current == Some(id) {
            let opener = self.tabs.iter().find(|other| Some(other.id) == tab.opener);
            // Not a tab that the host is still making, or keeps for itself.
            let newest = (self.tabs.iter())
                .rfind(|other| !other.is_spare && (other.announced || other.opener.is_some()));
            self.current = opener.or(newest).map(|next| next.id);
        }
        Some(tab)
    }

    /// Records that a tab went away by itself, so that it is said once.
    pub fn lose_tab(&mut self, id: u32, end: TabEnd, masker: &SharedMasker) {
        let was_current = self.current == Some(id);
        let Some(tab) = self.remove_tab(id) else {
            return;
        };
        let how = match end {
            TabEnd::Closed => "closed itself",
            TabEnd::Crashed => {
                self.crashed.insert(id);
                "crashed"
            }
        };
        let line = Line::new(format!("Tab {id} ("))
            .address(masker, tab.url(), &tab.site())
            .words(format!(") {how}."));
        match self.current {
            _ if !was_current && !tab.announced => {}
            _ if !was_current => self.notes.add(Rank::Loss, line),
            successor => {
                self.accept_loss();
                self.lost = Some(Loss {
                    line,
                    advice: " Open a URL to go on.",
                    successor,
                });
            }
        }
    }

    /// Turns the loss of the current tab into a line of the result, so that no operation fails for it.
    pub fn accept_loss(&mut self) {
        let Some(lost) = self.lost.take() else {
            return;
        };
        let line = match lost.successor {
            Some(tab) if self.current == Some(tab) => lost.with_advice(),
            _ => lost.line,
        };
        self.notes.add(Rank::Loss, line);
    }

    pub fn lose_browser(&mut self, loss: Option<Loss>) {
        self.crashed.extend(self.tabs.drain(..).map(|tab| tab.id));
        self.current = None;
        self.downloads.clear();
        self.emulator.remove_all();
        (self.cause, self.receivers) = Default::default();
        (self.seeds, self.guesses) = Default::default();
        self.lost = loss;
    }

    /// Leaves nothing of the closed context but the counters, so that no number is used twice.
    pub fn reset(&mut self) {
        self.lose_browser(None);
        (self.requests, self.notes, self.emulator) = Default::default();
        self.origins.clear();
    }
}

impl Loss {
    pub fn with_advice(self) -> Line {
        match self.successor {
            Some(tab) => self
                .line
                .words(format!(" Tab {tab} is now the current one.")),
            None => self.line.words(self.advice),
        }
    }
}

impl TabState {
    pub fn new(id: u32, target: String, link: Link, document: u64) -> Self {
        let main = FrameState::new(None, link.clone(), document);
        Self {
            id,
            frames: HashMap::from([(target.clone(), main)]),
            target,
            link,
            opener: None,
            opener_site: None,
            announced: false,
            used: false,
            is_spare: false,
            is_always_paused: false,
            script_contexts: HashMap::new(),
            dialog: None,
            stuck: false,
            is_navigation_requested: false,
            blocked_load: None,
            opening: None,
            visited: BTreeSet::new(),
            seeds: Seeds::new(),
        }
    }

    pub fn main(&self) -> &FrameState {
        &self.frames[&self.target]
    }

    pub fn url(&self) -> &str {
        &self.main().url
    }

    pub fn children(&self, parent: &str) -> impl Iterator<Item = (&String, &FrameState)> {
        self.frames
            .iter()
            .filter(move |(_, frame)| frame.parent.as_deref() == Some(parent))
    }

    pub fn remove_children(&mut self, parent: &str) {
        let children: Vec<String> = self.children(parent).map(|(id, _)| id.clone()).collect();
        for child in children {
            self.frames.remove(&child);
            self.remove_children(&child);
        }
    }

    pub fn site(&self) -> String {
        self.site_of(&self.target)
    }

    /// The URL by which the policy judges a frame. A frame with no address of
    /// its own, such as `about:srcdoc`, is judged by the page that made it.
    pub fn site_of(&self, frame: &str) -> String {
        let frame = self.frames.get(frame).unwrap_or_else(|| self.main());
        let url = frame.url.strip_prefix("blob:").unwrap_or(&frame.url);
        match (&frame.origin, &frame.parent) {
            _ if url.starts_with("http") => url.to_owned(),
            (Some(origin), _) => origin.clone(),
            (None, Some(parent)) => self.site_of(parent),
            (None, None) => self.opener_site.clone().unwrap_or_else(|| url.to_owned()),
        }
    }
}

impl FrameState {
    pub fn new(parent: Option<String>, link: Link, document: u64) -> Self {
        Self {
            parent,
            url: "about:blank".into(),
            origin: None,
            document,
            link,
            world: None,
            owner: None,
            loading: Loading::Idle,
            chain: Chain::new(Instant::now()),
            failure: None,
            is_error_page: false,
        }
    }
}
