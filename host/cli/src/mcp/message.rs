//! Checks an incoming message before rmcp sees it, so that a bad one is answered with its fix.

use rmcp::model::{ClientJsonRpcMessage, ClientRequest, ErrorCode};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::limits::{MAX_JSON_DEPTH, MAX_JSON_VALUES, MAX_MESSAGE_BYTES};

const SHAPE: &str = r#"such as {"jsonrpc":"2.0","id":1,"method":"tools/list"}"#;

/// A JSON-RPC error for a message that was not handled.
#[derive(Debug)]
pub struct Rejection {
    /// Null if it cannot be read. A client that gets no id back waits until its own timeout.
    pub id: Value,
    pub code: ErrorCode,
    pub message: String,
}

impl Rejection {
    pub fn invalid(id: Value, message: impl Into<String>) -> Self {
        Self {
            id,
            code: ErrorCode::INVALID_REQUEST,
            message: message.into(),
        }
    }

    pub fn too_large(id: Value) -> Self {
        let limit = MAX_MESSAGE_BYTES >> 20;
        Self::invalid(
            id,
            format!("The message is larger than the limit of {limit} MiB. Send less in one call."),
        )
    }

    pub fn to_json(&self) -> Value {
        json!({ "jsonrpc": "2.0", "id": self.id, "error": { "code": self.code, "message": self.message } })
    }
}

/// A message's outline. The rest is skipped with no recursion and no copy.
#[derive(Debug, Default, Deserialize)]
pub struct Head {
    #[serde(default)]
    id: Value,
}

impl Head {
    pub fn request_id(self) -> Value {
        if self.id.is_number() || self.id.is_string() {
            self.id
        } else {
            Value::Null
        }
    }
}

pub fn read(bytes: &[u8]) -> Result<ClientJsonRpcMessage, Rejection> {
    let bytes = bytes
        .strip_prefix("\u{FEFF}".as_bytes())
        .unwrap_or(bytes)
        .trim_ascii();
    let head = || serde_json::from_slice::<Head>(bytes).unwrap_or_default();
    let invalid = |message: String| Rejection::invalid(head().request_id(), message);
    let size = Size::of(bytes);
    if size.values > MAX_JSON_VALUES {
        return Err(invalid(format!(
            "The JSON has more than the limit of {MAX_JSON_VALUES} items and fields. Send fewer in one call, or send them as one string."
        )));
    }
    if size.depth > MAX_JSON_DEPTH {
        return Err(invalid(format!(
            "The JSON nests deeper than the limit of {MAX_JSON_DEPTH} levels. Flatten it."
        )));
    }
    let value: Value = serde_json::from_slice(bytes).map_err(|error| Rejection {
        code: ErrorCode::PARSE_ERROR,
        ..invalid(format!(
            "The message is not valid JSON ({error}). Send one JSON-RPC message, on one line, {SHAPE}."
        ))
    })?;
    if value.is_array() {
        let message = "MCP has no batches. Send each JSON-RPC message by itself.";
        return Err(Rejection::invalid(Value::Null, message));
    }
    let misshapen = || {
        invalid(format!(
            "This is not a JSON-RPC 2.0 message. Send an object {SHAPE}."
        ))
    };
    let has_id = value.get("id").is_some();
    match ClientJsonRpcMessage::deserialize(value).map_err(|_| misshapen())? {
        // An id of the wrong type would pass as no id, and the request would get no answer.
        ClientJsonRpcMessage::Notification(_) if has_id => Err(misshapen()),
        message => Ok(message),
    }
}

/// What a transport needs to know of a `tools/call` request.
pub struct ToolCall {
    pub id: Value,
    /// Whether it is the retry of a call that asked for approval.
    pub resumes: bool,
}

pub fn tool_call(message: &ClientJsonRpcMessage) -> Option<ToolCall> {
    let ClientJsonRpcMessage::Request(request) = message else {
        return None;
    };
    let ClientRequest::CallToolRequest(call) = &request.request else {
        return None;
    };
    Some(ToolCall {
        id: json!(request.id),
        resumes: call.params.request_state.is_some(),
    })
}

/// What parsing some JSON would take, found with no allocation.
#[derive(Default)]
struct Size {
    depth: usize,
    /// An empty array or object counts as having one.
    values: usize,
}

impl Size {
    fn of(json: &[u8]) -> Self {
        let (mut size, mut depth, mut in_string) = (Self::default(), 0_usize, false);
        let mut bytes = json.iter();
        while let Some(byte) = bytes.next() {
            match (in_string, byte) {
                (true, b'\\') => _ = bytes.next(),
                (_, b'"') => in_string = !in_string,
                (false, b',') => size.values += 1,
                (false, b'[' | b'{') => {
                    depth += 1;
                    size.values += 1;
                    size.depth = size.depth.max(depth);
                }
                (false, b']' | b'}') => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        size
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn a_rejected_request_is_answered_under_its_id() {
        let deep = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
        for params in [&deep, r#"{"text":"\ud83d"}"#, "5"] {
            let message = format!(r#"{{"method":"tools/call","params":{params},"id":7}}"#);
            assert_eq!(read(message.as_bytes()).unwrap_err().id, 7);
        }
    }

    #[test]
    fn an_id_of_the_wrong_type_is_not_taken_for_a_notification() {
        let rejection = read(br#"{"jsonrpc":"2.0","id":{},"method":"ping"}"#).unwrap_err();
        assert_eq!(rejection.code, ErrorCode::INVALID_REQUEST);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn text_adds_no_depth_and_no_values(text in r#"[\[\]{},"\\a]{0,20}"#, levels in 0..80_usize) {
            let value = (0..levels).fold(json!(text), |inner, _| json!([text, inner]));
            let size = Size::of(value.to_string().as_bytes());
            prop_assert_eq!((size.depth, size.values), (levels, 2 * levels));
        }

        #[test]
        fn noise_is_rejected(bytes in any::<Vec<u8>>()) {
            prop_assert!(read(&bytes).is_err());
        }
    }
}
