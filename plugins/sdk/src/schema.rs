//! A struct's JSON Schema, in the plain subset that every MCP client accepts.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};

/// The keywords that are copied as they are.
const KEPT: [&str; 7] = [
    "required",
    "minimum",
    "maximum",
    "minItems",
    "maxItems",
    "minLength",
    "maxLength",
];

/// The schema of a tool's arguments.
pub fn schema_of<T: JsonSchema>() -> Value {
    let settings =
        SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    let mut root = plain(
        settings.into_generator().subschema_for::<T>().as_value(),
        &Value::Null,
    );
    // The tool has its own description, and some clients insist on `properties`.
    root.shift_remove("description");
    root.entry("properties")
        .or_insert_with(|| Map::new().into());
    root.into()
}

/// `outer` is the `properties` of the enclosing object. A description that is
/// the same there is not paid for twice.
fn plain(schema: &Value, outer: &Value) -> Map<String, Value> {
    let mut out = Map::new();
    let choices = schema["anyOf"].as_array().or(schema["oneOf"].as_array());
    let choices: Vec<_> = choices
        .into_iter()
        .flatten()
        .filter(|choice| choice["type"] != "null")
        .collect();
    if let [only] = choices[..] {
        out = plain(only, outer);
    } else if !choices.is_empty() && choices.iter().all(|choice| !words(choice).is_empty()) {
        out.insert("type".into(), "string".into());
        out.insert("enum".into(), choices.into_iter().flat_map(words).collect());
    }
    let types = schema["type"]
        .as_array()
        .map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
    if let [only] = types
        .iter()
        .filter(|ty| ty.is_string() && *ty != "null")
        .collect::<Vec<_>>()[..]
    {
        out.insert("type".into(), only.clone());
    }
    if !words(schema).is_empty() {
        out.insert("enum".into(), words(schema).into());
    }
    if let Some(text) = schema["description"]
        .as_str()
        .filter(|text| !text.is_empty())
    {
        out.insert("description".into(), text.replace('\n', " ").into());
    }
    if out.get("type").is_some_and(|ty| ty == "array") {
        out.insert("items".into(), plain(&schema["items"], outer).into());
    }
    if let Some(properties) = schema["properties"].as_object() {
        let mut kept = Map::new();
        for (name, property) in properties {
            let mut plain = plain(property, &schema["properties"]);
            if outer[name]["description"] == property["description"] {
                plain.shift_remove("description");
            }
            kept.insert(name.clone(), plain.into());
        }
        out.insert("properties".into(), kept.into());
    }
    for keyword in KEPT {
        if let Some(value) = schema.get(keyword) {
            out.insert(keyword.into(), value.clone());
        }
    }
    out
}

/// The values of an `enum` or a `const`, less the `null` of an `Option`.
fn words(schema: &Value) -> Vec<Value> {
    let listed = schema["enum"].as_array().into_iter().flatten();
    listed
        .chain(schema.get("const"))
        .filter(|word| !word.is_null())
        .cloned()
        .collect()
}

#[cfg(test)]
#[allow(dead_code)]
mod tests {
    use super::*;
    use crate::{NoArguments, args, json};

    #[args]
    enum Side {
        /// Documented variants make schemars emit `oneOf`.
        Left,
        TopRight,
    }

    /// Not for the model.
    #[args]
    struct Inner {
        /// Which side.
        side: Option<Side>,
    }

    /// Not the tool's description.
    #[args]
    struct Outer {
        full_page: bool,
        /// Which side.
        side: Option<Side>,
        count: Option<u32>,
        #[serde(default)]
        anything: Vec<Value>,
        steps: Option<Vec<Inner>>,
    }

    #[test]
    fn a_schema_keeps_to_the_plain_subset() {
        let side = json!({ "type": "string", "enum": ["topRight", "left"] });
        let mut described = side.clone();
        described["description"] = "Which side.".into();
        let expected = json!({
            "type": "object",
            "properties": {
                "fullPage": { "type": "boolean" },
                "side": described,
                "count": { "type": "integer", "minimum": 0 },
                "anything": { "type": "array", "items": {} },
                "steps": { "type": "array", "items": { "type": "object", "properties": { "side": side } } },
            },
            "required": ["fullPage"],
        });
        assert_eq!(schema_of::<Outer>(), expected);
    }

    #[test]
    fn a_tool_with_no_arguments_still_has_properties() {
        assert_eq!(
            schema_of::<NoArguments>(),
            json!({ "type": "object", "properties": {} })
        );
    }
}
