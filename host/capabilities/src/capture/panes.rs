//! The parts of a page that hold more than a picture of them shows.

use std::time::Duration;

use serde::Deserialize;
use tabwarden_access::{Error, Frame, PAGE_TIMEOUT, Result, Tab};

use crate::bindings::wit::capture::{Pane, Region};

const MAX_PANES: usize = 10;
const FRAME_TIMEOUT: Duration = Duration::from_secs(3);
/// A smaller share of the viewport is a control, such as a text area or a list box.
const MIN_SHARE: f64 = 0.05;

/// What `panesOf` in the page script returns.
#[derive(Deserialize)]
struct Survey {
    panes: Vec<Found>,
    /// The frame's own document, if that scrolls.
    document: Option<Extent>,
    /// The ids of the elements that hold frames, where those are large enough to count.
    frames: Vec<u32>,
}

#[derive(Deserialize)]
struct Found {
    id: u32,
    tag: String,
    extent: Extent,
}

#[derive(Deserialize)]
struct Extent {
    shown: [f64; 4],
    content: [f64; 2],
}

pub async fn list(tab: &Tab, within: Option<&str>) -> Result<Vec<Pane>> {
    let (frame, scope) = match within {
        Some(reference) => {
            let element = tab.element(reference)?;
            (element.frame, Some(element.id))
        }
        None => (tab.main_frame()?, None),
    };
    let viewport = super::measure(tab).await?.viewport;
    let min_area = viewport.width * viewport.height * MIN_SHARE;
    let mut panes = Vec::new();
    add(&frame, scope, min_area, PAGE_TIMEOUT, &mut panes).await?;
    let area = |pane: &Pane| pane.shown.width * pane.shown.height;
    panes.sort_by(|a, b| area(b).total_cmp(&area(a)));
    panes.truncate(MAX_PANES);
    Ok(panes)
}

/// Adds the panes of a frame and of the frames inside it. Returns the extent of its own document.
async fn add(
    frame: &Frame,
    scope: Option<u32>,
    min_area: f64,
    timeout: Duration,
    panes: &mut Vec<Pane>,
) -> Result<Option<Extent>> {
    frame.find_closed_roots(timeout).await?;
    let children = frame.children().await?;
    let owners: Vec<u32> = children.iter().map(|child| child.0).collect();
    let arguments = (scope, owners, min_area, MAX_PANES);
    let survey: Survey = frame.call_within(timeout, "panesOf", arguments).await?;
    panes.extend(survey.panes.into_iter().map(|found| found.in_frame(frame)));
    for (id, child) in children {
        if !survey.frames.contains(&id) {
            continue;
        }
        match Box::pin(add(&child, None, min_area, FRAME_TIMEOUT, panes)).await {
            Ok(Some(extent)) => {
                let tag = "iframe".into();
                panes.push(Found { id, tag, extent }.in_frame(frame));
            }
            Ok(None) | Err(Error::NotReady(_) | Error::Timeout(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(survey.document)
}

impl Found {
    fn in_frame(self, frame: &Frame) -> Pane {
        let [x, y, width, height] = self.extent.shown;
        let [content_width, content_height] = self.extent.content;
        Pane {
            ref_: frame.mint(self.id),
            tag: self.tag,
            shown: Region {
                x,
                y,
                width,
                height,
            },
            content_width,
            content_height,
        }
    }
}
