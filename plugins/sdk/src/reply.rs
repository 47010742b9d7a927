//! What a tool returns.

use serde::Serialize;

use crate::Result;
use crate::text::inert_json;
use crate::types::{Content, Image};

/// The blocks of a tool's result. Text, a JSON value and an image each convert to one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply(pub Vec<Content>);

impl Reply {
    /// One JSON document.
    pub fn json(value: &impl Serialize) -> Result<Self> {
        Ok(Content::Json(inert_json(&serde_json::to_string(value)?)).into())
    }

    /// Adds more blocks after these.
    #[must_use]
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }
}

impl From<Content> for Reply {
    fn from(block: Content) -> Self {
        Self(vec![block])
    }
}

impl From<String> for Reply {
    fn from(text: String) -> Self {
        Content::Text(text).into()
    }
}

impl From<&str> for Reply {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<serde_json::Value> for Reply {
    fn from(value: serde_json::Value) -> Self {
        Content::Json(inert_json(&value.to_string())).into()
    }
}

impl From<Image> for Reply {
    fn from(image: Image) -> Self {
        Content::Image(image).into()
    }
}
