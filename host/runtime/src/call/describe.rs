//! Input in the words of the audit log, and of a result's list of steps.

use tabwarden_audit::{Action as Logged, Place};
use tabwarden_browser::{Action, Attempt, Button, Receiver};
use tabwarden_policy::Subject;

use super::Matter;

/// What an exported test reads in place of a password that was spelled out.
const TYPED_PASSWORD: &str = "{{secret:PASSWORD}}";

pub(super) fn source(attempt: &Attempt, upload_paths: &[String]) -> Matter {
    matter(&attempt.receiver, logged(attempt, upload_paths))
}

pub(super) fn destination(receiver: &Receiver) -> Matter {
    matter(receiver, Logged::Drop)
}

/// One line, such as `click button "Save"`. It never holds typed text.
pub(super) fn step(attempt: &Attempt) -> String {
    let on = element(&attempt.receiver);
    match &attempt.action {
        Action::Click {
            button: Button::Right,
            ..
        } => format!("rightclick {on}"),
        Action::Click { count: 2, .. } => format!("dblclick {on}"),
        Action::Click { .. } => format!("click {on}"),
        Action::Hover => format!("hover {on}"),
        Action::Fill { .. } => format!("fill {on}"),
        Action::Type { .. } => format!("type into {on}"),
        Action::Press { key } => format!("press {} on {on}", key.as_deref().unwrap_or("a key")),
        Action::Select { labels } => format!("select {labels:?} in {on}"),
        Action::Scroll { .. } => format!("scroll {on}"),
        Action::Drag => format!(
            "drag {on} to {}",
            attempt
                .destination
                .as_ref()
                .map(element)
                .unwrap_or_default()
        ),
        Action::Upload { names } => format!("upload {names:?} to {on}"),
        Action::Dialog { accept: true, .. } => format!("accept {on}"),
        Action::Dialog { accept: false, .. } => format!("dismiss {on}"),
    }
}

fn element(receiver: &Receiver) -> String {
    let (role, name) = match (&receiver.subject, &receiver.element) {
        (Subject::Dialog { kind, message, .. }, _) => {
            return format!("the {kind} dialog \"{message}\"");
        }
        (_, Some(element)) if element.name.is_empty() && element.value.is_none() => {
            (&element.role, &element.text)
        }
        (_, Some(element)) => (&element.role, &element.name),
        (subject, None) => match subject.target() {
            Some(target) => (&target.role, &target.name),
            None => return "the page".into(),
        },
    };
    if name.is_empty() {
        role.clone()
    } else {
        format!("{role} \"{name}\"")
    }
}

fn matter(receiver: &Receiver, action: Logged) -> Matter {
    Matter {
        place: Place::of(&receiver.subject, &receiver.url),
        ..Matter::new(&receiver.url, action)
    }
}

fn logged(attempt: &Attempt, upload_paths: &[String]) -> Logged {
    let typed = |text: Option<String>| text.unwrap_or_else(|| TYPED_PASSWORD.into());
    match attempt.action.clone() {
        Action::Click {
            button,
            count,
            modifiers: held,
        } => {
            let keys = [
                (held.alt, "Alt"),
                (held.control, "Control"),
                (held.meta, "Meta"),
                (held.shift, "Shift"),
            ];
            let button = match button {
                Button::Left => "left",
                Button::Middle => "middle",
                Button::Right => "right",
            };
            let modifiers = keys
                .into_iter()
                .filter(|(is_held, _)| *is_held)
                .map(|(_, key)| key.into())
                .collect();
            Logged::Click {
                button: button.into(),
                count,
                modifiers,
            }
        }
        Action::Hover => Logged::Hover,
        Action::Fill { text } => Logged::Fill { text: typed(text) },
        Action::Type { text } => Logged::Type { text: typed(text) },
        Action::Press { key } => Logged::Press {
            key: key.unwrap_or_else(|| "[hidden]".into()),
        },
        Action::Select { labels } => Logged::Select {
            labels,
            indexes: Vec::new(),
        },
        Action::Scroll { x, y } => Logged::Scroll { x, y },
        Action::Drag => Logged::Drag,
        Action::Upload { .. } => Logged::Upload {
            paths: upload_paths.to_vec(),
        },
        Action::Dialog { accept, text } => {
            let message = match &attempt.receiver.subject {
                Subject::Dialog { message, .. } => message.clone(),
                _ => String::new(),
            };
            Logged::Dialog {
                accept,
                message,
                text,
            }
        }
    }
}
