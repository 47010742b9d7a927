//! Filling, typing and pressing keys.
//!
//! What was sent is never echoed. A result shows what the field holds, which the host withholds for a password.

use tabwarden_sdk::input::{self, Entry, Held, Pasted};
use tabwarden_sdk::target::{self, Query, describe};
use tabwarden_sdk::text::{clip, plain, quote};
use tabwarden_sdk::types::Element;
use tabwarden_sdk::wait::Deadline;
use tabwarden_sdk::{Attributes, Error, Result};

const UNREADABLE: &str = "The page draws its text itself, so that could not be read back.";

pub fn fill(target: &Query, text: &str, deadline: Deadline) -> Result<String> {
    let (_, Entry { field, held }) = target::act(target, deadline, |element| {
        Ok(input::fill(&element.ref_, text)?)
    })?;
    let name = describe(&field);
    if field.has("unreadable") {
        return Ok(format!(
            "Selected all in {name} and entered the text. {UNREADABLE}"
        ));
    }
    let is_slider = field.role == "slider";
    Ok(match (held, holding(&field)) {
        (Held::AsSent, _) if text.is_empty() => format!("Cleared {name}."),
        (Held::AsSent, _) if let Some(lines) = line_count(&field) => {
            format!("Filled {name}, which now holds exactly that text: {lines} lines.")
        }
        (Held::AsSent, Some(value)) => format!("Filled {name} with {value}."),
        (Held::AsSent, None) => format!("Filled {name}."),
        (Held::Altered, Some(value)) if is_slider => {
            format!("Moved {name}, but it stopped at {value}, and not at the value given.")
        }
        (Held::Altered, Some(value)) => {
            format!("Filled {name}, and the page changed the text: it now holds {value}.")
        }
        (Held::Altered, None) => format!("Filled {name}, but the page changed the text."),
        (Held::Gone, _) => format!("Filled {name}, which then left the page."),
        (Held::Unchanged, value) => {
            let value = value.unwrap_or_else(|| "what it held".to_owned());
            return Err(Error::failed(match is_slider {
                true => format!(
                    "{name} still holds {value}. The value may lie between its steps, or the slider may move only by the action drag."
                ),
                false => format!(
                    "The text was sent to {name}, but it still holds {value}. The page rejected or consumed it: check with browser_snapshot, or try the action type."
                ),
            }));
        }
    })
}

pub fn paste(target: Option<&Query>, text: Option<&str>, deadline: Deadline) -> Result<String> {
    let (_, Pasted { receiver, entry }) =
        target::act_or_focus(target, deadline, |target| Ok(input::paste(target, text)?))?;
    Ok(entered("Pasted", "The paste", receiver, entry))
}

pub fn type_text(
    target: Option<&Query>,
    text: &str,
    delay: u32,
    deadline: Deadline,
) -> Result<String> {
    let (element, entry) = target::act_or_focus(target, deadline, |target| {
        Ok(input::type_text(target, text, delay)?)
    })?;
    let is_reworked = entry
        .as_ref()
        .is_some_and(|Entry { field, held }| *held == Held::Altered && field.has("lines"));
    let advice = match is_reworked {
        true => {
            " The editor changed the text as it was typed. The actions fill and paste enter it as it is."
        }
        false => "",
    };
    Ok(entered("Typed", "The keys", element, entry) + advice)
}

/// The result of input that adds to a field. `what` names that input where the field does not show it.
fn entered(verb: &str, what: &str, receiver: Option<Element>, entry: Option<Entry>) -> String {
    let Some(Entry { field, held }) = entry else {
        return match receiver {
            Some(receiver) => format!(
                "{what} arrived at {}, which is not a text field.",
                describe(&receiver)
            ),
            None => format!("{what} arrived at the page. No text field had the focus."),
        };
    };
    let name = describe(&field);
    match (held, holding(&field)) {
        _ if field.has("terminal") => format!("{what} arrived at {name}, a terminal."),
        _ if field.has("unreadable") => format!("{what} arrived at {name}. {UNREADABLE}"),
        (Held::Gone, _) => format!("{verb} into {name}, which then left the page."),
        (Held::Unchanged, _) if field.value.as_deref() == Some("") => {
            format!(
                "{what} arrived at {name}, which stays empty. The page used or rejected the text."
            )
        }
        (Held::Unchanged, Some(value)) => {
            format!("{what} arrived at {name}, but its content did not change: it holds {value}.")
        }
        (Held::Unchanged, None) => {
            format!("{what} arrived at {name}, but its content did not change.")
        }
        (_, Some(value)) => format!("{verb} into {name}, which now holds {value}."),
        (_, None) => format!("{verb} into {name}."),
    }
}

pub fn press(target: Option<&Query>, key: &str, deadline: Deadline) -> Result<String> {
    let (element, focused) =
        target::act_or_focus(target, deadline, |target| Ok(input::press(target, key)?))?;
    let Some(receiver) = focused.or(element) else {
        return Ok(format!("Pressed {}.", key_name(key)));
    };
    let is_character = key.trim_start_matches("Shift+").chars().count() == 1;
    let key = if is_character && is_password(&receiver) {
        "a key".to_owned()
    } else {
        key_name(key)
    };
    Ok(format!("Pressed {key} on {}.", describe(&receiver)))
}

fn key_name(key: &str) -> String {
    if key == " " {
        "Space".to_owned()
    } else {
        plain(&clip(key, 40))
    }
}

fn is_password(field: &Element) -> bool {
    field.attribute("type") == Some("password")
}

/// Of an editor's document, if it has several.
fn line_count(field: &Element) -> Option<&str> {
    field.attribute("lines").filter(|&lines| lines != "1")
}

fn holding(field: &Element) -> Option<String> {
    let value = field.value.as_deref().filter(|_| !is_password(field))?;
    let shown = quote(&clip(value, 200));
    Some(match line_count(field) {
        Some(lines) => format!("{lines} lines, {shown}"),
        None => shown,
    })
}
