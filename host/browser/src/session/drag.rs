//! Dragging, for pages that follow the pointer and for HTML drag and drop.

use chromiumoxide_cdp::cdp::browser_protocol::input::{
    CancelDraggingParams, DispatchMouseEventType as Kind, SetInterceptDragsParams,
};
use serde_json::{Value, json};
use tabwarden_policy::Gesture;

use super::Session;
use super::aim::{ALIGNMENTS, Aim};
use super::gate::Input;
use super::pointer::Mouse;
use super::refs::Target;
use super::script::ANSWER_LIMIT;
use crate::cdp::Untyped;
use crate::{Action, Attempt, Button, Error, Offset, Result, Spot};

/// Libraries start a drag only after some pixels, and sort by the moves on the way.
const STEPS: u32 = 8;
const OVERSHOOT: f64 = 2.0;

fn holding(at: Offset) -> Mouse {
    Mouse {
        button: Some(Button::Left),
        clicks: 1,
        ..Mouse::at(at)
    }
}

impl Session {
    pub async fn drag(&mut self, source: &Spot, destination: &Spot) -> Result<()> {
        let (from, to) = (
            self.target(&source.target).await?,
            self.target(&destination.target).await?,
        );
        let about_end = |error| match error {
            Error::NotReady(why) | Error::Obstructed(why) => {
                Error::NotReady(format!("the destination is not ready: {why}"))
            }
            other => other,
        };
        let end = self
            .aim(&to, destination.at, Gesture::Drop, &ALIGNMENTS)
            .await
            .map_err(about_end)?
            .receiver;
        let Aim {
            point: start,
            receiver,
        } = self
            .aim(&from, source.at, Gesture::Drag, &ALIGNMENTS)
            .await?;
        // Where both are in view the end is fixed now, since a list moves its items aside during a drag.
        let fixed = self
            .aim(&to, destination.at, Gesture::Drop, &[None])
            .await
            .ok();
        let (fixed, end) = fixed.map_or((None, end), |aim| (Some(aim.point), aim.receiver));

        let mut input = self
            .permit_input(
                Attempt {
                    action: Action::Drag,
                    receiver,
                    destination: Some(end),
                },
                &from.place,
            )
            .await?;
        self.approach(&input, &from.place, Mouse::at(start)).await?;
        input.link.fire(SetInterceptDragsParams::new(true));
        let pressed = input.mouse(Kind::MousePressed, holding(start));
        let carried = match self.land(&mut input, &from.place, pressed).await {
            Ok(_) => self
                .carry(&input, start, fixed, (&from, &to), destination.at)
                .await
                .map_err(|error| {
                    Error::Failed(format!(
                        "The drag began but was called off, and nothing was dropped: {}",
                        about_end(error)
                    ))
                }),
            Err(error) => Err(error),
        };
        if carried.is_err() {
            input.link.fire(CancelDraggingParams {});
            drop(input.mouse(Kind::MouseMoved, holding(start)));
            drop(input.mouse(Kind::MouseReleased, holding(start)));
        }
        input.link.fire(SetInterceptDragsParams::new(false));
        if let Some(tab) = self.shared.lock().tab(input.tab) {
            tab.drag = None;
        }
        carried?;
        self.settle(Some(&to.place)).await;
        Ok(())
    }

    async fn carry(
        &mut self,
        input: &Input,
        start: Offset,
        fixed: Option<Offset>,
        (from, to): (&Target, &Target),
        at: Option<Offset>,
    ) -> Result<()> {
        let mut entered = false;
        let (start, end) = match fixed {
            Some(end) => (start, end),
            None => {
                let lifted = Offset {
                    x: start.x + 8.0,
                    y: start.y + 8.0,
                };
                self.sweep(input, from, start, lifted, &mut entered).await?;
                (
                    lifted,
                    self.aim(to, at, Gesture::Drop, &ALIGNMENTS).await?.point,
                )
            }
        };
        // A sortable list tips over at an item's middle, so a drag to the middle goes just past it.
        let past = |start: f64, end: f64| match end - start {
            way if at.is_none() && way.abs() > 2.0 * OVERSHOOT => end + OVERSHOOT * way.signum(),
            _ => end,
        };
        let end = Offset {
            x: past(start.x, end.x),
            y: past(start.y, end.y),
        };
        self.sweep(input, from, start, end, &mut entered).await?;
        // Many drop targets accept only on the second move over them.
        self.step(input, end, &mut entered).await?;
        let released = match self.dragged(input) {
            Some(data) => self.drag_event(input, "drop", end, &data).await,
            None => {
                self.answer(
                    input.tab,
                    ANSWER_LIMIT,
                    input.mouse(Kind::MouseReleased, holding(end)),
                )
                .await
            }
        };
        match released {
            // The drop opened a dialog or another page.
            Err(Error::DialogOpen(_) | Error::NotReady(_)) => Ok(()),
            other => other,
        }
    }

    async fn sweep(
        &self,
        input: &Input,
        source: &Target,
        from: Offset,
        to: Offset,
        entered: &mut bool,
    ) -> Result<()> {
        for step in 1..=STEPS {
            let share = f64::from(step) / f64::from(STEPS);
            self.step(
                input,
                Offset {
                    x: from.x + (to.x - from.x) * share,
                    y: from.y + (to.y - from.y) * share,
                },
                entered,
            )
            .await?;
            // A frame lets the page follow, and lets the browser report an HTML drag that has begun.
            self.script::<()>(&source.place, "nextFrame", [(); 0])
                .await?;
        }
        Ok(())
    }

    async fn step(&self, input: &Input, at: Offset, entered: &mut bool) -> Result<()> {
        let Some(data) = self.dragged(input) else {
            let moved = input.mouse(
                Kind::MouseMoved,
                Mouse {
                    clicks: 0,
                    ..holding(at)
                },
            );
            return self.answer(input.tab, ANSWER_LIMIT, moved).await;
        };
        if !std::mem::replace(entered, true) {
            self.drag_event(input, "dragEnter", at, &data).await?;
        }
        self.drag_event(input, "dragOver", at, &data).await
    }

    /// What an HTML drag carries, once one has begun.
    fn dragged(&self, input: &Input) -> Option<Value> {
        self.shared.lock().tab(input.tab)?.drag.clone()
    }

    /// The typed command leaves out an empty list of items, which the browser requires.
    async fn drag_event(&self, input: &Input, kind: &str, at: Offset, data: &Value) -> Result<()> {
        let params = json!({ "type": kind, "x": at.x, "y": at.y, "data": data });
        let event = input.link.run(Untyped {
            method: "Input.dispatchDragEvent",
            params,
        });
        self.answer(input.tab, ANSWER_LIMIT, event).await
    }
}
