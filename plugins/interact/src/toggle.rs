//! Checking and unchecking, with the outcome verified.

use tabwarden_sdk::page_read::{self, Fit, Locator};
use tabwarden_sdk::target::{Query, describe};
use tabwarden_sdk::types::{Element, ErrorKind};
use tabwarden_sdk::wait::{Deadline, retry};
use tabwarden_sdk::{Attributes, Error, Result};

use crate::pointer::{self, plain_click};

/// How long a page may take to show the state that a click set, in milliseconds.
const SETTLE_TIMEOUT: u32 = 1_000;

const CHECKABLE: &str = "input[type=checkbox], input[type=radio], [aria-checked]";

pub fn set_checked(target: &Query, wanted: bool, deadline: Deadline) -> Result<String> {
    let (state, verb) = if wanted {
        ("checked", "Checked")
    } else {
        ("unchecked", "Unchecked")
    };
    let (_, (control, clicked)) = pointer::act(target, deadline, |element| {
        let control = control_of(element)?;
        let must_click = is_checked(&control) != Some(wanted);
        if must_click && !wanted && matches!(control.role.as_str(), "radio" | "menuitemradio") {
            return Err(Error::invalid(format!(
                "{} cannot be unchecked. Check another one of its group.",
                describe(&control)
            )));
        }
        if must_click {
            // A control with no box of its own is operated through what the caller named.
            plain_click(if control.visible { &control } else { element })?;
        }
        Ok((control, must_click))
    })?;
    let name = describe(&control);
    if !clicked {
        return Ok(format!("{name} was already {state}."));
    }
    let mut now = settled(target, &control, deadline);
    // A click on a mixed box leads to either state.
    if let Some(other) = now
        .as_ref()
        .ok()
        .filter(|now| is_checked(&control).is_none() && is_checked(now) == Some(!wanted))
        .cloned()
    {
        now = retry(deadline, || plain_click(&other))
            .and_then(|()| settled(target, &other, deadline));
    }
    match now {
        Ok(now) if is_checked(&now) == Some(wanted) => Ok(format!("{verb} {name}.")),
        Ok(_) => Err(Error::failed(format!(
            "Clicked {name}, but it is not {state}: the page prevented or undid the change."
        ))),
        Err(error) => Ok(format!(
            "Clicked {name}, but could not verify that it is {state}: {}.",
            why_unverified(&error)
        )),
    }
}

/// Why an element could not be read after an action on it.
pub fn why_unverified(error: &Error) -> &'static str {
    match error.kind {
        ErrorKind::DialogOpen => "a dialog opened",
        ErrorKind::Stale | ErrorKind::NotReady => "it then left the page",
        _ => "the page could not be read",
    }
}

/// None for a mixed state.
fn is_checked(control: &Element) -> Option<bool> {
    match control
        .attribute("checked")
        .or(control.attribute("pressed"))
    {
        Some("mixed") => None,
        state => Some(state.is_some()),
    }
}

/// The control once its state differs from `before`, or as it is when the wait ends.
fn settled(target: &Query, before: &Element, deadline: Deadline) -> Result<Element> {
    let deadline = Deadline::after(Some(deadline.remaining().min(SETTLE_TIMEOUT)));
    loop {
        let now = match page_read::inspect(&before.ref_) {
            // A framework may have drawn the control anew. One with another name is not it.
            Err(error) if error.kind == ErrorKind::Stale => {
                let again = target
                    .resolve()
                    .and_then(|element| control_of(&element))
                    .ok();
                again
                    .filter(|again| {
                        !before.name.is_empty()
                            && again.name == before.name
                            && is_checked(again) != is_checked(before)
                    })
                    .ok_or(error)?
            }
            now => now?,
        };
        if is_checked(&now) != is_checked(before) || !deadline.pause()? {
            return Ok(now);
        }
    }
}

/// The element itself, the one checkable control in it, or the one that it labels.
fn control_of(element: &Element) -> Result<Element> {
    let is_checkable = |element: &Element| {
        matches!(
            element.role.as_str(),
            "checkbox" | "radio" | "switch" | "menuitemcheckbox" | "menuitemradio"
        ) || element.has("checked")
            || element.has("pressed")
    };
    if is_checkable(element) {
        return Ok(element.clone());
    }
    let searches = [
        (
            Locator::Css(CHECKABLE.to_owned()),
            Some(element.ref_.as_str()),
        ),
        (Locator::Label(element.text.clone()), None),
    ];
    for (locator, within) in searches
        .into_iter()
        .filter(|(_, within)| within.is_some() || !element.text.is_empty())
    {
        let mut found = page_read::find(&locator, within, 10)?.candidates;
        found.retain(|found| {
            found.fit == Fit::Exact && (within.is_some() || is_checkable(&found.element))
        });
        if let [only] = &found[..] {
            return Ok(only.element.clone());
        }
    }
    Err(Error::invalid(format!(
        "{} is not a checkbox, a radio button or a switch. Target one, or use the action click.",
        describe(element)
    )))
}
