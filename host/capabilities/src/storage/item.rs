//! One stored thing, before it is known who may see its value.

use serde::Deserialize;

use super::sensitive::may_be_credential;
use crate::bindings::wit::storage::{Attributes, Entry};

#[derive(Deserialize)]
pub struct Item {
    pub name: String,
    pub size: u64,
    /// None for an object store whose records were not asked for.
    pub value: Option<String>,
    #[serde(default)]
    pub attributes: Attributes,
    /// Whether the site hides it even from its own scripts.
    #[serde(default)]
    pub http_only: bool,
}

impl Item {
    pub fn masked(mut self) -> Entry {
        self.value
            .take_if(|value| self.http_only || may_be_credential(&self.name, value));
        self.unmasked()
    }

    pub fn unmasked(self) -> Entry {
        Entry {
            name: self.name,
            size: self.size,
            value: self.value,
            attributes: self.attributes,
        }
    }
}
