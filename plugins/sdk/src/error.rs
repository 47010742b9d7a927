//! Why a tool failed.

use std::fmt;

use crate::host;
use crate::types::{self, ErrorKind};

/// What tools and the SDK's functions return.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure, in words that tell the model what to do next. Errors of the host
/// convert to it with `?`.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    /// What can be done about it.
    pub kind: ErrorKind,
    /// Whole sentences, or for [`ErrorKind::NotReady`] a clause such as `it is disabled`.
    pub message: String,
}

impl Error {
    /// An error of any kind.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
        }
    }

    /// The arguments are wrong, and trying again will not help.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// The tool could not do its job. The message says whether something was done.
    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Failed, message)
    }

    /// Nothing was done, and a later try may work. It takes a clause, such as `it is disabled`.
    pub fn not_ready(clause: impl Into<String>) -> Self {
        Self::new(ErrorKind::NotReady, clause)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            ErrorKind::NotReady => write!(
                f,
                "Not ready: {}. Try again.",
                self.message.trim_end_matches('.')
            ),
            _ => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

impl From<types::Error> for Error {
    fn from(error: types::Error) -> Self {
        Self::new(error.kind, error.message)
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::failed(format!("The JSON is not as expected: {error}."))
    }
}

/// A panic reaches the host as a bare trap, so its message goes to the log first.
pub(crate) fn log_panics() {
    std::panic::set_hook(Box::new(|panic| {
        host::log(host::Level::Error, &panic.to_string())
    }));
}
