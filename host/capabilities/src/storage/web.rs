//! Local storage, session storage and IndexedDB, through the page script.

use serde::de::IgnoredAny;
use serde_json::json;
use tabwarden_access::{Error, Frame, PAGE_TIMEOUT, Result, Untyped};

use super::item::Item;
use crate::bindings::wit::storage::Kind;

pub async fn read(frame: &Frame, kind: Kind, name: Option<&str>) -> Result<Vec<Item>> {
    match kind {
        Kind::Indexeddb => frame.call("readStores", (name,)).await,
        _ => frame.call("readItems", (kind == Kind::Session, name)).await,
    }
}

pub async fn set(frame: &Frame, kind: Kind, name: &str, value: &str) -> Result<()> {
    match kind {
        Kind::Indexeddb => Err(Error::Invalid(
            "IndexedDB can be read and deleted, and not set. Make the change through the page."
                .into(),
        )),
        _ => {
            frame
                .call("setItem", (kind == Kind::Session, name, value))
                .await
        }
    }
}

pub async fn remove(frame: &Frame, origin: &str, kind: Kind, name: Option<&str>) -> Result<u32> {
    match (kind, name) {
        (Kind::Indexeddb, Some(name)) => frame.call::<Option<u32>>("removeStores", (name,)).await?.ok_or_else(|| {
            Error::Failed("Its records were deleted, but a page has that database open, so the empty database is still there. To remove it now, clear IndexedDB.".into())
        }),
        // Unlike a script, the browser can close the page's own connections.
        (Kind::Indexeddb, None) => {
            let stores = read(frame, kind, None).await?.len();
            let params = json!({ "origin": origin, "storageTypes": "indexeddb" });
            frame.send::<IgnoredAny>(PAGE_TIMEOUT, Untyped::new("Storage.clearDataForOrigin", params)).await?;
            Ok(stores as u32)
        }
        _ => frame.call("removeItems", (kind == Kind::Session, name)).await,
    }
}
