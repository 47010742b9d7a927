//! The host's side of the WIT: one file for each interface.
//!
//! Each function gets its permit, calls the browser and converts the answer.
//! An error is for the guest to handle. A [`Fault`](crate::sandbox::Fault) ends it.

mod capture;
mod command;
mod console;
mod files;
mod host;
mod input;
mod navigate;
mod network_read;
mod page_eval;
mod page_read;
mod session;
mod types;

use tabwarden_browser::Error;

use crate::call::Scope;
use crate::sandbox::Guest;
use crate::sandbox::bindings::wit::types as wit;

type Reply<T> = wasmtime::Result<Result<T, wit::Error>>;

impl Guest {
    /// Runs an import's body, and notes a denial before the guest can swallow it.
    async fn import<T, F>(&mut self, body: impl FnOnce(Scope) -> F) -> Reply<T>
    where
        F: Future<Output = Result<T, Error>>,
    {
        let scope = self.enter()?.clone();
        let result = body(scope.clone()).await;
        if let Err(Error::Refused(refusal)) = &result {
            scope.tell(refusal);
        }
        // The plugin goes on only once a person has ruled on what the page tried to send.
        scope.authority().quiet().await;
        Ok(
            result
                .map_err(|error| types::error(&error, scope.authority().mask(&error.to_string()))),
        )
    }
}

/// Runs work that waits for the disk away from the async threads.
async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Error> {
    tokio::task::spawn_blocking(work)
        .await
        .map_err(|error| Error::Failed(format!("The work was lost: {error}.")))
}
