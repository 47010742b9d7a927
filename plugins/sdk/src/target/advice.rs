//! What to try when an element never became ready. It follows from the element's state.

use crate::Attributes;
use crate::page_read::{self, Locator};
use crate::types::Element;

/// A state that keeps an element from taking input.
#[derive(Debug, PartialEq)]
enum Obstacle {
    Hidden,
    Disabled,
    Modal,
    /// It stops only text input.
    ReadOnly,
    /// Its state shows nothing wrong. It may be covered, or moving.
    Unknown,
}

/// `custom` is the action's own advice, for when the element's state does not explain the wait.
pub(super) fn for_element<'a>(element: &Element, custom: Option<&'a str>) -> &'a str {
    match (obstacle(element, is_behind_modal), custom) {
        (Obstacle::Hidden, _) => "Open the menu, tab or section that holds it first.",
        (Obstacle::Modal, _) => "Answer or close the dialog first.",
        (Obstacle::ReadOnly | Obstacle::Unknown, Some(custom)) => custom,
        (Obstacle::Disabled | Obstacle::ReadOnly, _) => {
            "Do what enables it first, such as filling the required fields."
        }
        (Obstacle::Unknown, None) => {
            "Look at the page with browser_snapshot, or try a longer timeout."
        }
    }
}

fn obstacle(element: &Element, is_behind_modal: fn(&Element) -> bool) -> Obstacle {
    if !element.visible {
        Obstacle::Hidden
    } else if element.has("disabled") {
        Obstacle::Disabled
    } else if is_behind_modal(element) {
        Obstacle::Modal
    } else if element.has("readonly") {
        Obstacle::ReadOnly
    } else {
        Obstacle::Unknown
    }
}

/// Whether a modal dialog is open and the element is outside it.
fn is_behind_modal(element: &Element) -> bool {
    let modal = Locator::Css("dialog:modal, [aria-modal=true]".into());
    let Ok(matches) = page_read::find(&modal, None, 5) else {
        return false;
    };
    let mut dialogs = matches.candidates.iter().map(|found| &found.element);
    dialogs.any(|dialog| {
        dialog.visible
            && page_read::read(Some(&dialog.ref_), false).is_ok_and(|tree| {
                let mut refs = tree.nodes.iter().filter_map(|node| node.ref_.as_ref());
                !refs.any(|inside| *inside == element.ref_)
            })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn field(name: &str, visible: bool, attributes: &[&str]) -> Element {
        Element {
            ref_: "e1".into(),
            role: "textbox".into(),
            name: name.into(),
            text: String::new(),
            tag: "input".into(),
            visible,
            value: None,
            attributes: attributes
                .iter()
                .map(|&name| (name.into(), String::new()))
                .collect(),
        }
    }

    #[test]
    fn the_state_decides_and_the_words_do_not() {
        for (element, expected) in [
            (field("Cover", false, &["disabled"]), Obstacle::Hidden),
            (field("Options", true, &["disabled"]), Obstacle::Disabled),
            (field("Modal", true, &["readonly"]), Obstacle::ReadOnly),
            (field("Hidden and disabled", true, &[]), Obstacle::Unknown),
        ] {
            assert_eq!(obstacle(&element, |_| false), expected);
        }
        assert_eq!(obstacle(&field("", true, &[]), |_| true), Obstacle::Modal);
    }
}
