//! What is known about one session. Events write it, and operations wait on it.

mod cause;
mod console;
mod notes;
mod tab;
mod traffic;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};
use tabwarden_policy::{Masker, Policy, Secrets};
use tokio::sync::Notify;

pub use cause::{Awaited, Cause};
pub use console::Console;
pub use notes::{Notes, Rank};
pub use tab::{Credentials, Frame, Landing, Loading, Opening, Tab, TurnedBack, World};
pub use traffic::{Headers, Record, Traffic};

use crate::{ColorScheme, SessionOptions, Viewport, Warden};

pub struct Shared {
    pub policy: Arc<Policy>,
    pub secrets: Arc<Secrets>,
    idle_warden: Arc<dyn Warden>,
    state: Mutex<State>,
    changed: Notify,
}

pub struct State {
    pub tabs: Vec<Tab>,
    pub current: Option<u32>,
    pub last_tab: u32,
    pub last_document: u64,
    /// Why the current tab is gone, until a result has said so.
    pub lost: Option<String>,
    /// What the guard saw in the tab that went away last, since input can close its own tab.
    pub last_landings: Vec<Landing>,
    pub viewport: Viewport,
    first_viewport: Viewport,
    pub color_scheme: Option<ColorScheme>,
    /// The running call's warden.
    pub warden: Option<Arc<dyn Warden>>,
    /// How many requests wait for the warden, who may be asking a person. No wait runs out meanwhile.
    pub held: u32,
    pub cause: Cause,
    pub console: Console,
    pub traffic: Traffic,
    pub notes: Notes,
    /// By the browser's id, until the warden has taken the file.
    pub downloads: HashMap<String, Download>,
    /// Where local storage may be, for a saved login.
    pub origins: BTreeSet<String>,
    /// What pages of this session copied. The browser's own clipboard is
    /// shared between sessions, so it is never pasted.
    pub clipboard: String,
    /// Masks secrets, and typed passwords that cannot be ordinary words.
    pub masker: Masker,
    /// Also masks passwords such as `admin`, which would blot out page text.
    pub request_masker: Masker,
}

#[derive(Clone)]
pub struct Download {
    pub name: String,
    pub url: String,
    pub since: tokio::time::Instant,
    /// Whether it outgrew the policy's limit, and so is being cancelled.
    pub is_too_large: bool,
    /// The warden of the call that started it.
    pub warden: Arc<dyn Warden>,
}

impl Shared {
    pub fn new(options: &SessionOptions, viewport: Viewport) -> Arc<Self> {
        let state = State {
            tabs: Vec::new(),
            current: None,
            last_tab: 0,
            last_document: 0,
            lost: None,
            last_landings: Vec::new(),
            viewport,
            first_viewport: viewport,
            color_scheme: None,
            warden: None,
            held: 0,
            cause: Cause::default(),
            console: Console::default(),
            traffic: Traffic::default(),
            notes: Notes::default(),
            downloads: HashMap::new(),
            origins: BTreeSet::new(),
            clipboard: String::new(),
            masker: options.secrets.masker(),
            request_masker: options.secrets.masker(),
        };
        Arc::new(Self {
            policy: Arc::clone(&options.policy),
            secrets: Arc::clone(&options.secrets),
            idle_warden: Arc::clone(&options.idle_warden),
            state: Mutex::new(state),
            changed: Notify::new(),
        })
    }

    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    /// Changes the state and wakes what waits on it.
    pub fn update<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut self.lock());
        self.changed.notify_waiters();
        result
    }

    pub async fn until<T>(&self, mut found: impl FnMut(&mut State) -> Option<T>) -> T {
        loop {
            let changed = self.changed.notified();
            if let Some(value) = found(&mut self.lock()) {
                return value;
            }
            changed.await;
        }
    }

    /// Completes at the first change after this call.
    pub fn next_change(&self) -> impl Future<Output = ()> {
        self.changed.notified()
    }

    /// Waits while requests are held, and gives whether any was.
    pub async fn released(&self) -> bool {
        let was_held = self.lock().held > 0;
        self.until(|state| (state.held == 0).then_some(())).await;
        was_held
    }

    pub fn warden(&self) -> Arc<dyn Warden> {
        self.lock()
            .warden
            .clone()
            .unwrap_or_else(|| Arc::clone(&self.idle_warden))
    }
}

impl State {
    pub fn tab(&mut self, id: u32) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.id == id)
    }

    pub fn current_tab(&mut self) -> Option<&mut Tab> {
        self.tab(self.current?)
    }

    pub fn frame(&mut self, tab: u32, frame: &str) -> Option<&mut Frame> {
        self.tab(tab)?.frames.get_mut(frame)
    }

    pub fn new_document(&mut self) -> u64 {
        self.last_document += 1;
        self.last_document
    }

    /// Forgets a tab. If it was the current one, its opener or the newest tab takes over.
    pub fn remove_tab(&mut self, id: u32) -> Option<Tab> {
        let tab = self
            .tabs
            .remove(self.tabs.iter().position(|tab| tab.id == id)?);
        self.cause.forget(|request| request.tab == id);
        self.last_landings.clone_from(&tab.landings);
        if self.current == Some(id) {
            let opener = self.tabs.iter().find(|other| Some(other.id) == tab.opener);
            self.current = opener.or(self.tabs.last()).map(|next| next.id);
        }
        Some(tab)
    }

    /// Records that a tab went away by itself, so that it is said once.
    pub fn lose_tab(&mut self, id: u32, how: &str) {
        let was_current = self.current == Some(id);
        let Some(tab) = self.remove_tab(id) else {
            return;
        };
        let what = format!("Tab {id} ({}) {how}.", self.request_masker.mask(tab.url()));
        if was_current {
            self.lost = Some(match self.current {
                Some(next) => format!("{what} Tab {next} is now the current one."),
                None => format!("{what} Open a URL to go on."),
            });
        } else if tab.announced {
            self.notes.add(Rank::Loss, what);
        }
    }

    pub fn lose_browser(&mut self) {
        self.tabs.clear();
        self.last_landings.clear();
        self.current = None;
        self.downloads.clear();
        self.cause = Cause::default();
        self.lost = Some(
            "The browser crashed or was closed, and this session's tabs and unsaved logins went with it. \
             Open a URL to go on in a new browser."
                .into(),
        );
    }

    /// Leaves nothing of the closed context but the counters, so that no number is used twice.
    pub fn reset(&mut self) {
        self.lose_browser();
        self.lost = None;
        (self.viewport, self.color_scheme) = (self.first_viewport, None);
        (self.console, self.traffic, self.notes) = Default::default();
        self.origins.clear();
        self.clipboard.clear();
    }

    /// Keeps a password that the caller spelled out from coming back in results.
    pub fn learn_password(&mut self, password: &str) {
        if password.is_empty() || Secrets::mentioned(password) {
            return;
        }
        self.request_masker.learn(password);
        if password.len() >= 8 && !password.chars().all(char::is_alphabetic) {
            self.masker.learn(password);
        }
    }
}

/// The start of a text, with an ellipsis if there is more. Mask before
/// clipping, or a part of a secret survives.
pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
