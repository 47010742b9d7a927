//! For the few commands that the protocol types cannot express.

use chromiumoxide_types::{Command, Method, MethodId};
use serde::Serialize;

#[derive(Serialize)]
#[serde(transparent)]
pub struct Untyped {
    #[serde(skip)]
    pub method: &'static str,
    pub params: serde_json::Value,
}

impl Method for Untyped {
    fn identifier(&self) -> MethodId {
        self.method.into()
    }
}

impl Command for Untyped {
    type Response = serde_json::Value;
}
