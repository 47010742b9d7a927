//! Looking up the named facts about an element.

use crate::page_read::Node;
use crate::types::Element;

/// An element's attributes by name. `types.wit` lists the names.
pub trait Attributes {
    /// The value, which is empty for a fact that is merely true.
    fn attribute(&self, name: &str) -> Option<&str>;

    /// Whether the element has the attribute.
    fn has(&self, name: &str) -> bool {
        self.attribute(name).is_some()
    }
}

impl Attributes for [(String, String)] {
    fn attribute(&self, name: &str) -> Option<&str> {
        self.iter()
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.as_str())
    }
}

impl Attributes for Node {
    fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.attribute(name)
    }
}

impl Attributes for Element {
    fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.attribute(name)
    }
}
