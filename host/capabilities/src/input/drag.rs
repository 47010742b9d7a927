//! Dragging, for pages that follow the pointer and for HTML drag and drop.

use std::time::Duration;

use futures::FutureExt;
use serde::Deserialize;
use serde_json::{Value, json};
use tabwarden_access::{
    Action, CdpError, Element, Error, Frame, Gesture, Input, Link, PAGE_TIMEOUT, Point, Result,
    Untyped,
};
use tabwarden_cdp::input::{DispatchMouseEventType as Kind, SetInterceptDragsParams};

use super::aim::{ALIGNMENTS, Aim, aim};
use super::mouse::Mouse;
use super::operation::{Inspected, Operation, Receiver};
use super::pointer::approach;
use super::state::InputAck;
use crate::bindings::wit::input::{Button, Dragged, Offset, Spot};

/// Libraries start a drag only after some pixels, and sort by the moves on the way.
const STEPS: u32 = 8;
const OVERSHOOT: f64 = 2.0;
/// Many lists start a drag only once the button has been down for 100 to 250 ms.
const DEFAULT_HOLD: Duration = Duration::from_millis(300);
const MAX_HOLD: Duration = Duration::from_secs(10);
const DISARM_TIMEOUT: Duration = Duration::from_millis(500);

/// A drag whose button is down. Dropped unfinished, as after an error or when a call is cancelled,
/// it takes the pointer back to where it began and lets go there.
struct Drag<'a> {
    op: &'a Operation,
    input: Input,
    source: &'a Element,
    start: Point,
    destination: Receiver,
    /// The step to report if it is called off.
    called_off: String,
    /// What an HTML drag carries, once one has begun.
    data: Option<Value>,
    /// Whether an HTML drag ended in a `drop` event.
    was_taken: Option<bool>,
    is_finished: bool,
}

/// What `dragOutcome` in the page script returns.
#[derive(Default, Deserialize)]
struct Outcome {
    moved: bool,
    changed: Option<bool>,
}

fn holding(at: Point) -> Mouse {
    Mouse {
        button: Some(Button::Left),
        clicks: 1,
        ..Mouse::at(at)
    }
}

fn about_destination(error: Error) -> Error {
    match error {
        Error::NotReady(why) | Error::Obstructed(why) => {
            Error::NotReady(format!("the destination is not ready: {why}"))
        }
        other => other,
    }
}

/// A `hold` of zero stands for the default.
pub async fn drag(
    op: &Operation,
    source: &Spot,
    destination: &Spot,
    hold: Duration,
) -> Result<Dragged> {
    if hold > MAX_HOLD {
        return Err(Error::Invalid(format!(
            "`hold` is at most {} ms, so nothing was dragged.",
            MAX_HOLD.as_millis()
        )));
    }
    let hold = if hold.is_zero() { DEFAULT_HOLD } else { hold };
    let hold_ms = u32::try_from(hold.as_millis()).unwrap_or(u32::MAX);
    let (from, to) = (
        op.tab.element(&source.target)?,
        op.tab.element(&destination.target)?,
    );
    let anywhere = aim(op, &to, destination.at, Gesture::Drop, &ALIGNMENTS)
        .await
        .map_err(about_destination)?;
    let start = aim(op, &from, source.at, Gesture::Drag, &ALIGNMENTS).await?;
    // Where both are in view the end is fixed now, since a list moves its items aside during a drag.
    let fixed = aim(op, &to, destination.at, Gesture::Drop, &[None])
        .await
        .ok();
    let end = fixed.as_ref().unwrap_or(&anywhere).receiver.clone();
    let is_across_frames = from.frame != to.frame;
    from.call::<()>("watchDrag", [from.id]).await?;
    if is_across_frames {
        to.call::<()>("watchDrag", [to.id]).await?;
    }
    let step = format!("drag {} to {}", start.receiver.mention(), end.mention());
    let input = op
        .authorize_all(
            &step,
            vec![
                (&start.receiver.target, Action::Drag { hold_ms }),
                (&end.target, Action::Drop),
            ],
        )
        .await?;
    approach(op, &input, &from.frame, Mouse::at(start.point)).await?;

    input.link().fire(SetInterceptDragsParams::new(true));
    let mut drag = Drag {
        op,
        input,
        source: &from,
        start: start.point,
        destination: end,
        called_off: format!("pick up {} and put it back", start.receiver.mention()),
        data: None,
        was_taken: None,
        is_finished: false,
    };
    drag.press().await?;
    let was_scrolled = fixed.is_none();
    drag.carry(hold, &to, destination.at, fixed)
        .await
        .map_err(|error| match error {
            Error::Refused(_) => error,
            _ => Error::Failed(format!(
                "The drag began but was called off, and nothing was dropped: {}",
                about_destination(error)
            )),
        })?;
    drag.input.delivered();
    let taken = drag.was_taken;
    drop(drag);
    op.settle(&to.frame).await?;

    // A page that has gone, or that shows a dialog, leaves the outcome unknown.
    let outcome_in = async |frame: &Frame| {
        let outcome = frame.call::<Outcome>("dragOutcome", [was_scrolled]).await;
        outcome.unwrap_or_default()
    };
    let Outcome { moved, mut changed } = outcome_in(&from.frame).await;
    if is_across_frames {
        changed = match (changed, outcome_in(&to.frame).await.changed) {
            (Some(true), _) | (_, Some(true)) => Some(true),
            (here, there) => here.and(there),
        };
    }
    Ok(Dragged {
        taken,
        moved,
        changed,
    })
}

