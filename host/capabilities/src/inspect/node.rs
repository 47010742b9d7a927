//! An element in enough words to recognize it.

use serde::Deserialize;
use tabwarden_access::Frame;
use tabwarden_text::clip;

use crate::bindings::wit::inspect as wit;
use crate::page_source::redact::Redactor;

const MAX_CHARS: usize = 80;
const MAX_CLASSES: usize = 8;

/// What `nodeOf` in the page script returns.
#[derive(Deserialize)]
pub struct Node {
    pub key: u32,
    tag: String,
    id: String,
    classes: String,
    role: String,
    text: String,
    focused: bool,
}

impl Node {
    /// Gives it a ref.
    pub fn in_frame(self, frame: &Frame, redactor: &Redactor) -> wit::Node {
        let short = |text: &str| clip(&redactor.text(text), MAX_CHARS);
        let classes = redactor.text(&self.classes);
        let classes = classes.split_whitespace().take(MAX_CLASSES);
        wit::Node {
            ref_: frame.mint(self.key),
            tag: short(&self.tag),
            id: short(&self.id),
            classes: classes.map(|class| clip(class, MAX_CHARS)).collect(),
            role: self.role,
            text: short(&self.text),
            focused: self.focused,
        }
    }
}
