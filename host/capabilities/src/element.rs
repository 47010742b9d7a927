//! An element as the page script describes it.

use serde::Deserialize;
use tabwarden_access::Frame;

use crate::bindings::wit::types::{Attributes, Element};

/// What `describe` in the page script returns.
#[derive(Clone, Deserialize)]
pub struct Described {
    pub id: u32,
    role: String,
    name: String,
    text: String,
    tag: String,
    visible: bool,
    value: Option<String>,
    attributes: Attributes,
}

impl Described {
    /// Gives it a ref.
    pub fn in_frame(self, frame: &Frame) -> Element {
        Element {
            ref_: frame.mint(self.id),
            role: self.role,
            name: self.name,
            text: self.text,
            tag: self.tag,
            visible: self.visible,
            value: self.value,
            attributes: self.attributes,
        }
    }

    /// In a few words, such as `button "Save"`. It never holds what was typed.
    pub fn mention(&self) -> String {
        let words = match self.name.is_empty() && self.value.is_none() {
            true => &self.text,
            false => &self.name,
        };
        match words.is_empty() {
            true => self.role.clone(),
            false => format!("{} \"{words}\"", self.role),
        }
    }
}