impl Drag<'_> {
    async fn press(&mut self) -> Result<()> {
        {
            let mut reports = self.op.state.lock();
            (reports.drag_data, reports.dragged_selection) = (None, None);
        }
        let pressed = holding(self.start).send(self.input.link(), Kind::MousePressed);
        self.op
            .confirm(&mut self.input, &self.source.frame, pressed)
            .await
    }

    async fn carry(
        &mut self,
        hold: Duration,
        to: &Element,
        at: Option<Offset>,
        fixed: Option<Aim>,
    ) -> Result<()> {
        tokio::time::sleep(hold).await;
        // On a busy page, the timer that the press set may not have run yet.
        self.source.frame.call::<()>("nextFrame", [(); 0]).await?;
        let (start, end) = match fixed {
            Some(end) => (self.start, end),
            None => {
                let lifted = Point {
                    x: self.start.x + 8.0,
                    y: self.start.y + 8.0,
                };
                self.sweep(self.start, lifted).await?;
                (
                    lifted,
                    aim(self.op, to, at, Gesture::Drop, &ALIGNMENTS).await?,
                )
            }
        };
        // A sortable list tips over at an item's middle, so a drag to the middle goes just past it.
        let beyond = |way: f64| {
            if at.is_none() && way.abs() > 2.0 * OVERSHOOT {
                OVERSHOOT * way.signum()
            } else {
                0.0
            }
        };
        let (dx, dy) = (beyond(end.point.x - start.x), beyond(end.point.y - start.y));
        let [point, in_frame] = [end.point, end.in_frame].map(|Point { x, y }| Point {
            x: x + dx,
            y: y + dy,
        });
        self.sweep(start, point).await?;
        // Many drop targets accept only on the second move over them.
        self.move_to(point).await?;
        let source = (self.source.frame == to.frame).then_some(self.source.id);
        judge_drop(self.op, &mut self.input, &to.frame, in_frame, source).await?;
        self.release(point).await
    }

    async fn release(&mut self, at: Point) -> Result<()> {
        self.op.forget_acks();
        // From here on, a call that is cancelled has dropped.
        self.is_finished = true;
        let released = match &self.data {
            Some(_) => self.send_drag_event("drop", at).await,
            None => {
                self.op
                    .tab
                    .wait(
                        PAGE_TIMEOUT,
                        holding(at).send(self.input.link(), Kind::MouseReleased),
                    )
                    .await
            }
        };
        let ack = self
            .op
            .wait_for_ack(
                &self.destination.frame,
                &[InputAck::Reached, InputAck::Stopped],
            )
            .await;
        if ack == Some(InputAck::Stopped) {
            self.is_finished = false;
            // The page takes the button to be down still. The guard keeps this press from it too.
            self.op
                .tab
                .wait(
                    PAGE_TIMEOUT,
                    holding(at).send(self.input.link(), Kind::MousePressed),
                )
                .await?;
            return Err(Error::NotReady(
                "it changed just as the drop arrived".into(),
            ));
        }
        self.was_taken = self.data.as_ref().map(|_| ack.is_some());
        if self.data.is_some() && self.source.frame != self.destination.frame {
            // The browser ends a drag only in the process that gets the drop. The source's process
            // would ignore all input from then on.
            self.op
                .tab
                .finish_later(cancel_drag(self.input.link(), self.start));
        }
        match released {
            // The drop opened a dialog or another page.
            Err(Error::DialogOpen(_) | Error::NotReady(_)) => Ok(()),
            other => other,
        }
    }

    async fn sweep(&mut self, from: Point, to: Point) -> Result<()> {
        for step in 1..=STEPS {
            let share = f64::from(step) / f64::from(STEPS);
            self.move_to(Point {
                x: from.x + (to.x - from.x) * share,
                y: from.y + (to.y - from.y) * share,
            })
            .await?;
            // A frame lets the page follow, and lets the browser report an HTML drag that has begun.
            self.source.frame.call::<()>("nextFrame", [(); 0]).await?;
        }
        Ok(())
    }

    async fn move_to(&mut self, at: Point) -> Result<()> {
        if self.data.is_none() {
            let (data, selection) = {
                let reports = self.op.state.lock();
                (reports.drag_data.clone(), reports.dragged_selection.clone())
            };
            let Some(data) = data else {
                let moved = Mouse {
                    clicks: 0,
                    ..holding(at)
                }
                .send(self.input.link(), Kind::MouseMoved);
                return self.op.tab.wait(PAGE_TIMEOUT, moved).await;
            };
            // Dragged text may be a secret, or a part of one.
            let (gate, to) = (&self.op.gate, &self.destination.target);
            selection
                .map(|selection| gate.release(&selection, to))
                .transpose()?;
            self.data = Some(gate.release(&data, to)?.0);
            self.send_drag_event("dragEnter", at).await?;
        }
        self.send_drag_event("dragOver", at).await
    }

    async fn send_drag_event(&self, kind: &str, at: Point) -> Result<()> {
        let sent = drag_event(
            self.input.link(),
            kind,
            at,
            self.data.as_ref().unwrap_or(&Value::Null),
        );
        self.op.tab.wait(PAGE_TIMEOUT, sent).await
    }
}

