//! The built-in judgement of an element.

use super::{Gesture, Subject};

/// Why the input is red, if it is.
pub(super) fn judge(gesture: Gesture, subject: &Subject) -> Option<String> {
    if let Subject::Unknown(cause) = subject {
        return Some(format!("it could not be inspected ({cause})"));
    }
    let (_, name, _) = subject
        .wording()
        .filter(|_| !matches!(gesture, Gesture::Key | Gesture::Fill))?;
    name.to_lowercase()
        .contains("delete")
        .then(|| "its name says \"delete\", which destroys data".into())
}
