//! Clicking, hovering and dragging.

use tabwarden_sdk::input::{self, Button, Dragged, Modifiers, Offset, Spot};
use tabwarden_sdk::target::{self, Query, describe};
use tabwarden_sdk::text::{clip, quote};
use tabwarden_sdk::types::{Element, ErrorKind};
use tabwarden_sdk::wait::Deadline;
use tabwarden_sdk::{Error, Result};

/// What to try when a visible, enabled element does not take pointer input.
const ADVICE: &str =
    "If something covers it, close or move that and try again. Otherwise try a longer timeout.";

/// [`target::act`] for pointer input.
pub fn act<T>(
    query: &Query,
    deadline: Deadline,
    action: impl FnMut(&Element) -> Result<T>,
) -> Result<(Element, T)> {
    target::act_with_advice(query, deadline, Some(ADVICE), action)
}

/// An element, and a point in it other than its middle.
pub struct PointerTarget {
    pub query: Query,
    pub at: Option<Offset>,
}

impl PointerTarget {
    pub fn selector(selector: &str) -> Result<Self> {
        Ok(Self {
            query: Query::selector(selector)?,
            at: None,
        })
    }

    fn spot(&self, element: &Element) -> Spot {
        Spot {
            target: element.ref_.clone(),
            at: self.at,
        }
    }

    fn describe(&self, element: &Element) -> String {
        describe(element)
            + &self
                .at
                .map(|at| format!(" at {},{}", at.x.round() as i64, at.y.round() as i64))
                .unwrap_or_default()
    }
}

/// One left click in the middle of an element that has been found.
pub fn plain_click(element: &Element) -> Result<()> {
    Ok(input::click(
        &Spot {
            target: element.ref_.clone(),
            at: None,
        },
        Button::Left,
        1,
        Modifiers::empty(),
    )?)
}

pub fn click(
    place: &PointerTarget,
    button: Button,
    count: u8,
    modifiers: Modifiers,
    deadline: Deadline,
) -> Result<String> {
    let (element, ()) = act(&place.query, deadline, |element| {
        Ok(input::click(
            &place.spot(element),
            button,
            count,
            modifiers,
        )?)
    })?;
    let verb = match (button, count) {
        (Button::Right, _) => "Right-clicked",
        (_, 2) => "Double-clicked",
        _ => "Clicked",
    };
    Ok(format!("{verb} {}.", place.describe(&element)))
}

pub fn hover(place: &PointerTarget, deadline: Deadline) -> Result<String> {
    let (element, ()) = act(&place.query, deadline, |element| {
        Ok(input::hover(&place.spot(element))?)
    })?;
    Ok(format!("Hovered over {}.", place.describe(&element)))
}

pub fn drag(
    source: &PointerTarget,
    destination: &PointerTarget,
    hold: u32,
    deadline: Deadline,
) -> Result<String> {
    // The wait for the source would take this for the source being replaced.
    if destination.query.is_ref()
        && let Err(error) = destination.query.resolve()
        && error.kind == ErrorKind::Stale
    {
        return Err(error);
    }
    let (from, (to, dragged)) = act(&source.query, deadline, |from| {
        let (to, ()) = target::act(&destination.query, deadline, |_| Ok(()))?;
        match input::hold_and_drag(&source.spot(from), &destination.spot(&to), hold) {
            // Looking for the source again would never end if it is the destination's ref that is stale.
            Err(error) if error.kind == ErrorKind::Stale && !source.query.is_ref() => {
                destination.query.resolve().and(Err(error.into()))
            }
            outcome => Ok(outcome.map(|dragged| (to, dragged))?),
        }
    })?;
    Ok(format!(
        "Dragged {} to {}{}",
        source.describe(&from),
        destination.describe(&to),
        outcome(&dragged)
    ))
}

/// Ends the sentence about a drag.
fn outcome(dragged: &Dragged) -> &'static str {
    match (dragged.moved, dragged.taken, dragged.changed) {
        (true, ..) => ".",
        (_, Some(false), _) => ", but the destination did not accept the drop.",
        (_, Some(true), Some(false)) => {
            ". The destination got the drop, but the source did not move."
        }
        (_, None, Some(false)) => {
            ", but it did not move. If the page waits for a long press, use the drag action with a longer `hold` (ms)."
        }
        (_, None, None) => ". Whether that moved anything could not be read.",
        (_, None, Some(true)) => ". The page changed, though the source itself is where it was.",
        (_, Some(true), _) => ".",
    }
}

/// The keys in `Control+Shift`.
pub fn modifiers(keys: &str) -> Result<Modifiers> {
    let modifier = |key: &str| match key.trim().to_ascii_lowercase().as_str() {
        "" => Ok(Modifiers::empty()),
        "alt" | "option" => Ok(Modifiers::ALT),
        "control" | "ctrl" => Ok(Modifiers::CONTROL),
        "meta" | "cmd" | "command" => Ok(Modifiers::META),
        "shift" => Ok(Modifiers::SHIFT),
        _ => Err(Error::invalid(format!(
            "For a click, `value` names keys to hold (Alt, Control, Meta, Shift), not {}. To click a text, give it as `text`.",
            quote(&clip(key, 40))
        ))),
    };
    keys.split('+')
        .try_fold(Modifiers::empty(), |all, key| Ok(all | modifier(key)?))
}