impl Drop for Drag<'_> {
    fn drop(&mut self) {
        if self.is_finished {
            return self.input.link().fire(SetInterceptDragsParams::new(false));
        }
        let (link, frame) = (self.input.link().clone(), self.destination.frame.clone());
        self.op.tab.finish_later(call_off(link, frame, self.start));
        let was_pressed = self.input.is_sent;
        self.input.withdraw(was_pressed.then_some(&self.called_off));
    }
}

/// Judges what is at a point of a frame now, since the page may have changed it during the drag.
/// `source` is what is dragged, if it is in that frame.
pub async fn judge_drop(
    op: &Operation,
    input: &mut Input,
    frame: &Frame,
    point: Point,
    source: Option<u32>,
) -> Result<()> {
    // This fails if something has come to cover the frame.
    frame.to_viewport(point, true).await?;
    let under: Vec<Inspected> = frame
        .call("aimDrop", (point, source, &op.selectors))
        .await?;
    for inspected in under {
        input
            .authorize_drop(&op.receiver(frame, inspected)?.target)
            .await?;
    }
    Ok(())
}

async fn call_off(link: Link, destination: Frame, start: Point) {
    // The guard must not take the release for the drop that it was armed for.
    let _ = destination
        .call_within::<()>(DISARM_TIMEOUT, "endAction", [(); 0])
        .await;
    let cancelled = cancel_drag(&link, start);
    let [moved, released] =
        [Kind::MouseMoved, Kind::MouseReleased].map(|kind| holding(start).send(&link, kind));
    let _ = futures::join!(cancelled, moved, released);
    // The move back may itself have begun an HTML drag.
    cancel_drag(&link, start).await;
    link.fire(SetInterceptDragsParams::new(false));
}

/// Ends the HTML drag of the frame at this point, if it has one.
pub fn cancel_drag(link: &Link, at: Point) -> impl Future<Output = ()> + use<> {
    let nothing = json!({ "items": [], "dragOperationsMask": 0 });
    drag_event(link, "dragCancel", at, &nothing).map(drop)
}

/// The typed command leaves out an empty list of items, which the browser requires.
pub fn drag_event(
    link: &Link,
    kind: &str,
    at: Point,
    data: &Value,
) -> impl Future<Output = Result<(), CdpError>> + use<> {
    let params = json!({ "type": kind, "x": at.x, "y": at.y, "data": data });
    link.run(Untyped::new("Input.dispatchDragEvent", params))
}
