//! Clicking, hovering and the wheel.

use chromiumoxide_cdp::cdp::browser_protocol::input::{
    DispatchMouseEventParams, DispatchMouseEventType as Kind, MouseButton,
};
use futures::future::try_join_all;
use serde::Deserialize;
use serde_json::json;
use tabwarden_policy::Gesture;

use super::Session;
use super::gate::{Input, Inspected};
use super::refs::Target;
use super::script::{ANSWER_LIMIT, Place};
use crate::cdp::CdpError;
use crate::state::Landing;
use crate::{Action, Attempt, Button, Error, Modifiers, Offset, Receiver, Result, Scrolled, Spot};

/// Where to scroll an element to, in turn, since a sticky bar may cover any one of them.
pub const ALIGNMENTS: [Option<&str>; 4] = [None, Some("center"), Some("end"), Some("start")];

#[derive(Deserialize)]
struct Aimed {
    point: Offset,
    receiver: Inspected,
}

#[derive(Deserialize)]
struct Mapped {
    point: Offset,
    selector: String,
}

/// A point in the tab's viewport, and what the pointer reaches there.
pub struct Aim {
    pub point: Offset,
    pub receiver: Receiver,
}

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
            .permit_input(
                Attempt {
                    action: Action::Hover,
                    receiver,
                    destination: None,
                },
                &target.place,
            )
            .await?;
        self.move_onto(&input, &target.place, Mouse::at(point))
            .await?;
        input.delivered();
        self.settle(Some(&target.place)).await;
        Ok(())
    }

    pub async fn scroll(
        &mut self,
        reference: Option<&str>,
        by: Option<Offset>,
    ) -> Result<Scrolled> {
        let tab = self.tab().await?;
        let target = match reference {
            Some(reference) => Some(self.target(reference).await?),
            None => None,
        };
        let place = target
            .as_ref()
            .map_or_else(|| self.main_place(tab), |target| Ok(target.place.clone()))?;
        let action = Action::Scroll {
            x: by.unwrap_or_default().x,
            y: by.unwrap_or_default().y,
        };
        match (by, &target) {
            (None, None) => {
                return Err(Error::Invalid(
                    "Give a distance to scroll, or an element to bring into view.".into(),
                ));
            }
            (None, Some(target)) => {
                let inspected = self
                    .script_on(
                        target,
                        "inspectFor",
                        (target.id, Gesture::Scroll, &self.selectors),
                    )
                    .await?;
                let receiver = self.receiver(&place, inspected, Vec::new());
                let input = self
                    .permit_input(
                        Attempt {
                            action,
                            receiver,
                            destination: None,
                        },
                        &place,
                    )
                    .await?;
                self.script_on::<()>(target, "bringIntoView", (target.id,))
                    .await?;
                input.delivered();
            }
            (Some(by), _) => {
                let Aim { point, receiver } = match self
                    .aim_wheel(&place, target.as_ref(), false)
                    .await
                {
                    Err(Error::NotReady(_)) => self.aim_wheel(&place, target.as_ref(), true).await,
                    other => other,
                }?;
                let input = self
                    .permit_input(
                        Attempt {
                            action,
                            receiver,
                            destination: None,
                        },
                        &place,
                    )
                    .await?;
                self.answer(
                    tab,
                    ANSWER_LIMIT,
                    input.mouse(Kind::MouseMoved, Mouse::at(point)),
                )
                .await?;
                let wheel = DispatchMouseEventParams::new(Kind::MouseWheel, point.x, point.y);
                let turned = input.link.run(DispatchMouseEventParams {
                    delta_x: Some(by.x),
                    delta_y: Some(by.y),
                    ..wheel
                });
                input.delivered();
                self.answer(tab, ANSWER_LIMIT, turned).await?;
                self.script::<()>(&place, "awaitScroll", [(); 0]).await?;
            }
        }
        self.settle(Some(&place)).await;
        let outcome = self.script(&place, "wheelOutcome", [(); 0]).await;
        outcome.map_err(|_| {
            Error::Failed(
                "The scroll was sent, and the page changed before its effect could be measured."
                    .into(),
            )
        })
    }

    async fn aim_wheel(
        &mut self,
        place: &Place,
        target: Option<&Target>,
        scroll: bool,
    ) -> Result<Aim> {
        let arguments = (
            target.map(|target| target.id),
            scroll,
            self.selectors.clone(),
        );
        let aimed = match target {
            Some(target) => self.script_on(target, "aimWheel", arguments).await?,
            None => self.script(place, "aimWheel", arguments).await?,
        };
        self.in_viewport(place, aimed).await
    }

    /// Finds a point at which the pointer reaches the element, and arms the guard for it.
    pub(super) async fn aim(
        &mut self,
        target: &Target,
        at: Option<Offset>,
        gesture: Gesture,
        alignments: &[Option<&str>],
    ) -> Result<Aim> {
        self.survey_roots(&target.place, ANSWER_LIMIT).await?;
        let mut obstacle = String::new();
        for scroll in alignments {
            let how = json!({ "gesture": gesture, "at": at, "scroll": scroll, "guard": gesture != Gesture::Drop });
            let aim = match self
                .script_on(target, "aimPointer", (target.id, how, &self.selectors))
                .await
            {
                Ok(aimed) => self.in_viewport(&target.place, aimed).await,
                Err(error) => Err(error),
            };
            match aim {
                Err(Error::NotReady(why))
                    if why.contains("covered") || why.contains("viewport") =>
                {
                    // What covers it in the middle of the view is the best thing to name.
                    if obstacle.is_empty() || *scroll == Some("center") {
                        obstacle = why;
                    }
                }
                other => return other,
            }
        }
        Err(Error::NotReady(obstacle))
    }

    async fn in_viewport(&mut self, place: &Place, aimed: Aimed) -> Result<Aim> {
        let (point, frames) = self
            .through_frames(place, aimed.point, true)
            .await
            .inspect_err(|_| self.nudge(place, "disarm", (true,)))?;
        Ok(Aim {
            point,
            receiver: self.receiver(place, aimed.receiver, frames),
        })
    }

    /// Maps a point of a frame into the tab's viewport, and names the frames on the way.
    pub(super) async fn through_frames(
        &self,
        place: &Place,
        mut point: Offset,
        check: bool,
    ) -> Result<(Offset, Vec<String>)> {
        let (mut place, mut frames) = (place.clone(), Vec::new());
        while let Some((parent, owner)) = self.holder_of(&place).await? {
            let mapped: Mapped = match self
                .script(&parent, "throughFrame", (owner, point, check))
                .await
            {
                Err(Error::Stale(_)) => return Err(super::script::replaced()),
                other => other?,
            };
            frames.insert(0, mapped.selector);
            (place, point) = (parent, mapped.point);
        }
        Ok((point, frames))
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
