//! Filling, typing and pressing keys.
//!
//! What was sent is never echoed. A result shows what the field holds, which the host withholds for a password.

use tabwarden_sdk::input::{self, Entry, Held};
use tabwarden_sdk::target::{self, Query, describe};
use tabwarden_sdk::text::{clip, plain, quote};
use tabwarden_sdk::types::Element;
use tabwarden_sdk::wait::Deadline;
use tabwarden_sdk::{Attributes, Error, Result};

pub fn fill(target: &Query, text: &str, deadline: Deadline) -> Result<String> {
    let (_, Entry { field, held }) = target::act(target, deadline, |element| {
        Ok(input::fill(&element.ref_, text)?)
    })?;
    let name = describe(&field);
    Ok(match (held, holding(&field)) {
        (Held::AsSent, _) if text.is_empty() => format!("Cleared {name}."),
        (Held::AsSent, Some(value)) => format!("Filled {name} with {value}."),
        (Held::AsSent, None) => format!("Filled {name}."),
        (Held::Altered, Some(value)) => {
            format!("Filled {name}, and the page changed the text: it now holds {value}.")
        }
        (Held::Altered, None) => format!("Filled {name}, but the page changed the text."),
        (Held::Gone, _) => format!("Filled {name}, which then left the page."),
        (Held::Unchanged, value) => {
            let value = value.unwrap_or_else(|| "what it held".to_owned());
            return Err(Error::failed(format!(
                "The text was sent to {name}, but it still holds {value}. The page rejected or consumed it: check with browser_snapshot, or try the action type."
            )));
        }
    })
}

pub fn paste(target: Option<&Query>, text: Option<&str>, deadline: Deadline) -> Result<String> {
    match text {
        Some(text) => type_text(target, text, 0, deadline),
        None => press(target, "Control+V", deadline),
    }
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
    let Some(Entry { field, held }) = entry else {
        let receiver = element
            .as_ref()
            .map_or_else(|| "the page".to_owned(), describe);
        return Ok(format!(
            "Sent the keys to {receiver}. No text field had the focus, so none was filled."
        ));
    };
    let name = describe(&field);
    Ok(match (held, holding(&field)) {
        (Held::Gone, _) => format!("Typed into {name}, which then left the page."),
        (Held::Unchanged, Some(value)) => {
            format!("Sent the keys to {name}, but it still holds {value}.")
        }
        (Held::Unchanged, None) => {
            format!("Sent the keys to {name}, but its content did not change.")
        }
        (_, Some(value)) => format!("Typed into {name}, which now holds {value}."),
        (_, None) => format!("Typed into {name}."),
    })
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

fn holding(field: &Element) -> Option<String> {
    field
        .value
        .as_deref()
        .filter(|_| !is_password(field))
        .map(|value| quote(&clip(value, 200)))
}
