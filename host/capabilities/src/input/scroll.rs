//! Scrolling, by the wheel or to an element.

use serde::Deserialize;
use tabwarden_access::{Action, Element, Error, Frame, Gesture, PAGE_TIMEOUT, Point, Result};
use tabwarden_cdp::input::{DispatchMouseEventParams, DispatchMouseEventType as Kind};

use super::aim::{Aim, AimInFrame, in_viewport};
use super::mouse::Mouse;
use super::operation::{Operation, Receiver};
use crate::bindings::wit::input::{Offset, Scrolled};

/// What `wheelOutcome` in the page script returns.
#[derive(Deserialize)]
struct Outcome {
    moved: Point,
    position: Point,
    end: Point,
}

pub async fn scroll(
    op: &Operation,
    reference: Option<&str>,
    by: Option<Offset>,
) -> Result<Scrolled> {
    let element = reference
        .map(|reference| op.tab.element(reference))
        .transpose()?;
    let frame = element
        .as_ref()
        .map_or_else(|| op.tab.main_frame(), |element| Ok(element.frame.clone()))?;
    match (by, &element) {
        (Some(by), element) => turn_wheel(op, &frame, element.as_ref(), by).await?,
        (None, Some(element)) => bring_into_view(op, element).await?,
        (None, None) => {
            return Err(Error::Invalid(
                "Give a distance to scroll, or an element to bring into view.".into(),
            ));
        }
    }
    op.settle(&frame).await?;
    let Outcome {
        moved,
        position,
        end,
    } = frame.call("wheelOutcome", [(); 0]).await.map_err(|_| {
        Error::Failed(
            "The scroll was sent, and the page changed before its effect could be measured.".into(),
        )
    })?;
    let [moved, position, end] = [moved, position, end].map(|Point { x, y }| Offset { x, y });
    Ok(Scrolled {
        moved,
        position,
        end,
    })
}

async fn bring_into_view(op: &Operation, element: &Element) -> Result<()> {
    let inspected = element
        .call("inspectFor", (element.id, Gesture::Scroll, &op.selectors))
        .await?;
    let receiver = op.receiver(&element.frame, inspected)?;
    let mut input = op
        .authorize("scroll", &receiver, Action::Scroll { x: 0.0, y: 0.0 })
        .await?;
    element.call::<()>("bringIntoView", (element.id,)).await?;
    input.delivered();
    Ok(())
}

async fn turn_wheel(
    op: &Operation,
    frame: &Frame,
    element: Option<&Element>,
    Offset { x, y }: Offset,
) -> Result<()> {
    let (
        Aim {
            point, receiver, ..
        },
        frames,
    ) = match aim_wheel(op, frame, element, false).await {
        Err(Error::NotReady(_) | Error::Obstructed(_)) => aim_wheel(op, frame, element, true).await,
        other => other,
    }?;
    let over_frame = || Action::Other {
        what: "scroll over a frame".into(),
    };
    let mut parts = vec![(&receiver.target, Action::Scroll { x, y })];
    parts.extend(frames.iter().map(|frame| (&frame.target, over_frame())));
    let mut input = op
        .authorize_all(&format!("scroll {}", receiver.mention()), parts)
        .await?;
    op.tab
        .wait(
            PAGE_TIMEOUT,
            Mouse::at(point).send(input.link(), Kind::MouseMoved),
        )
        .await?;
    // The wheel goes by the screen's pixels, which are not the page's where a phone has zoomed.
    let area = op.tab.screen().visible_area().await?;
    let zoom = area.map_or(1.0, |area| area.scale);
    let turned = input.link().run(DispatchMouseEventParams {
        delta_x: Some(x * zoom),
        delta_y: Some(y * zoom),
        ..DispatchMouseEventParams::new(Kind::MouseWheel, point.x, point.y)
    });
    input.delivered();
    op.tab.wait(PAGE_TIMEOUT, turned).await?;
    frame.call("awaitScroll", [(); 0]).await
}

/// Also returns the frames that the wheel may reach from there, which have sites of their own.
async fn aim_wheel(
    op: &Operation,
    frame: &Frame,
    element: Option<&Element>,
    scroll: bool,
) -> Result<(Aim, Vec<Receiver>)> {
    let arguments = (element.map(|element| element.id), scroll, &op.selectors);
    let aimed: AimInFrame = match element {
        Some(element) => element.call("aimWheel", arguments).await?,
        None => frame.call("aimWheel", arguments).await?,
    };
    let (mut below, mut receivers) = (Vec::new(), Vec::new());
    if let Some(owner) = aimed.frame {
        below.extend(
            frame
                .children()
                .await?
                .into_iter()
                .filter(|child| child.0 == owner),
        );
    }
    while let Some((_, child)) = below.pop() {
        receivers.push(op.receiver(
            &child,
            child.call("inspectForWheel", (&op.selectors,)).await?,
        )?);
        below.extend(child.children().await?);
    }
    Ok((in_viewport(op, frame, aimed).await?, receivers))
}
