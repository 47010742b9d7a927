//! Checks a plugin's schema. A keyword that the host would not enforce is an error.

use serde_json::{Value, json};

use super::{DURATION, FORCE, LIKE_PARENT, Object, TOKEN, kind, property, required};

const TYPES: [&str; 6] = ["string", "number", "integer", "boolean", "array", "object"];
const MAX_DEPTH: usize = 8;

/// Gives the schema less what some clients reject and no check needs.
pub(crate) fn validate(mut schema: Value) -> Result<Object, String> {
    node(&mut schema, "its schema", 0)?;
    let mut schema = match schema {
        Value::Object(schema) if kind(&schema) == Some("object") => schema,
        _ => return Err(r#"its schema must have "type": "object""#.into()),
    };
    if let Some(name) = [FORCE, TOKEN]
        .iter()
        .find(|name| property(&schema, name).is_some())
    {
        return Err(format!(
            "its schema has the argument `{name}`, which the host adds itself"
        ));
    }
    schema.entry("properties").or_insert_with(|| json!({}));
    Ok(schema)
}

fn node(schema: &mut Value, place: &str, depth: usize) -> Result<(), String> {
    if depth > MAX_DEPTH {
        return Err(format!("{place} is nested over {MAX_DEPTH} deep"));
    }
    if *schema == Value::Bool(true) {
        *schema = json!({});
    }
    let Value::Object(schema) = schema else {
        return Err(format!("{place} must be a JSON object"));
    };
    schema.retain(|keyword, value| match keyword.as_str() {
        "$schema" | "$id" | "$comment" | "format" => false,
        "additionalProperties" => *value != Value::Bool(false),
        _ => true,
    });

    for (keyword, value) in schema.iter_mut() {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(properties)) => {
                for (name, property) in properties {
                    node(property, &format!("the schema of `{name}`"), depth + 1)?;
                }
            }
            ("items", items) => node(items, &format!("`items` in {place}"), depth + 1)?,
            (keyword, value) => {
                leaf(keyword, value).map_err(|rule| format!("in {place}, `{keyword}` {rule}"))?
            }
        }
    }
    if let Some(name) = required(schema).find(|name| property(schema, name).is_none()) {
        return Err(format!(
            "{place} requires `{name}`, which is not in its `properties`"
        ));
    }
    if kind(schema) == Some("array") {
        schema.entry("items").or_insert_with(|| json!({}));
    }
    Ok(())
}

fn leaf(keyword: &str, value: &Value) -> Result<(), &'static str> {
    let (is_valid, rule) = match keyword {
        "type" => (
            value.as_str().is_some_and(|name| TYPES.contains(&name)),
            "must be one of string, number, integer, boolean, array and object",
        ),
        "properties" => (false, "must be an object"),
        "description" | "title" => (value.is_string(), "must be a string"),
        "required" => (
            value
                .as_array()
                .is_some_and(|names| names.iter().all(Value::is_string)),
            "must be a list of names",
        ),
        "enum" => (
            value.as_array().is_some_and(|values| !values.is_empty()),
            "must be a list of values",
        ),
        "pattern" => (
            value
                .as_str()
                .is_some_and(|pattern| regex::Regex::new(pattern).is_ok()),
            "must be a regular expression with no look-around",
        ),
        "minimum" | "maximum" => (value.is_number(), "must be a number"),
        "minLength" | "maxLength" | "minItems" | "maxItems" => (value.is_u64(), "must be a count"),
        LIKE_PARENT | DURATION => (value.is_boolean(), "must be true or false"),
        "default" | "examples" => return Ok(()),
        _ => (
            false,
            "is not in the subset that all MCP clients take: type, description, properties, \
             required, items, enum, default, pattern, and bounds such as minimum and maxLength",
        ),
    };
    if is_valid { Ok(()) } else { Err(rule) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problem(property: Value) -> String {
        validate(json!({"type": "object", "properties": {"a": property}})).unwrap_err()
    }

    #[test]
    fn what_clients_reject_is_dropped_or_named() {
        let schema = json!({
            "$schema": "x", "type": "object", "additionalProperties": false,
            "properties": {"n": {"type": "integer", "format": "uint32"}, "l": {"type": "array"}},
        });
        assert_eq!(
            Value::Object(validate(schema).unwrap()),
            json!({"type": "object", "properties": {"n": {"type": "integer"}, "l": {"type": "array", "items": {}}}}),
        );
        assert!(problem(json!({"$ref": "#/x"})).contains("`$ref` is not in the subset"));
        assert!(problem(json!({"type": ["string", "null"]})).contains("`type` must be one of"));
        assert!(problem(json!({"required": ["b"]})).contains("requires `b`"));
    }

    #[test]
    fn a_plugin_cannot_claim_the_hosts_arguments() {
        let schema = json!({"type": "object", "properties": {"force": {"type": "boolean"}}});
        assert!(
            validate(schema)
                .unwrap_err()
                .contains("the host adds itself")
        );
    }
}
