//! `set`, `delete` and `clear`. Each reports what the host did, and not what was asked.

use tabwarden_sdk::storage::Kind;
use tabwarden_sdk::types::ErrorKind;
use tabwarden_sdk::{Error, Result};

use crate::format::{self, kind_name};
use crate::read::all_entries;
use crate::store::Store;

pub fn set(store: &impl Store, kind: Kind, name: &str, value: &str) -> Result<String> {
    let entry = store.set(kind, name, value)?;
    Ok(format!(
        "Set {} {}",
        kind_name(kind),
        format::preview(kind, &entry)
    ))
}

pub fn delete(store: &impl Store, kind: Kind, name: &str) -> Result<String> {
    let (place, shown) = (kind_name(kind), format::name(name));
    let removed = store.delete(kind, name)?;
    if removed > 0 {
        return Ok(format!("Deleted {shown} in {place}: {removed} removed."));
    }
    let entries = all_entries(store, &[kind])?;
    // An object store that is already empty, for example.
    if let Some((_, entry)) = entries.iter().find(|(_, entry)| entry.name == name) {
        let summary = format::summary(kind, entry);
        return Ok(format!("Nothing was deleted. {place} still has {summary}."));
    }
    let nearest = format::nearest(name, &entries);
    Err(Error::invalid(format!(
        "Nothing was deleted: found no entry named {shown} in {place}. {nearest}"
    )))
}

pub fn clear(store: &impl Store, kinds: &[Kind]) -> Result<String> {
    let (mut counts, mut total) = (Vec::new(), 0_u64);
    for (at, &kind) in kinds.iter().enumerate() {
        let removed = match store.clear(kind) {
            Ok(removed) => removed,
            Err(error) if at == 0 || error.kind == ErrorKind::Denied => return Err(error),
            Err(error) => {
                let (done, kind) = (counts.join(", "), kind_name(kind));
                return Err(Error::failed(format!(
                    "Removed {done}, then stopped at {kind}. {error}"
                )));
            }
        };
        counts.push(format!("{removed} from {}", kind_name(kind)));
        total += u64::from(removed);
    }
    let counts = counts.join(", ");
    Ok(match total {
        0 => format!("Nothing to clear: {counts}."),
        _ => format!("Removed {counts}."),
    })
}
