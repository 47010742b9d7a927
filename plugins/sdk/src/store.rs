//! The plugin's own key-value store, with JSON values. It needs the `Store` capability.
//!
//! ```no_run
//! # use tabwarden_sdk::store;
//! let visits = store::get::<u32>("visits")?.unwrap_or(0) + 1;
//! store::set("visits", &visits)?;
//! # Ok::<(), tabwarden_sdk::Error>(())
//! ```

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The WIT interface, whose values are any text.
pub use crate::bindings::tabwarden::plugin::store as raw;
use crate::text::{clip, quote};
use crate::{Error, Result};

/// The value under a key. One that is not a `T` is an error, and stays in the store.
pub fn get<T: DeserializeOwned>(key: &str) -> Result<Option<T>> {
    let parse = |json: String| {
        serde_json::from_str(&json).map_err(|error| {
            Error::failed(format!(
                "The stored value of {} is not as expected: {error}. Set it again, or delete it.",
                quote(&clip(key, 100))
            ))
        })
    };
    raw::get(key)?.map(parse).transpose()
}

/// Stores a value, which is on disk when this returns. After an error the store is as it was.
pub fn set<T: Serialize + ?Sized>(key: &str, value: &T) -> Result<()> {
    let json = serde_json::to_string(value).map_err(|error| {
        Error::invalid(format!(
            "The value of {} cannot be written as JSON: {error}. Nothing was stored.",
            quote(&clip(key, 100))
        ))
    })?;
    Ok(raw::set(key, &json)?)
}

/// Removes a key, and returns whether it was there.
pub fn delete(key: &str) -> Result<bool> {
    Ok(raw::delete(key)?)
}

/// The keys that start with `prefix`, the least recently set first.
pub fn keys(prefix: &str) -> Result<Vec<String>> {
    Ok(raw::keys(prefix)?)
}
