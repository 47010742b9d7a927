//! What every import goes through: the limits of one instance, and errors as the WIT has them.

use tabwarden_access::{Access, Error};

use crate::bindings::wit::types as wit;

const MAX_IMPORTS: u32 = 50_000;
/// Each one is a line in the audit log.
const MAX_DENIALS: u32 = 20;

/// The inner error is for the plugin to handle. The outer one ends it.
pub type Reply<T> = wasmtime::Result<Result<T, wit::Error>>;

/// The host's side of one instance. Each capability implements its WIT interface for this.
pub struct Imports {
    /// None while a plugin describes itself.
    access: Option<Access>,
    count: u32,
}

/// Why an import ended its plugin. Each message is a clause that follows the plugin's name.
#[derive(Debug, Clone, thiserror::Error)]
pub enum ImportFault {
    #[error("it called the host more than {MAX_IMPORTS} times, the limit for one call")]
    TooManyImports,
    #[error("it went on after it was denied {MAX_DENIALS} times")]
    TooManyDenials,
    #[error("it called the host while it had no rights")]
    NoRights,
}

impl Imports {
    pub fn new(access: Option<Access>) -> Self {
        Self { access, count: 0 }
    }

    /// Counts an import that cannot fail.
    pub fn enter(&mut self) -> Result<&Access, ImportFault> {
        self.count += 1;
        match &self.access {
            _ if self.count > MAX_IMPORTS => Err(ImportFault::TooManyImports),
            None => Err(ImportFault::NoRights),
            Some(access) if access.denials() >= MAX_DENIALS => Err(ImportFault::TooManyDenials),
            Some(access) => Ok(access),
        }
    }

    /// Runs the body of an import.
    pub async fn import<T, F>(&mut self, body: impl FnOnce(Access) -> F) -> Reply<T>
    where
        F: Future<Output = Result<T, Error>>,
    {
        let access = self.enter()?.clone();
        access.begin_import().await;
        let result = body(access.clone()).await;
        access.end_import(result.as_ref().err()).await;
        Ok(result.map_err(|error| wit::Error {
            kind: kind_of(&error),
            message: access.mask(&error.to_string()),
        }))
    }
}

impl wit::Host for Imports {}

fn kind_of(error: &Error) -> wit::ErrorKind {
    match error {
        Error::Refused(_) => wit::ErrorKind::Denied,
        Error::Invalid(_) => wit::ErrorKind::Invalid,
        Error::Stale(_) => wit::ErrorKind::Stale,
        Error::NotReady(_) | Error::Obstructed(_) => wit::ErrorKind::NotReady,
        Error::DialogOpen(_) => wit::ErrorKind::DialogOpen,
        Error::Timeout(_) => wit::ErrorKind::Timeout,
        Error::Launch(_) | Error::Failed(_) => wit::ErrorKind::Failed,
    }
}
