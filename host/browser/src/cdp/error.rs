//! Why a command has no answer.

#[derive(Debug, thiserror::Error)]
pub enum CdpError {
    #[error("The connection to the browser was lost. The next call starts a new browser.")]
    Closed,
    #[error("The tab or frame went away.")]
    Detached,
    #[error("The page was replaced.")]
    DocumentGone,
    #[error("The browser rejected {method}: {message}.")]
    Rejected { method: String, message: String },
    #[error("The browser's answer to {method} could not be read: {source}.")]
    Unreadable {
        method: String,
        source: serde_json::Error,
    },
}

impl CdpError {
    /// Chromium has one error code for every failure, so its text is all that tells a document that
    /// was replaced under a command. This file is the only place that reads it.
    pub(super) fn rejected(method: String, message: String) -> Self {
        const DOCUMENT_GONE: [&str; 8] = [
            "context was destroyed",
            "Cannot find context",
            "Cannot find default execution context",
            "uniqueContextId not found",
            "navigated or closed",
            "Session with given id not found",
            "No frame for given id",
            "Not attached to an active page",
        ];
        match DOCUMENT_GONE.iter().any(|sign| message.contains(sign)) {
            true => Self::DocumentGone,
            false => Self::Rejected { method, message },
        }
    }

    /// Whether the command came too late for its page, request or object, as many do.
    pub(super) fn is_about_something_gone(&self) -> bool {
        const GONE: [&str; 2] = ["Invalid InterceptionId", "No target with given id"];
        match self {
            Self::Rejected { message, .. } => GONE.iter().any(|sign| message.contains(sign)),
            _ => true,
        }
    }
}
