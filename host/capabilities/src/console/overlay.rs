//! The error overlays of dev servers. A page reports an element that may be one, and only then is
//! it asked at the end of each call.

use std::time::Duration;

use serde::Deserialize;
use tabwarden_access::{Frame, Generated, Permit, Tab, cap, locate};
use tabwarden_text::line;

use super::log::ConsoleLog;

const TIMEOUT: Duration = Duration::from_secs(2);
const MAX_FRAMES: usize = 20;
const MAX_OVERLAYS: usize = 2;
const MAX_MESSAGE_CHARS: usize = 300;
const MAX_PLACE_CHARS: usize = 150;

/// Masked.
#[derive(Deserialize)]
pub struct Overlay {
    /// Such as `Vite`. Empty for one that is known only by its element's name.
    pub server: String,
    pub message: String,
    /// All that it shows.
    text: String,
    /// A file, mostly with its line and column. Empty if the overlay names none.
    pub place: String,
    /// Where it shows only a place in a bundle.
    generated: Option<(String, u32, u32)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Survey {
    /// Whether the frame has such an element, even one that shows nothing now.
    has_holder: bool,
    showing: Vec<Overlay>,
}

pub fn may_be_showing(permit: &Permit<cap::PageRead>) -> bool {
    reporting_tab(permit).is_some()
}

/// Those that are showing in the current tab.
pub async fn showing(permit: &Permit<cap::PageRead>) -> Vec<Overlay> {
    let Some(tab) = reporting_tab(permit).filter(|tab| tab.require_no_dialog().is_ok()) else {
        return Vec::new();
    };
    // First, so that a report that comes meanwhile is not lost.
    let log = permit.state::<ConsoleLog>();
    log.set_overlay(tab.id(), false);
    let mut found = Vec::new();
    if tokio::time::timeout(TIMEOUT, survey(&tab, &mut found)).await != Ok(false) {
        log.set_overlay(tab.id(), true);
    }
    let mut overlays = Vec::new();
    for (frame, mut overlay) in found.into_iter().take(MAX_OVERLAYS) {
        // A place was picked out before masking. If the masked text lacks it, it was part of a secret.
        let is_shown = |file: &str| overlay.text.contains(file);
        if !is_shown(overlay.place.split(':').next().unwrap_or_default()) {
            overlay.place.clear();
        }
        overlay.generated.take_if(|(url, ..)| !is_shown(url));
        if let Some((url, line, column)) = overlay.generated.take() {
            overlay.place = source_of(&frame, url, line, column).await;
        }
        overlay.message = line(&overlay.message, MAX_MESSAGE_CHARS);
        overlay.place = line(&overlay.place, MAX_PLACE_CHARS);
        overlays.push(overlay);
    }
    overlays
}

fn reporting_tab(permit: &Permit<cap::PageRead>) -> Option<Tab> {
    let log = permit.state::<ConsoleLog>();
    (permit.existing_tab()).filter(|tab| log.may_have_overlay(tab.id()))
}

/// Returns whether the tab may still have one.
async fn survey(tab: &Tab, found: &mut Vec<(Frame, Overlay)>) -> bool {
    let (mut frames, mut may_have) = (Vec::from_iter(tab.main_frame()), false);
    let mut next = 0;
    while let Some(frame) = frames.get(next).filter(|_| next < MAX_FRAMES).cloned() {
        next += 1;
        if !frame.is_shown() {
            continue;
        }
        let Ok(survey) = frame.call::<Survey>("errorOverlays", [(); 0]).await else {
            may_have = true;
            continue;
        };
        may_have |= survey.has_holder;
        found.extend(survey.showing.into_iter().map(|it| (frame.clone(), it)));
        let children = frame.children().await.unwrap_or_default();
        frames.extend(children.into_iter().map(|(_, child)| child));
    }
    may_have
}

/// `line` and `column` are from 1.
async fn source_of(frame: &Frame, url: String, line: u32, column: u32) -> String {
    let place = Generated {
        url,
        map: None,
        line: line.saturating_sub(1),
        column: column.saturating_sub(1),
    };
    match locate(frame, &place).await {
        Some(it) => format!("{}:{}:{}", it.file, it.line, it.column),
        None => format!("{}:{line}:{column}", place.url),
    }
}
