//! What a hook is given, and what a guard answers.

use crate::Attributes;
pub use crate::bindings::hooked::exports::tabwarden::plugin::hooks::{
    Action, Load, Verdict, Write,
};

impl Load {
    /// A fact by its name. `hooks.wit` lists the names.
    pub fn fact(&self, name: &str) -> Option<&str> {
        self.facts.attribute(name)
    }
}

impl Action {
    /// A fact by its name. `hooks.wit` lists the names.
    pub fn fact(&self, name: &str) -> Option<&str> {
        self.facts.attribute(name)
    }
}

impl Write {
    /// A fact by its name. `hooks.wit` lists the names.
    pub fn fact(&self, name: &str) -> Option<&str> {
        self.facts.attribute(name)
    }

    /// The first value of a field. A server may read a later one, so a guard uses [`Self::values`].
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields.attribute(name)
    }

    /// Every value of a field, from the query and from the body.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self.fields.iter().filter(move |(key, _)| key == name);
        named.map(|(_, value)| value.as_str())
    }
}

impl Verdict {
    /// Lets it go ahead, and adds a line to the result.
    pub fn note(line: impl Into<String>) -> Self {
        Self::Note(line.into())
    }

    /// Stops it. The model reads the reason.
    pub fn refuse(reason: impl Into<String>) -> Self {
        Self::Refuse(reason.into())
    }
}
