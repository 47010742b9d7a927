//! The host's functions behind a trait, so that the tool's logic can be tested with no browser.

use tabwarden_sdk::storage::{self, Entry, Kind, Listing};
use tabwarden_sdk::{Result, budget, credentials};

pub trait Store {
    fn list(&self, kind: Kind) -> Result<Listing>;
    fn get(&self, kind: Kind, name: &str) -> Result<Vec<Entry>>;
    /// Like [`Self::get`], with the values that may be credentials. None if the call may not read them.
    fn get_unmasked(&self, kind: Kind, name: &str) -> Result<Option<Vec<Entry>>>;
    fn set(&self, kind: Kind, name: &str, value: &str) -> Result<Entry>;
    fn delete(&self, kind: Kind, name: &str) -> Result<u32>;
    fn clear(&self, kind: Kind) -> Result<u32>;
    /// The characters that the result may take.
    fn budget(&self) -> usize;
}

pub struct HostStore;

impl Store for HostStore {
    fn list(&self, kind: Kind) -> Result<Listing> {
        Ok(storage::list_entries(kind)?)
    }

    fn get(&self, kind: Kind, name: &str) -> Result<Vec<Entry>> {
        Ok(storage::get(kind, name)?)
    }

    fn get_unmasked(&self, kind: Kind, name: &str) -> Result<Option<Vec<Entry>>> {
        // A refusal would replace the whole result, so this asks before each read.
        let entries = credentials::available().then(|| credentials::get(kind, name));
        Ok(entries.transpose()?)
    }

    fn set(&self, kind: Kind, name: &str, value: &str) -> Result<Entry> {
        Ok(storage::set(kind, name, value)?)
    }

    fn delete(&self, kind: Kind, name: &str) -> Result<u32> {
        Ok(storage::delete(kind, name)?)
    }

    fn clear(&self, kind: Kind) -> Result<u32> {
        Ok(storage::clear(kind)?)
    }

    fn budget(&self) -> usize {
        budget::available(None)
    }
}
