//! Finds where in the tab's viewport the pointer reaches an element.

use serde::Deserialize;
use serde_json::json;
use tabwarden_access::{Action, Element, Error, Frame, Gesture, PAGE_TIMEOUT, Point, Result};
use tabwarden_cdp::input::DispatchMouseEventType as Kind;

use super::mouse::Mouse;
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
    let outcome = try_alignments(op, element, at, gesture, alignments).await;
    let is_covered = matches!(outcome, Err(Error::Obstructed(_))) && gesture != Gesture::Drop;
    if is_covered && hover_on_cover(op, element, at).await? {
        return try_alignments(op, element, at, gesture, alignments).await;
    }
    outcome
}

/// Rests the pointer on what covers the element, since some covers then make way. False if there
/// is nothing new to try.
async fn hover_on_cover(op: &Operation, element: &Element, at: Option<Point>) -> Result<bool> {
    let frame = &element.frame;
    let arguments = (element.id, at, &op.selectors);
    let Some(aimed) = element.call("aimAtCover", arguments).await? else {
        return Ok(false);
    };
    let Aim {
        point, receiver, ..
    } = match in_viewport(op, frame, aimed).await {
        Err(Error::Obstructed(_)) => return Ok(false),
        other => other?,
    };
    let cover = receiver.id().unwrap_or_default();
    if !op.signals.begin_hover(frame.document(), cover) {
        return Ok(false);
    }
    let mut input = op.authorize("hover", &receiver, Action::Hover).await?;
    frame.call::<()>("beginAction", [(); 0]).await?;
    input.is_sent = true;
    let moved = Mouse::at(point).send(input.link(), Kind::MouseMoved);
    op.tab.wait(PAGE_TIMEOUT, moved).await?;
    input.delivered();
    frame.call::<()>("awaitLift", [(); 0]).await?;
    op.settle(frame).await.map(|()| true)
}

async fn try_alignments(
    op: &Operation,
    element: &Element,
    at: Option<Point>,
    gesture: Gesture,
    alignments: &[Option<&str>],
) -> Result<Aim> {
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
    let receiver = op.receiver(frame, aimed.receiver)?;
    let mut point = frame.to_viewport(aimed.point, true).await?;
    if let Some(area) = op.tab.screen().visible_area().await? {
        point = area.locate(point);
        if !area.contains(point) {
            return Err(Error::Obstructed("it is outside the viewport".into()));
        }
    }
    Ok(Aim {
        receiver,
        point,
        in_frame: aimed.point,
    })
}
