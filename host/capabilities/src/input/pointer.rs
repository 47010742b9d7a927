//! Clicking and hovering.

use chromiumoxide_cdp::cdp::browser_protocol::input::{
    DispatchMouseEventParams, DispatchMouseEventType as Kind, MouseButton,
};
use futures::future::try_join_all;
use tabwarden_access::{
    Action, CdpError, Error, Frame, Gesture, Input, Link, PAGE_TIMEOUT, Point, Result,
};

use super::aim::{ALIGNMENTS, Aim, aim};
use super::keys::Modifiers;
use super::operation::Operation;
use super::state::InputAck;
use crate::bindings::wit::input::{Button, Spot};

/// The state of the mouse at one event.
#[derive(Clone, Copy)]
pub struct Mouse {
    pub at: Point,
    pub button: Option<Button>,
    pub clicks: u8,
    pub modifiers: Modifiers,
}

impl Mouse {
    pub fn at(at: Point) -> Self {
        Self {
            at,
            button: None,
            clicks: 0,
            modifiers: Modifiers::default(),
        }
    }

    /// Sends an event at once. The future is the browser's receipt.
    pub fn send(
        self,
        link: &Link,
        kind: Kind,
    ) -> impl Future<Output = Result<(), CdpError>> + use<> {
        let (button, bit) = match self.button {
            None => (MouseButton::None, 0),
            Some(Button::Left) => (MouseButton::Left, 1),
            Some(Button::Right) => (MouseButton::Right, 2),
            Some(Button::Middle) => (MouseButton::Middle, 4),
        };
        let is_down = bit != 0 && kind != Kind::MouseReleased;
        link.run(DispatchMouseEventParams {
            button: Some(button),
            buttons: Some(if is_down { bit } else { 0 }),
            force: is_down.then_some(0.5),
            click_count: Some(self.clicks.into()),
            modifiers: Some(self.modifiers.bits()),
            ..DispatchMouseEventParams::new(kind, self.at.x, self.at.y)
        })
    }
}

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
    let Aim {
        point, receiver, ..
    } = aim(op, &element, spot.at, Gesture::Click, &ALIGNMENTS).await?;
    let verb = match (button, count) {
        (Button::Right, _) => "rightclick",
        (_, 2) => "dblclick",
        _ => "click",
    };
    let mut input = op
        .authorize(verb, &receiver, logged_click(button, count, modifiers))
        .await?;
    let mouse = Mouse {
        modifiers,
        ..Mouse::at(point)
    };
    approach(op, &input, &element.frame, mouse).await?;
    let mut events = Vec::new();
    for clicks in 1..=count {
        let mouse = Mouse {
            button: Some(button),
            clicks,
            ..mouse
        };
        events.extend(
            [Kind::MousePressed, Kind::MouseReleased].map(|kind| mouse.send(input.link(), kind)),
        );
    }
    op.confirm(&mut input, &element.frame, try_join_all(events))
        .await?;
    input.delivered();
    if button == Button::Middle || modifiers.control || modifiers.meta {
        op.tab.expect_new_tab();
    }
    op.settle(&element.frame).await?;
    match op.ack(&[InputAck::Stopped]) {
        None => Ok(()),
        Some(_) => Err(Error::Failed(
            "Only the first click was delivered: it changed the element, so the next was held back.".into(),
        )),
    }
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
