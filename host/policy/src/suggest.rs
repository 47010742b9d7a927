//! The error for a name that a person mistyped.

use tabwarden_text::closest;

/// A name that is not one of a fixed set. The message lists the set.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(String);

impl UnknownName {
    pub(crate) fn new(what: &str, typed: &str, names: &[&str]) -> Self {
        let hint = closest(typed, names.iter().copied())
            .map(|name| format!(" Did you mean `{name}`?"))
            .unwrap_or_default();
        Self(format!(
            "unknown {what} `{}`.{hint} The choices are: {}.",
            typed.escape_debug(),
            names.join(", ")
        ))
    }
}
