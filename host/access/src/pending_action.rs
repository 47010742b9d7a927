//! Input as a guard is told of it.

use tabwarden_audit::Action;
use tabwarden_policy::Subject;

/// Input that the policy has not refused. It holds nothing that is meant for a password field,
/// and is not masked otherwise.
pub struct PendingAction {
    pub kind: &'static str,
    /// That of the frame.
    pub url: String,
    pub role: String,
    pub name: String,
    pub value: Option<String>,
    pub facts: Vec<(&'static str, String)>,
    /// Such as `Clicking button "Pay"`.
    pub words: String,
}

/// The name that the audit log has for it.
pub(crate) fn kind_of(action: &Action) -> &'static str {
    match action {
        Action::Hover => "hover",
        Action::Fill { .. } => "fill",
        Action::Paste { .. } => "paste",
        Action::Type { .. } => "type",
        Action::Press { .. } => "press",
        Action::Select { .. } => "select",
        Action::Scroll { .. } => "scroll",
        Action::Drag { .. } => "drag",
        Action::Drop => "drop",
        Action::Upload { .. } => "upload",
        Action::Dialog { .. } => "dialog",
        // The only other input is a later click of a double click.
        _ => "click",
    }
}

/// `typed` is the part of a typed text that starts here. The rest may go to a password field.
pub(crate) fn entered_by(action: &Action, typed: &str, is_password: bool) -> Option<String> {
    match action {
        Action::Press { key } if is_named_key(key) => Some(key.clone()),
        _ if is_password => None,
        Action::Dialog { message, .. } if message.to_lowercase().contains("passw") => None,
        Action::Type { .. } => Some(typed.into()),
        Action::Fill { text, .. } | Action::Press { key: text } => Some(text.clone()),
        Action::Paste { text } | Action::Dialog { text, .. } => text.clone(),
        Action::Upload { paths, .. } => Some(paths.join("\n")),
        Action::Select { labels, .. } => Some(labels.join("\n")).filter(|it| !it.is_empty()),
        _ => None,
    }
}

/// What the action and its subject tell beyond the element's role and name.
pub(crate) fn facts_of(action: &Action, subject: &Subject) -> Vec<(&'static str, String)> {
    let mut facts = subject.facts();
    if let Action::Click {
        button,
        count,
        modifiers,
    } = action
    {
        facts.extend([("button", button.clone()), ("clicks", count.to_string())]);
        facts.extend((!modifiers.is_empty()).then(|| ("modifiers", modifiers.join("+"))));
    }
    facts
}

/// Whether it spells no part of a password.
fn is_named_key(key: &str) -> bool {
    let last = key.rsplit('+').next().unwrap_or_default();
    let spells = ["Space", "Key", "Digit", "Numpad"];
    last.chars().count() > 1 && !spells.iter().any(|start| last.starts_with(start))
}
