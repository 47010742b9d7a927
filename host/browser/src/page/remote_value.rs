//! Script values and exceptions as the browser describes them.

use serde::Deserialize;
use serde_json::Value;
use tabwarden_cdp::runtime::CallArgument;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Evaluated {
    pub result: RemoteValue,
    pub exception_details: Option<Thrown>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RemoteValue {
    pub r#type: String,
    pub subtype: String,
    pub class_name: String,
    pub value: Value,
    pub unserializable_value: Option<String>,
    pub description: Option<String>,
    pub object_id: Option<String>,
    pub deep_serialized_value: Value,
    preview: Option<Preview>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Preview {
    overflow: bool,
    properties: Vec<Property>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Property {
    name: String,
    value: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Thrown {
    text: String,
    /// From 0.
    pub line_number: i64,
    pub(crate) execution_context_id: Option<i64>,
    url: String,
    stack_trace: Value,
    pub exception: Option<RemoteValue>,
}

impl RemoteValue {
    /// The object, as an argument of a call.
    pub fn into_argument(self) -> Option<CallArgument> {
        Some(CallArgument {
            object_id: Some(self.object_id?.into()),
            ..CallArgument::default()
        })
    }

    /// As the console would show it, on one level.
    pub fn readable(&self) -> String {
        match (&self.value, &self.preview) {
            (Value::String(text), _) => text.clone(),
            (
                _,
                Some(Preview {
                    overflow,
                    properties,
                }),
            ) if matches!(self.subtype.as_str(), "" | "array") => {
                let is_array = self.subtype == "array";
                let show = |Property { name, value }: &Property| {
                    if is_array {
                        value.clone()
                    } else {
                        format!("{name}: {value}")
                    }
                };
                let parts: Vec<String> = properties
                    .iter()
                    .map(show)
                    .chain(overflow.then(|| "…".into()))
                    .collect();
                if is_array {
                    format!("[{}]", parts.join(", "))
                } else {
                    format!("{{{}}}", parts.join(", "))
                }
            }
            _ => match &self.description {
                // The place is reported apart, so the stack is left out.
                Some(description) => description
                    .split("\n    at ")
                    .next()
                    .unwrap_or_default()
                    .to_owned(),
                None if self.r#type == "undefined" => "undefined".into(),
                None => self.value.to_string(),
            },
        }
    }
}

/// The name that the script which wraps `fetch` has in stacks.
pub const WRAPPER_URL: &str = "tabwarden";

impl Thrown {
    pub fn prefix(&self) -> &str {
        if self.text.starts_with("Uncaught (in promise)") {
            "Uncaught (in promise)"
        } else {
            "Uncaught"
        }
    }

    pub fn message(&self) -> String {
        self.exception.as_ref().map_or_else(
            || self.text.trim_start_matches("Uncaught ").to_owned(),
            RemoteValue::readable,
        )
    }

    /// The script and the line, from 0, that it came from. A wrapper of ours is passed over.
    pub fn place(&self) -> (String, i64) {
        let frames = self.stack_trace["callFrames"]
            .as_array()
            .into_iter()
            .flatten();
        let mut places =
            frames.filter_map(|it| Some((it["url"].as_str()?, it["lineNumber"].as_i64()?)));
        let (url, line) = match places.find(|(url, _)| *url != WRAPPER_URL) {
            Some(place) if matches!(&*self.url, "" | WRAPPER_URL) => place,
            _ => (&*self.url, self.line_number),
        };
        (url.into(), line)
    }
}
