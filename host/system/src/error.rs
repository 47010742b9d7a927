//! What can go wrong, sorted by what the caller can do about it.

use tabwarden_policy::Refusal;

#[derive(Debug)]
pub enum SystemError {
    /// A rule forbids it.
    Refused(Refusal),
    /// The request is wrong, and another try will not help.
    Invalid(String),
    Failed(String),
}

/// Runs work that waits for the disk away from the async threads.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, SystemError> {
    tokio::task::spawn_blocking(work)
        .await
        .map_err(|error| SystemError::Failed(format!("The work was lost: {error}.")))
}
