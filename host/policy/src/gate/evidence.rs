//! What the page script reports about the element that is to get input.

use serde::{Deserialize, Serialize};

use super::summary::Summary;
use crate::quote::quoted;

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
    /// What that input sets off or edits, such as a label's control or a form's
    /// submitter. The main one is first.
    pub(crate) controls: Vec<Control>,
    /// The selectors of `[[elements]]` that the control matches or lies within.
    pub(crate) selectors: Vec<String>,
    summary: Box<Summary>,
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

/// What sort of thing a control is, which decides how its words are read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ControlKind {
    #[default]
    Button,
    /// It has an address to go to.
    Link,
    Toggle,
    Option,
    Field,
    /// It only shows more: a tab, a menu's button, a `summary`.
    Disclosure,
    /// A row or an entry of a list.
    Item,
    /// Nothing shows that it takes clicks.
    Text,
    /// A form or a dialog that Enter confirms without a button.
    Default,
    /// Where something is dropped.
    Zone,
    /// An item that gets the Delete key.
    Erase,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Control {
    pub kind: ControlKind,
    pub role: String,
    pub name: String,
    pub text: String,
    pub title: String,
    /// Its ids, classes and icon names.
    pub hints: Vec<String>,
    /// The title of its dialog or section.
    pub headings: Vec<String>,
    /// The text that leads up to it.
    pub prompt: String,
    /// It is in a dialog with only a few buttons.
    pub dialog: bool,
    /// The method, in lower case, and the path of the request that it states.
    pub method: String,
    pub url: String,
    pub submits: bool,
    /// Its form has no other submitter.
    pub sole: bool,
    /// The values of its form's hidden fields with names such as `action`.
    pub commands: Vec<String>,
    /// What is selected or newly checked in its form.
    pub choices: Vec<String>,
    /// What is newly chosen in the form that it submits, or else what it sets itself.
    pub settings: Vec<Setting>,
    /// The boxes whose text it may run.
    pub boxes: Vec<TextBox>,
    /// It is in a form that has yet to be submitted.
    pub unsaved: bool,
    pub between_lists: bool,
    pub in_item: bool,
    /// It is a link to a place in a document.
    pub to_anchor: bool,
}

/// A checkbox, a switch, a radio button or an option.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct Setting {
    pub label: String,
    /// What the page calls the field that it belongs to.
    pub field: Vec<String>,
    /// It is a box or a switch by itself, and not one of several values.
    pub alone: bool,
}

/// A text field or a code editor, with what it holds.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub(crate) struct TextBox {
    pub kind: BoxKind,
    /// Its label, name and id.
    pub names: Vec<String>,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum BoxKind {
    Line,
    Area,
    Editor,
}

/// The same control, doing the same thing. Its classes change with the focus, and
/// the text near it may hold a clock, so those do not make it another one.
impl PartialEq for Control {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, &self.role, &self.name, &self.text)
            == (other.kind, &other.role, &other.name, &other.text)
            && (&self.method, &self.url, &self.commands, &self.choices)
                == (&other.method, &other.url, &other.commands, &other.choices)
            && (&self.settings, &self.boxes) == (&other.settings, &other.boxes)
            && (self.dialog, &self.headings) == (other.dialog, &other.headings)
            && (!self.dialog || self.prompt == other.prompt)
    }
}

impl Control {
    /// What a message calls it.
    fn shown_name(&self) -> &str {
        if self.name.is_empty() {
            &self.text
        } else {
            &self.name
        }
    }

    pub fn changes_state(&self) -> bool {
        !matches!(self.method.as_str(), "" | "get" | "dialog")
    }
}

impl Evidence {
    /// A plain button with nothing around it.
    pub fn of_button(name: &str) -> Self {
        let (role, name) = ("button".to_owned(), name.to_owned());
        let control = Control {
            role: role.clone(),
            name: name.clone(),
            ..Control::default()
        };
        Self {
            target: Target {
                role,
                name,
                ..Target::default()
            },
            controls: vec![control],
            ..Self::default()
        }
    }
}

