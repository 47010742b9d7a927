//! A rejected request: an HTTP status, and a JSON-RPC error that names the fix.

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde_json::Value;

use crate::mcp::message::Rejection;

#[derive(Debug)]
pub struct Rejected(pub StatusCode, pub Box<Rejection>);

impl Rejected {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self(status, Rejection::invalid(Value::Null, message).into())
    }

    pub fn with_id(mut self, id: Value) -> Self {
        self.1.id = id;
        self
    }
}

impl IntoResponse for Rejected {
    fn into_response(self) -> Response {
        let mut response = (self.0, Json(self.1.to_json())).into_response();
        let (name, value) = match self.0 {
            StatusCode::UNAUTHORIZED => (header::WWW_AUTHENTICATE, r#"Bearer realm="tabwarden""#),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                (header::RETRY_AFTER, "1")
            }
            _ => return response,
        };
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
        response
    }
}
