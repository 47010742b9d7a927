//! The elements at points of the page, through its frames.

use std::cmp::Reverse;
use std::time::Duration;

use serde::Deserialize;
use tabwarden_access::{Access, Error, Frame, PAGE_TIMEOUT, Point, Result, Tab};

use super::node::Node;
use crate::bindings::wit::inspect as wit;
use crate::page_source::redact::Redactor;

const MAX_POINTS: usize = 5000;
const MAX_HITS: usize = 200;
const FRAME_TIMEOUT: Duration = Duration::from_secs(3);

/// What `elementsAt` in the page script returns for each element.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Found {
    node: Node,
    points: Vec<u32>,
    /// If it holds a frame, the same points in that frame's viewport.
    in_frame: Vec<Point>,
}

pub async fn elements_at(
    access: &Access,
    tab: &Tab,
    points: &[wit::Point],
) -> Result<Vec<wit::Hit>> {
    if points.len() > MAX_POINTS || points.iter().any(|it| !(it.x + it.y).is_finite()) {
        return Err(Error::Invalid(format!(
            "Give at most {MAX_POINTS} points, each with a finite x and y."
        )));
    }
    let points: Vec<_> = (points.iter().map(|it| Point { x: it.x, y: it.y })).collect();
    let mut hits = search(access, &tab.main_frame()?, &points, true).await?;
    hits.sort_by_key(|hit| Reverse(hit.points.len()));
    hits.truncate(MAX_HITS);
    Ok(hits)
}

async fn search(
    access: &Access,
    frame: &Frame,
    points: &[Point],
    is_main: bool,
) -> Result<Vec<wit::Hit>> {
    let timeout = if is_main { PAGE_TIMEOUT } else { FRAME_TIMEOUT };
    frame.find_closed_roots(timeout).await?;
    let arguments = (points, is_main, MAX_HITS);
    let found: Vec<Found> = frame.call_within(timeout, "elementsAt", arguments).await?;
    let (redactor, children) = (Redactor::of(access, frame).await?, frame.children().await?);
    let mut hits = Vec::new();
    for found in found {
        let child = children.iter().find(|(owner, _)| *owner == found.node.key);
        if let Some((_, child)) = child.filter(|(_, child)| child.is_shown()) {
            match Box::pin(search(access, child, &found.in_frame, false)).await {
                Ok(inner) if !inner.is_empty() => {
                    hits.extend(inner.into_iter().map(|mut hit| {
                        for index in &mut hit.points {
                            *index = found.points[*index as usize];
                        }
                        hit
                    }));
                    continue;
                }
                // The element that holds the frame stands for what is in it.
                Ok(_) | Err(Error::NotReady(_) | Error::Timeout(_)) => {}
                Err(error) => return Err(error),
            }
        }
        hits.push(wit::Hit {
            node: found.node.in_frame(frame, &redactor),
            points: found.points,
        });
    }
    Ok(hits)
}
