//! Which tabs may be showing a withheld site.
//!
//! A tab is covered from the moment that one of its frames sets out for such a site. Its pixels can
//! outlast its document, so the cover stays until the tab is known to have been drawn without it.

use std::collections::{HashMap, HashSet};

use crate::page::{Loading, PagesState};
use crate::recording::source::Rules;

#[derive(Default)]
pub struct Covers {
    /// By tab.
    covers: HashMap<u32, Cover>,
    /// By tab: a picture from before this time may still show the site. It is in seconds since
    /// 1970, on the browser's clock.
    lifted_at: HashMap<u32, f64>,
    /// Counts the looks that found a withheld site.
    sightings: u64,
}

#[derive(Default)]
struct Cover {
    /// Those that have been withheld.
    frames: HashSet<String>,
    /// Whether each of them is gone, or has loaded something else.
    is_vacated: bool,
    last_sighting: u64,
}

/// One frame of a tab.
pub struct Seen {
    id: String,
    site: String,
    destination: Option<String>,
    is_loaded: bool,
}

/// None if there is no such tab.
pub fn frames_of(state: &mut PagesState, tab: u32) -> Option<Vec<Seen>> {
    let tab = &*state.tab(tab)?;
    let frames = tab.frames.iter().map(|(id, frame)| Seen {
        id: id.clone(),
        site: tab.site_of(id),
        destination: match &frame.loading {
            Loading::Fetching { url, .. } => Some(url.clone()),
            _ => None,
        },
        is_loaded: frame.loading == Loading::Idle,
    });
    Some(frames.collect())
}

impl Covers {
    /// Takes a look at a tab. Returns whether a withheld site is there that came with no warning, as
    /// by a redirect. The latest pictures may then show it.
    pub fn look(&mut self, tab: u32, frames: &[Seen], rules: &dyn Rules) -> bool {
        let (was_covered, mut is_there) = (self.covers.contains_key(&tab), false);
        let mut is_coming = false;
        for frame in frames {
            let is_withheld = rules.withholds(&frame.site);
            let destination = frame
                .destination
                .as_deref()
                .filter(|url| url.contains("://"));
            let is_bound = destination.is_some_and(|url| rules.withholds(url));
            if is_withheld || is_bound {
                self.sightings += 1;
                let cover = self.covers.entry(tab).or_default();
                cover.frames.insert(frame.id.clone());
                cover.last_sighting = self.sightings;
            }
            (is_there, is_coming) = (is_there || is_withheld, is_coming || is_bound);
        }
        if let Some(cover) = self.covers.get_mut(&tab) {
            (cover.frames).retain(|id| frames.iter().any(|frame| frame.id == *id));
            let is_loading = |frame: &Seen| !frame.is_loaded && cover.frames.contains(&frame.id);
            cover.is_vacated = !is_there && !is_coming && !frames.iter().any(is_loading);
        }
        is_there && !was_covered
    }

    pub fn is_covered(&self, tab: u32) -> bool {
        self.covers.contains_key(&tab)
    }

    /// Whether a picture of a tab, taken at `time`, may be kept. It leaves a record of the sites.
    pub fn admits(&self, tab: u32, time: f64, frames: &[Seen], rules: &dyn Rules) -> bool {
        let withheld = frames.iter().filter(|frame| !rules.shows(&frame.site));
        withheld.count() == 0
            && !self.is_covered(tab)
            && self
                .lifted_at
                .get(&tab)
                .is_none_or(|lifted| time >= *lifted)
    }

    /// If a tab's cover waits only for it to be drawn, a token for [`lift`](Self::lift).
    pub fn vacated(&self, tab: u32) -> Option<u64> {
        let cover = self.covers.get(&tab).filter(|cover| cover.is_vacated);
        cover.map(|cover| cover.last_sighting)
    }

    /// Does nothing if a withheld site has been seen since the token was taken.
    pub fn lift(&mut self, tab: u32, token: u64, time: f64) -> bool {
        let is_clear = self.vacated(tab) == Some(token);
        if is_clear {
            self.covers.remove(&tab);
            self.lifted_at.insert(tab, time);
        }
        is_clear
    }
}
