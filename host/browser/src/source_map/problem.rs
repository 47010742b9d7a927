//! Why a place could not be mapped.

/// Each message is a clause that follows "not source-mapped:". None holds a page's text.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error("the policy blocks its map ({0})")]
    Blocked(String),
    #[error("the policy withholds the site of its map")]
    Withheld,
    #[error("its map is not at an http or https URL")]
    Scheme,
    #[error("the request for its map got HTTP {0}")]
    Status(u16),
    #[error("its map could not be fetched")]
    Unreachable,
    #[error("the redirects to its map could not be followed")]
    Redirects,
    #[error("its map did not come in time")]
    Slow,
    #[error("its map is too large")]
    TooLarge,
    #[error("its map is not valid")]
    Invalid,
    #[error("its map has no entry for this place")]
    NoEntry,
    #[error("the script has changed on the server since it was loaded")]
    Changed,
    #[error("its page is gone or does not answer")]
    PageGone,
}

impl Problem {
    /// Whether trying again would only repeat a request. What the policy says depends on the call.
    pub fn is_lasting(&self) -> bool {
        !matches!(self, Self::Blocked(_) | Self::Withheld | Self::PageGone)
    }
}
