//! Why a store did not do what was asked. No message quotes a key or a value.

use std::io;

use rusqlite::ErrorCode;

use super::entries::{MAX_KEY_BYTES, MAX_KEYS, MAX_STORE_BYTES, MAX_VALUE_BYTES};
use super::file::VERSION;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(
        "A key in the store is 1 to {MAX_KEY_BYTES} bytes of UTF-8, and this one has {0}. Use a name of that length, such as a hash."
    )]
    Key(usize),
    #[error(
        "A value in the store is at most 1 MiB ({MAX_VALUE_BYTES} bytes of UTF-8), and this one has {0}. Nothing was changed. Store less, or split it over several keys."
    )]
    Value(usize),
    #[error(
        "The store has {MAX_KEYS} keys, which is the limit. Nothing was changed. Delete some first: `keys` lists the least recently set first."
    )]
    TooManyKeys,
    #[error(
        "The store holds at most 16 MiB ({MAX_STORE_BYTES} bytes) of keys and values, and this would make it {0} bytes. Nothing was changed. Delete some keys first: `keys` lists the least recently set first."
    )]
    TooLarge(usize),
    #[error(transparent)]
    File(#[from] FileProblem),
}

/// What a plugin cannot put right. Each message is a clause that follows the file's name, and a fix.
#[derive(Debug, thiserror::Error)]
pub enum FileProblem {
    #[error(
        "is in format {0}, and this Tabwarden reads up to format {VERSION}. It was left as it is. An operator can upgrade Tabwarden."
    )]
    Newer(i64),
    #[error(
        "is damaged, and was left as it is. An operator can restore it from a backup, or delete it to start with an empty store."
    )]
    Damaged,
    #[error("is locked by another process. Nothing was changed. Try again.")]
    Busy,
    #[error(
        "cannot be used: {0}. An operator can check its permissions and the disk's free space."
    )]
    Unusable(String),
}

impl From<io::Error> for FileProblem {
    fn from(error: io::Error) -> Self {
        // The error's own text may have a path of the host.
        Self::Unusable(error.kind().to_string())
    }
}

impl From<rusqlite::Error> for FileProblem {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error() {
            Some(cause) => match cause.code {
                ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked => Self::Busy,
                // SQLite has no code of its own for a missing table or column.
                ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown => {
                    Self::Damaged
                }
                _ => Self::Unusable(rusqlite::ffi::code_to_str(cause.extended_code.get()).into()),
            },
            // A row or a table does not have the shape that it was given.
            None => Self::Damaged,
        }
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self::File(error.into())
    }
}
