//! What can go wrong, sorted by what the caller can do about it.

use tabwarden_policy::Refusal;

use crate::cdp::CdpError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The policy refused, and nothing was done.
    #[error("{}", .0.message())]
    Refused(Box<Refusal>),
    /// The arguments are wrong, and another try will not help.
    #[error("{0}")]
    Invalid(String),
    /// The ref's element has left the page.
    #[error("{0}")]
    Stale(String),
    /// Nothing was done, and a later try may work. A clause, such as `it is disabled`.
    #[error("{0}")]
    NotReady(String),
    /// The same, where the pointer cannot reach the element and scrolling may help.
    #[error("{0}")]
    Obstructed(String),
    #[error("{0}")]
    DialogOpen(String),
    #[error("{0}")]
    Timeout(String),
    /// No browser could be started or reached.
    #[error("{0}")]
    Launch(String),
    #[error("{0}")]
    Failed(String),
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(Box::new(refusal))
    }
}

impl From<CdpError> for Error {
    fn from(error: CdpError) -> Self {
        match error {
            CdpError::Detached | CdpError::DocumentGone => Self::page_replaced(),
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl Error {
    pub fn page_replaced() -> Self {
        Self::NotReady("the page is being replaced".into())
    }
}