impl Subject {
    /// Reads the page script's `evidence`, or its `failure`. What cannot be read is unknown, and so red.
    pub fn from_inspection(inspection: &serde_json::Value) -> Self {
        match (
            inspection["failure"].as_str(),
            Option::<Evidence>::deserialize(&inspection["evidence"]),
        ) {
            (Some(failure), _) => Self::Unknown(failure.into()),
            (None, Err(error)) => Self::Unknown(error.to_string()),
            (None, Ok(None)) => Self::Nothing,
            (None, Ok(Some(evidence))) => Self::Element(Evidence {
                summary: Box::deserialize(&inspection["summary"]).unwrap_or_default(),
                ..evidence
            }),
        }
    }

    /// Masks the text behind [`Subject::context_lines`]. Once that is cut short, a part of a secret
    /// could no longer be recognized. What the gate judges stays as it is.
    #[must_use]
    pub fn with_masked_context(mut self, mask: impl Fn(&str) -> String) -> Self {
        if let Self::Element(evidence) = &mut self {
            evidence.summary.mask(mask);
        }
        self
    }

    /// What tells a person which control this is, in up to three lines: `Text: "…"` if it reads
    /// otherwise than it is named, `Row: "…"` for its row, item or card, and `Dialog: "…"`.
    pub fn context_lines(&self) -> Vec<String> {
        let Self::Element(evidence) = self else {
            return Vec::new();
        };
        let name = evidence.controls.first().map(Control::shown_name);
        (evidence.summary).lines(name.unwrap_or(&evidence.target.name))
    }

    /// The action in words, and its context lines below that.
    pub fn describe_in_context(&self, gesture: Gesture) -> String {
        let mut lines = self.context_lines();
        lines.insert(0, self.describe(gesture));
        lines.join("\n")
    }

    /// What a plugin's guard is told besides the role and the name, not masked.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts = Vec::new();
        match self {
            Self::Element(evidence) => {
                let controls = &evidence.controls;
                let submitter = controls.iter().find(|control| control.submits);
                facts.extend(evidence.summary.facts());
                let control = submitter.or(controls.first());
                facts.extend(control.map(|control| ("control", control.shown_name())));
                facts.extend(submitter.map(|_| ("submits", "true")));
            }
            Self::Dialog {
                kind,
                message,
                accept,
            } => facts.extend([
                ("dialog-kind", kind.as_str()),
                ("dialog-text", message),
                ("accept", if *accept { "true" } else { "false" }),
            ]),
            Self::Unknown(_) => facts.push(("unknown", "true")),
            Self::Nothing => {}
        }
        let known = facts.into_iter().filter(|(_, value)| !value.is_empty());
        known.map(|(name, value)| (name, value.into())).collect()
    }

    /// Whether the input only follows a link.
    pub fn is_link(&self) -> bool {
        let is_link = |control: &Control| control.kind == ControlKind::Link && !control.submits;
        matches!(self, Self::Element(Evidence { controls, .. })
            if !controls.is_empty() && controls.iter().all(is_link))
    }

    /// The element that gets the input, if there is one.
    pub fn target(&self) -> Option<&Target> {
        match self {
            Self::Element(evidence) => Some(&evidence.target),
            _ => None,
        }
    }

    /// The role, name and text of each control, which `[[elements]]` rules are matched against.
    pub(crate) fn wordings(&self) -> Vec<(&str, &str, &str)> {
        match self {
            Self::Element(evidence) => evidence
                .controls
                .iter()
                .map(|each| (&*each.role, &*each.name, &*each.text))
                .collect(),
            Self::Dialog {
                message,
                accept: true,
                ..
            } => vec![("dialog", message, "")],
            _ => Vec::new(),
        }
    }

    pub(crate) fn selectors(&self) -> &[String] {
        match self {
            Self::Element(evidence) => &evidence.selectors,
            _ => &[],
        }
    }

    /// The action in words, such as `Clicking button "Delete"`.
    pub fn describe(&self, gesture: Gesture) -> String {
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
                target, controls, ..
            }) => {
                let own = element(&target.role, &target.name);
                let other = controls
                    .first()
                    .map(|control| element(&control.role, control.shown_name()));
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
