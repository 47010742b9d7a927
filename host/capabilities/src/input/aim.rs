//! Finds where in the tab's viewport the pointer reaches an element.

use serde::Deserialize;
use serde_json::json;
use tabwarden_access::{Element, Error, Frame, Gesture, PAGE_TIMEOUT, Point, Result};

use super::operation::{Inspected, Operation, Receiver};
use crate::bindings::wit::input::Offset;

/// Where to scroll an element to, in turn, since a sticky bar may cover any one of them.
pub const ALIGNMENTS: [Option<&str>; 4] = [None, Some("center"), Some("end"), Some("start")];

/// What `aimPointer` and `aimWheel` in the page script return.
#[derive(Deserialize)]
pub struct AimInFrame {
    point: Point,
    receiver: Inspected,
    /// The element that holds the frame at that point, if there is one.
    pub frame: Option<u32>,
}

/// A point in the tab's viewport, and what the pointer reaches there.
pub struct Aim {
    pub point: Point,
    /// The same point in the receiver's frame.
    pub in_frame: Point,
    pub receiver: Receiver,
}

/// Finds a point at which the pointer reaches the element, and arms the guard for it.
pub async fn aim(
    op: &Operation,
    element: &Element,
    at: Option<Offset>,
    gesture: Gesture,
    alignments: &[Option<&str>],
) -> Result<Aim> {
    element.frame.find_closed_roots(PAGE_TIMEOUT).await?;
    let at = at.map(|Offset { x, y }| Point { x, y });
    let mut obstacle = String::new();
    for scroll in alignments {
        let how = json!({ "gesture": gesture, "at": at, "scroll": scroll, "guard": gesture != Gesture::Drop });
        let aiming = async {
            let aimed = element
                .call("aimPointer", (element.id, how, &op.selectors))
                .await?;
            in_viewport(op, &element.frame, aimed).await
        };
        match aiming.await {
            // What covers it in the middle of the view is the best thing to name.
            Err(Error::Obstructed(why)) if obstacle.is_empty() || *scroll == Some("center") => {
                obstacle = why
            }
            Err(Error::Obstructed(_)) => {}
            other => return other,
        }
    }
    Err(Error::Obstructed(obstacle))
}

pub async fn in_viewport(op: &Operation, frame: &Frame, aimed: AimInFrame) -> Result<Aim> {
    Ok(Aim {
        receiver: op.receiver(frame, aimed.receiver)?,
        point: frame.to_viewport(aimed.point, true).await?,
        in_frame: aimed.point,
    })
}
