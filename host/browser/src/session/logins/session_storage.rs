//! The session storage of a login, which belongs to a tab and not to the context.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use serde::Deserialize;
use tabwarden_cdp::page::GetFrameTreeParams;

use super::spare_tab::SpareTab;
use crate::error::{Error, Result};
use crate::instance::Context;
use crate::page::recover::PROBE_TIMEOUT;
use crate::page::{Frame, Pages, Tab, seeds};
use crate::storage_state::Item;

#[derive(Default)]
pub struct Found {
    pub items: BTreeMap<String, Vec<Item>>,
    /// The origins that a tab did not answer for.
    pub unread: BTreeSet<String>,
}

/// Of the origins that `is_wanted`. Where several tabs have items for one, the current tab's count.
pub async fn read(context: &Context, mut is_wanted: impl FnMut(&str) -> bool) -> Found {
    let pages = context.pages();
    let (mut tabs, current, mut unused) = {
        let state = pages.lock();
        let tabs: Vec<_> = (state.tabs.iter().rev())
            .map(|tab| {
                let shown = tab.frames.values().filter_map(|it| it.origin.clone());
                (tab.id, &tab.visited | &shown.collect())
            })
            .collect();
        (tabs, state.current, state.seeds.clone())
    };
    tabs.sort_by_key(|(id, _)| Some(*id) != current);
    let mut found = Found::default();
    for (id, visited) in tabs {
        let tab = Tab::unrestricted(pages, id);
        let mut copy = None;
        for origin in visited {
            let is_waiting = tab.state(|tab| tab.seeds.contains_key(&origin));
            if is_waiting.unwrap_or(true) {
                continue;
            }
            unused.remove(&origin);
            if found.items.contains_key(&origin) || !is_wanted(&origin) {
                continue;
            }
            let mut frame = frame_at(&tab, &origin);
            if frame.is_none() {
                if copy.is_none() {
                    copy = Some(SpareTab::copy_of(context, &tab).await);
                }
                if let Some(Some(copy)) = &copy {
                    frame = copy.visit(&origin).await.ok();
                }
            }
            match items_in(frame, &origin).await {
                Some(items) if items.is_empty() => {}
                Some(items) => drop(found.items.insert(origin, items)),
                None => drop(found.unread.insert(origin)),
            }
        }
    }
    for (origin, json) in unused.into_iter().filter(|(origin, _)| is_wanted(origin)) {
        (found.items).extend(serde_json::from_str(&json).map(|items| (origin, items)));
    }
    let Found { items, unread } = &mut found;
    unread.retain(|origin| !items.contains_key(origin));
    found
}

async fn items_in(frame: Option<Frame>, origin: &str) -> Option<Vec<Item>> {
    #[derive(Deserialize)]
    struct Exported {
        sealed: String,
    }
    let frame = frame?;
    let reading = frame.call_within::<Exported>(PROBE_TIMEOUT, "exportSession", (origin,));
    serde_json::from_str(&reading.await.ok()?.sealed).ok()
}

/// Gives the items, as JSON, to each tab, and to those that the caller opens later.
pub async fn write(pages: &Arc<Pages>, origin: &str, json: Arc<str>) -> Result<()> {
    let ids: Vec<_> = pages.update(|state| {
        state.seeds.insert(origin.into(), Arc::clone(&json));
        let tabs = state.tabs.iter().filter(|tab| !tab.is_spare);
        tabs.map(|tab| tab.id).collect()
    });
    for tab in ids.into_iter().map(|id| Tab::unrestricted(pages, id)) {
        if let Some(frame) = frame_at(&tab, origin) {
            let arguments = (origin, &*json);
            match (frame.call_within(PROBE_TIMEOUT, "importSession", arguments)).await {
                Ok(()) => continue,
                Err(error @ Error::Invalid(_)) => return Err(error),
                // Its next document gets them.
                Err(_) => {}
            }
        }
        let links: Option<HashMap<_, _>> = pages.update(|state| {
            let tab = state.tab(tab.id)?;
            tab.seeds.insert(origin.into(), Arc::clone(&json));
            let links = tab.frames.values().map(|frame| frame.link.clone());
            Some((links.map(|link| (link.session().map(String::from), link))).collect())
        });
        for link in links.unwrap_or_default().into_values() {
            seeds::plant(pages, tab.id, &link, origin, &json);
            // A navigation could overtake it.
            let _ = (tab.wait(PROBE_TIMEOUT, link.run(GetFrameTreeParams {}))).await;
        }
    }
    Ok(())
}

/// The outermost frame of a tab that runs at an origin.
fn frame_at(tab: &Tab, origin: &str) -> Option<Frame> {
    let found = tab.state(|state| {
        let frames = state.frames.iter();
        let (id, frame) = frames
            .filter(|(_, frame)| frame.origin.as_deref() == Some(origin))
            .min_by_key(|(_, frame)| frame.parent.is_some())?;
        Some(tab.frame(id, frame))
    });
    found.ok()?
}
