//! Clicking and hovering.

use chromiumoxide_cdp::cdp::browser_protocol::input::{
    DispatchMouseEventParams, DispatchMouseEventType as Kind, MouseButton,
};
use futures::future::try_join_all;
use tabwarden_policy::Gesture;

use super::Session;
use super::aim::{ALIGNMENTS, Aim};
use super::gate::Input;
use super::script::{ANSWER_LIMIT, Place};
use crate::cdp::CdpError;
use crate::state::Landing;
use crate::{Action, Attempt, Button, Error, Modifiers, Offset, Result, Spot};

/// The state of the mouse at one event.
#[derive(Clone, Copy)]
pub struct Mouse {
    pub at: Offset,
    pub button: Option<Button>,
    pub clicks: u8,
    pub modifiers: Modifiers,
}

impl Mouse {
    pub fn at(at: Offset) -> Self {
        Self {
            at,
            button: None,
            clicks: 0,
            modifiers: Modifiers::default(),
        }
    }
}

impl Input {
    pub fn mouse(
        &self,
        kind: Kind,
        mouse: Mouse,
    ) -> impl Future<Output = Result<(), CdpError>> + use<> {
        let (button, bit) = match mouse.button {
            None => (MouseButton::None, 0),
            Some(Button::Left) => (MouseButton::Left, 1),
            Some(Button::Right) => (MouseButton::Right, 2),
            Some(Button::Middle) => (MouseButton::Middle, 4),
        };
        let is_down = bit != 0 && kind != Kind::MouseReleased;
        self.link.run(DispatchMouseEventParams {
            button: Some(button),
            buttons: Some(if is_down { bit } else { 0 }),
            force: is_down.then_some(0.5),
            click_count: Some(mouse.clicks.into()),
            modifiers: Some(mouse.modifiers.bits()),
            ..DispatchMouseEventParams::new(kind, mouse.at.x, mouse.at.y)
        })
    }
}

impl Session {
    pub async fn click(
        &mut self,
        spot: &Spot,
        button: Button,
        count: u8,
        modifiers: Modifiers,
    ) -> Result<()> {
        if !(1..=3).contains(&count) {
            return Err(Error::Invalid("A click count is 1, 2 or 3.".into()));
        }
        let target = self.target(&spot.target).await?;
        let Aim { point, receiver } = self
            .aim(&target, spot.at, Gesture::Click, &ALIGNMENTS)
            .await?;
        let attempt = Attempt {
            action: Action::Click {
                button,
                count,
                modifiers,
            },
            receiver,
            destination: None,
        };
        let mut input = self.permit_input(attempt, &target.place).await?;
        let mouse = Mouse {
            modifiers,
            ..Mouse::at(point)
        };
        self.approach(&input, &target.place, mouse).await?;

        let presses = (1..=count).flat_map(|clicks| {
            [Kind::MousePressed, Kind::MouseReleased].map(|kind| (kind, clicks))
        });
        let events: Vec<_> = presses
            .map(|(kind, clicks)| {
                input.mouse(
                    kind,
                    Mouse {
                        button: Some(button),
                        clicks,
                        ..mouse
                    },
                )
            })
            .collect();
        self.land(&mut input, &target.place, try_join_all(events))
            .await?;
        if button == Button::Middle || modifiers.control || modifiers.meta {
            self.shared.lock().cause.expects_tab = Some(tokio::time::Instant::now());
        }
        self.settle(Some(&target.place)).await;
        if self
            .shared
            .lock()
            .tab(target.place.tab)
            .is_some_and(|tab| tab.landings.contains(&Landing::Stopped))
        {
            return Err(Error::Failed("Only the first click was delivered: it changed the element, so the next was held back.".into()));
        }
        Ok(())
    }

    pub async fn hover(&mut self, spot: &Spot) -> Result<()> {
        let target = self.target(&spot.target).await?;
        let Aim { point, receiver } = self
            .aim(&target, spot.at, Gesture::Hover, &ALIGNMENTS)
            .await?;
        let input = self
            .permit_input(Attempt::new(Action::Hover, receiver), &target.place)
            .await?;
        self.move_onto(&input, &target.place, Mouse::at(point))
            .await?;
        input.delivered();
        self.settle(Some(&target.place)).await;
        Ok(())
    }

    /// Moves the pointer to where it will press. The browser routes input by what it
    /// last drew, so among frames and on a new page the guard must see the pointer first.
    pub(super) async fn approach(&self, input: &Input, place: &Place, mouse: Mouse) -> Result<()> {
        if self
            .shared
            .lock()
            .tab(place.tab)
            .is_some_and(|tab| tab.frames.len() > 1 || tab.pointed_at != place.document)
        {
            self.move_onto(input, place, mouse).await?;
            if let Some(tab) = self.shared.lock().tab(place.tab) {
                tab.pointed_at = place.document;
            }
            return Ok(());
        }
        // A move alone is held back until the next frame. The press that follows flushes it.
        drop(input.mouse(Kind::MouseMoved, mouse));
        Ok(())
    }

    async fn move_onto(&self, input: &Input, place: &Place, mouse: Mouse) -> Result<()> {
        let moved = self
            .answer(
                input.tab,
                ANSWER_LIMIT,
                input.mouse(Kind::MouseMoved, mouse),
            )
            .await;
        if self
            .landings(place, |landing| landing == Landing::Over)
            .await
            .is_empty()
        {
            self.nudge(place, "disarm", (true,));
            return moved.and(Err(Error::NotReady("the pointer did not reach it".into())));
        }
        Ok(())
    }
}
