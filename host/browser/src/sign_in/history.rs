//! What the tabs of a sign-in window leave behind. A person may be done by closing the window, and
//! its session storage goes with it, so that is copied each time it changes.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Deserialize;
use tabwarden_cdp::dom_storage;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

use super::script::{AttachedTab, SessionItems};
use super::site::web_origin;
use crate::cdp::{CdpEvent, Link};
use crate::storage_state::Item;

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TargetInfo {
    pub target_id: String,
    pub r#type: String,
    pub url: String,
    pub opener_id: Option<String>,
    pub browser_context_id: Option<String>,
}

/// The answer to `Target.getTargetInfo`, and the events that describe a target.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Described {
    pub target_info: TargetInfo,
}

#[derive(Clone, Default)]
pub struct History {
    /// The origins that a tab has been at.
    pub visited: BTreeSet<String>,
    /// The last origin of the tab that the window opened with.
    pub ended_at: Option<String>,
    /// The session storage that each origin last had. A pop-up's counts only if no other tab has any.
    pub session_storage: BTreeMap<String, Vec<Item>>,
}

/// Follows the tabs of one browser context.
pub struct Recorder {
    browser: Link,
    context: String,
    /// Guards all that is known of the tabs.
    state: Mutex<State>,
    /// Cancelled when the last tab has gone.
    pub closed: CancellationToken,
}

#[derive(Default)]
struct State {
    history: History,
    first_tab: Option<String>,
    /// By target.
    open: HashMap<String, OpenTab>,
    /// The tab that each copy of session storage is from, and whether it is a pop-up.
    sources: HashMap<String, (String, bool)>,
}

#[derive(Default)]
struct OpenTab {
    session: Option<String>,
    changed: Arc<Notify>,
    closed: CancellationToken,
}

impl TargetInfo {
    pub fn origin(&self) -> Option<String> {
        Some(web_origin(&self.url)?.origin().ascii_serialization())
    }

    pub fn is_tab_in(&self, context: Option<&str>) -> bool {
        self.r#type == "page" && self.browser_context_id.as_deref() == context
    }
}

impl Recorder {
    pub fn new(browser: Link, context: String) -> Arc<Self> {
        Arc::new(Self {
            browser,
            context,
            state: Mutex::default(),
            closed: CancellationToken::new(),
        })
    }

    pub fn history(&self) -> History {
        self.state.lock().history.clone()
    }

    pub fn handle(self: &Arc<Self>, event: &CdpEvent<'_>) -> Option<()> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Destroyed {
            target_id: String,
        }
        let mut state = self.state.lock();
        match event.method {
            "Target.targetCreated" => {
                let info = event.parse::<Described>()?.target_info;
                info.is_tab_in(Some(&self.context)).then_some(())?;
                state.first_tab.get_or_insert(info.target_id.clone());
                let tab = state.open.entry(info.target_id.clone()).or_default();
                let copying = Arc::clone(self).keep_copying(info.clone(), Arc::clone(&tab.changed));
                tokio::spawn(tab.closed.clone().run_until_cancelled_owned(copying));
                state.note_place(&info)
            }
            "Target.targetInfoChanged" => {
                state.note_place(&event.parse::<Described>()?.target_info)
            }
            "Target.targetDestroyed" => {
                let tab = state.open.remove(&event.parse::<Destroyed>()?.target_id)?;
                tab.closed.cancel();
                state.open.is_empty().then(|| self.closed.cancel())
            }
            _ if event.domain() == "DOMStorage" => {
                let mut tabs = state.open.values();
                let tab = tabs.find(|tab| tab.session.as_deref() == event.session)?;
                tab.changed.notify_one();
                Some(())
            }
            _ => None,
        }
    }

    /// The events that report a change lose half a surrogate pair, so the items are read anew.
    async fn keep_copying(self: Arc<Self>, info: TargetInfo, changed: Arc<Notify>) -> Option<()> {
        let tab = AttachedTab::new(&self.browser, &info.target_id)
            .await
            .ok()?;
        self.state.lock().open.get_mut(&tab.target)?.session = tab.link.session().map(String::from);
        tab.link.fire(dom_storage::EnableParams {});
        loop {
            if let Some(copy) = tab.session_items().await {
                self.state.lock().keep(&info, copy);
            }
            changed.notified().await;
        }
    }
}

impl State {
    fn note_place(&mut self, info: &TargetInfo) -> Option<()> {
        self.open.get(&info.target_id)?.changed.notify_one();
        let origin = info.origin()?;
        if self.first_tab.as_ref() == Some(&info.target_id) {
            self.history.ended_at = Some(origin.clone());
        }
        self.history.visited.insert(origin);
        Some(())
    }

    fn keep(&mut self, tab: &TargetInfo, SessionItems { origin, items }: SessionItems) {
        let (copies, is_popup) = (&mut self.history.session_storage, tab.opener_id.is_some());
        let source = self.sources.get(&origin);
        if items.is_empty() {
            if source.is_some_and(|(target, _)| *target == tab.target_id) {
                copies.remove(&origin);
                self.sources.remove(&origin);
            }
        } else if !is_popup || source.is_none_or(|(_, was_popup)| *was_popup) {
            copies.insert(origin.clone(), items);
            self.sources
                .insert(origin, (tab.target_id.clone(), is_popup));
        }
    }
}
