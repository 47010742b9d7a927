//! Clicking and hovering.

pub mod listeners;

use futures::future::try_join_all;
use tabwarden_access::{
    Action, CdpError, Error, Frame, Gesture, Input, Link, PAGE_TIMEOUT, Result,
};
use tabwarden_cdp::input::DispatchMouseEventType as Kind;

use super::aim::{ALIGNMENTS, Aim, aim};
use super::keys::Modifiers;
use super::mouse::Mouse;
use super::operation::{Inspected, Operation};
use super::signals::Signal;
use super::state::InputAck;
use crate::bindings::wit::input::{Button, Spot};

/// How often the later clicks of a double click are aimed anew at an element that keeps changing.
const MAX_AIMS: u32 = 4;
const PRESSES: [&str; 2] = ["mousedown", "pointerdown"];

pub async fn click(
    op: &Operation,
    spot: &Spot,
    button: Button,
    count: u8,
    modifiers: Modifiers,
) -> Result<()> {
    if !(1..=3).contains(&count) {
        return Err(Error::Invalid("A click count is 1, 2 or 3.".into()));
    }
    let element = op.tab.element(&spot.target)?;
    let frame = &element.frame;
    let aimed = aim(op, &element, spot.at, Gesture::Click, &ALIGNMENTS).await?;
    let verb = match (button, count) {
        (Button::Right, _) => "rightclick",
        (_, 2) => "dblclick",
        _ => "click",
    };
    let logged = logged_click(button, count, modifiers);
    let mut input = op.authorize(verb, &aimed.receiver, logged).await?;
    let mouse = Mouse {
        modifiers,
        ..Mouse::at(aimed.point)
    };
    approach(op, &input, frame, mouse).await?;
    let mouse = Mouse {
        button: Some(button),
        clicks: count,
        ..mouse
    };
    let events = send_clicks(input.link(), mouse, 1);
    op.confirm(&mut input, frame, events).await?;
    let rest = match count {
        1 => Ok(()),
        _ => finish_clicks(op, &mut input, &aimed, mouse).await,
    };
    match rest {
        Ok(()) => input.delivered(),
        Err(_) => input.delivered_in_part(&format!("click {}", aimed.receiver.mention())),
    }
    if button == Button::Middle || modifiers.control || modifiers.meta {
        op.tab.expect_new_tab();
    }
    op.settle(frame).await?;
    if count == 1 && op.signals.has(Signal::LeftWhilePressed) && !acts_on_press(frame).await {
        op.signals.note(&format!(
            "The {} moved or left the page while the button was down, so it got the press but no click event.",
            aimed.receiver.mention()
        ));
    }
    rest
}

/// Sends the clicks from number `first` to `mouse.clicks` at once.
fn send_clicks(
    link: &Link,
    mouse: Mouse,
    first: u8,
) -> impl Future<Output = Result<Vec<()>, CdpError>> + use<> {
    let mut events = Vec::new();
    for clicks in first..=mouse.clicks {
        let mouse = Mouse { clicks, ..mouse };
        events.extend([Kind::MousePressed, Kind::MouseReleased].map(|kind| mouse.send(link, kind)));
    }
    try_join_all(events)
}

/// The guard stops a later click if an earlier one changed the element, as selecting a row does.
/// The gate then judges the element as it is now, and the click is sent again.
async fn finish_clicks(op: &Operation, input: &mut Input, aimed: &Aim, mouse: Mouse) -> Result<()> {
    let frame = &aimed.receiver.frame;
    let mut delivered = 0;
    for aims in 0..=MAX_AIMS {
        if op.count_acks(InputAck::Reached) < usize::from(mouse.clicks - delivered) {
            op.wait_for_ack(frame, &[InputAck::Stopped]).await;
        }
        if op.ack(&[InputAck::Stopped]).is_none() {
            return Ok(());
        }
        if aims == MAX_AIMS {
            break;
        }
        delivered += u8::try_from(op.count_acks(InputAck::Reached)).unwrap_or_default();
        let aiming = async {
            // This fails if something has come to cover the frame.
            frame.to_viewport(aimed.in_frame, true).await?;
            let arguments = (aimed.in_frame, &op.selectors);
            frame.call::<Option<Inspected>>("aimAgain", arguments).await
        };
        let Ok(Some(inspected)) = aiming.await else {
            break;
        };
        let what = "click again on".into();
        let target = op.receiver(frame, inspected)?.target;
        (input.authorize_again(&target, Action::Other { what })).await?;
        op.forget_acks();
        let events = send_clicks(input.link(), mouse, delivered + 1);
        let _ = op.tab.wait(PAGE_TIMEOUT, events).await;
        let heard = [InputAck::Reached, InputAck::Stopped];
        if op.wait_for_ack(frame, &heard).await.is_none() {
            break;
        }
    }
    Err(Error::Failed(
        "Only the first click was delivered: something else was then in the element's place, so the next was held back.".into(),
    ))
}

/// Whether the pressed element has no need of a click event, like a menu item that acts on `mousedown`.
async fn acts_on_press(frame: &Frame) -> bool {
    let events = [PRESSES[0], PRESSES[1], "click"];
    let Ok(Some(listener)) = listeners::nearest(frame, &events).await else {
        // A press that replaced the whole document has had its effect.
        return !frame.is_current();
    };
    listener.hears(&PRESSES) && (listener.is_root() || !listener.has_handler("click"))
}

pub async fn hover(op: &Operation, spot: &Spot) -> Result<()> {
    let element = op.tab.element(&spot.target)?;
    let Aim {
        point, receiver, ..
    } = aim(op, &element, spot.at, Gesture::Hover, &ALIGNMENTS).await?;
    let mut input = op.authorize("hover", &receiver, Action::Hover).await?;
    move_onto(op, &input, &element.frame, Mouse::at(point)).await?;
    input.delivered();
    op.settle(&element.frame).await
}

/// Moves the pointer to where it will press. The browser routes input by what it
/// last drew, so among frames and on a new page the guard must see the pointer first.
pub async fn approach(op: &Operation, input: &Input, frame: &Frame, mouse: Mouse) -> Result<()> {
    let is_new_page = op.state.lock().pointed_at != frame.document();
    if is_new_page || op.tab.has_child_frames() {
        move_onto(op, input, frame, mouse).await?;
        op.state.lock().pointed_at = frame.document();
    } else {
        // A move alone is held back until the next frame. The press that follows flushes it.
        drop(mouse.send(input.link(), Kind::MouseMoved));
    }
    Ok(())
}

async fn move_onto(op: &Operation, input: &Input, frame: &Frame, mouse: Mouse) -> Result<()> {
    let moved = op
        .tab
        .wait(PAGE_TIMEOUT, mouse.send(input.link(), Kind::MouseMoved))
        .await;
    match op.wait_for_ack(frame, &[InputAck::Over]).await {
        Some(_) => Ok(()),
        None => moved.and(Err(Error::NotReady("the pointer did not reach it".into()))),
    }
}

fn logged_click(button: Button, count: u8, held: Modifiers) -> Action {
    let keys = [
        (held.alt, "Alt"),
        (held.control, "Control"),
        (held.meta, "Meta"),
        (held.shift, "Shift"),
    ];
    let button = match button {
        Button::Left => "left",
        Button::Middle => "middle",
        Button::Right => "right",
    };
    Action::Click {
        button: button.into(),
        count,
        modifiers: keys
            .into_iter()
            .filter(|(is_held, _)| *is_held)
            .map(|(_, key)| key.into())
            .collect(),
    }
}
