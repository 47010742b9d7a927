//! For the few commands that the protocol types cannot express.

use serde::Serialize;
use tabwarden_cdp::{Command, Method, MethodId};

#[derive(Serialize)]
#[serde(transparent)]
pub struct Untyped {
    #[serde(skip)]
    method: MethodId,
    params: serde_json::Value,
}

impl Untyped {
    pub fn new(method: impl Into<MethodId>, params: serde_json::Value) -> Self {
        let method = method.into();
        Self { method, params }
    }
}

impl Method for Untyped {
    fn identifier(&self) -> MethodId {
        self.method.clone()
    }
}

impl Command for Untyped {
    type Response = serde_json::Value;
}
