//! What the page script reports about the element that is to get input.

use serde::{Deserialize, Serialize};

use crate::refusal::quoted;

/// A way of giving input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gesture {
    Click,
    Enter,
    Space,
    /// Any other key.
    Key,
    Fill,
    Select,
    Hover,
    Scroll,
    /// The start of a drag.
    Drag,
    /// The end of a drag.
    Drop,
    Upload,
}

/// What will receive the input.
#[derive(Debug, Clone, PartialEq)]
#[expect(
    clippy::large_enum_variant,
    reason = "one is made for each input, and it is nearly always the large one"
)]
pub enum Subject {
    Element(Evidence),
    /// No element takes it.
    Nothing,
    Dialog {
        kind: String,
        message: String,
        accept: bool,
    },
    /// The inspection failed, for this reason. That makes the input red.
    Unknown(String),
}

/// The facts about one element, gathered in an isolated world.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Evidence {
    /// The element that the input goes to.
    pub target: Target,
    /// What that input sets off or edits: a label's control, a form's submitter.
    pub(crate) control: Option<Control>,
    /// The selectors of `[[elements]]` that the control matches or lies within.
    pub(crate) selectors: Vec<String>,
}

/// Enough about an element to find it again in a test.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Target {
    pub role: String,
    pub name: String,
    /// A selector, for an element with no role or no name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub css: String,
    /// Its place among the elements with this role and name, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nth: Option<u32>,
    /// It is or was a password field.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub password: bool,
    /// It is in a frame, and not in the top document.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub framed: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Control {
    pub role: String,
    pub name: String,
    pub text: String,
}

impl Subject {
    /// The element that gets the input, if there is one.
    pub fn target(&self) -> Option<&Target> {
        match self {
            Self::Element(evidence) => Some(&evidence.target),
            _ => None,
        }
    }

    /// The role, name and text that `[[elements]]` rules are matched against.
    pub(crate) fn wording(&self) -> Option<(&str, &str, &str)> {
        match self {
            Self::Element(Evidence {
                control: Some(control),
                ..
            }) => Some((&control.role, &control.name, &control.text)),
            Self::Dialog {
                message,
                accept: true,
                ..
            } => Some(("dialog", message, "")),
            _ => None,
        }
    }

    pub(crate) fn selectors(&self) -> &[String] {
        match self {
            Self::Element(evidence) => &evidence.selectors,
            _ => &[],
        }
    }

    /// The action in words, such as `Clicking button "Delete"`.
    pub(crate) fn describe(&self, gesture: Gesture) -> String {
        let verb = match gesture {
            Gesture::Click => "Clicking",
            Gesture::Enter => "Pressing Enter on",
            Gesture::Space => "Pressing Space on",
            Gesture::Key => "Pressing a key on",
            Gesture::Fill => "Filling",
            Gesture::Select => "Selecting in",
            Gesture::Hover => "Hovering over",
            Gesture::Scroll => "Scrolling",
            Gesture::Drag => "Dragging",
            Gesture::Drop => "Dropping on",
            Gesture::Upload => "Uploading to",
        };
        match self {
            Self::Element(Evidence {
                target, control, ..
            }) => {
                let own = element(&target.role, &target.name);
                let other = control.as_ref().map(|control| {
                    element(
                        &control.role,
                        if control.name.is_empty() {
                            &control.text
                        } else {
                            &control.name
                        },
                    )
                });
                match other {
                    Some(other) if target.name.is_empty() && gesture != Gesture::Enter => {
                        format!("{verb} {other}")
                    }
                    Some(other) if other != own => format!("{verb} {own}, and so {other},"),
                    _ => format!("{verb} {own}"),
                }
            }
            Self::Nothing => format!("{verb} the page"),
            Self::Unknown(_) => format!("{verb} an element"),
            Self::Dialog {
                kind,
                message,
                accept,
            } => {
                format!(
                    "{} the {kind} dialog {}",
                    if *accept { "Accepting" } else { "Dismissing" },
                    quoted(message)
                )
            }
        }
    }
}

fn element(role: &str, name: &str) -> String {
    let known = !role.is_empty()
        && role != "generic"
        && role.chars().all(|c| c.is_ascii_lowercase() || c == '-');
    let role = if known { role } else { "element" };
    if name.is_empty() {
        format!("an unnamed {role}")
    } else {
        format!("{role} {}", quoted(name))
    }
}
