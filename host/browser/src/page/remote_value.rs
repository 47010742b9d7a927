//! Script values and exceptions as the browser describes them.

use serde::Deserialize;
use serde_json::Value;
use tabwarden_cdp::runtime::CallArgument;

use crate::events::CallFrame;
pub use crate::events::stack::WRAPPER_URL;
use crate::events::stack::{Location, StackTrace};

/// In a preview, the browser cuts a longer string down to this many UTF-16 units.
const PREVIEW_UNITS: usize = 100;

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
    r#type: String,
    value: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Thrown {
    text: String,
    /// From 0.
    pub line_number: i64,
    pub(crate) execution_context_id: Option<i64>,
    column_number: i64,
    script_id: Option<String>,
    url: String,
    stack_trace: StackTrace,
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

    /// Whether it holds more than [`readable`](Self::readable) shows.
    pub(crate) fn has_depth(&self) -> bool {
        let Some(preview) = &self.preview else {
            return false;
        };
        let mut properties = preview.properties.iter();
        let is_deep = |it: &Property| (it.r#type == "object" && it.value != "null") || it.is_cut();
        match &*self.subtype {
            "map" | "set" | "proxy" => true,
            "error" => properties.any(|it| !matches!(&*it.name, "stack" | "message" | "name")),
            "" | "array" => preview.overflow || properties.any(is_deep),
            _ => false,
        }
    }

    /// The names and values of the primitives that its preview has whole.
    pub(crate) fn primitives(&self) -> impl Iterator<Item = (&str, &str)> {
        (self.preview.iter().flat_map(|preview| &preview.properties))
            .filter(|it| matches!(&*it.r#type, "string" | "number" | "boolean") && !it.is_cut())
            .map(|it| (&*it.name, &*it.value))
    }

    /// Takes the strings that the browser has cut out of its preview, if they `may_hide` a secret.
    pub(crate) fn drop_cut_strings(&mut self, may_hide: impl Fn() -> bool) {
        let properties = self.preview.iter_mut().flat_map(|it| &mut it.properties);
        for property in properties.filter(|it| it.is_cut() && may_hide()) {
            (property.r#type, property.value) = (String::new(), "…".into());
        }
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
                let show = |Property { name, value, .. }: &Property| {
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

impl Property {
    fn is_cut(&self) -> bool {
        self.value.contains('…') && tabwarden_text::length(&self.value) >= PREVIEW_UNITS
    }
}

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
        let frames = self.stack_trace.call_frames.iter();
        let mut places = frames.filter_map(|it| Some((&*it.url, it.line_number?)));
        let (url, line) = match places.find(|(url, _)| *url != WRAPPER_URL) {
            Some(place) if matches!(&*self.url, "" | WRAPPER_URL) => place,
            _ => (&*self.url, self.line_number),
        };
        (url.into(), line)
    }

    pub(crate) fn frames(&self) -> Vec<CallFrame> {
        self.stack_trace.frames()
    }

    /// Where it was thrown, which is all that a syntax error has.
    pub(crate) fn location(&self) -> Location {
        Location {
            function_name: String::new(),
            script_id: self.script_id.clone(),
            url: self.url.clone(),
            line_number: Some(self.line_number),
            column_number: self.column_number,
        }
    }
}
