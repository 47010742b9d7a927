//! Strict function calling sends every argument, with an empty value for each that it does not use.

use serde_json::Value;

use super::{LIKE_PARENT, Object, TOKEN, kind, properties, property, required};

/// These say what to put in a field, so an empty one clears it.
const CONTENT_ARGUMENTS: [&str; 2] = ["value", "values"];

/// Removes the optional arguments that are empty, if the call is padded. In any other call an empty
/// value was chosen, and reaches the tool.
pub(crate) fn remove_padding(schema: &Object, arguments: &mut Object) {
    if is_padded(schema, arguments) {
        arguments.retain(|name, value| name != TOKEN || !is_empty(value));
        remove_unused(schema, arguments);
    }
}

/// No session has an empty token. A call with a real one is padded if it leaves no argument out.
fn is_padded(schema: &Object, arguments: &Object) -> bool {
    match arguments.get(TOKEN) {
        None | Some(Value::Null) => false,
        Some(token) if is_empty(token) => true,
        Some(_) => {
            let mut names = properties(schema).into_iter().flat_map(Object::keys);
            let unused: Vec<_> = (arguments.iter())
                .filter(|(name, value)| !value.is_null() && is_unused(schema, name, value))
                .collect();
            names.all(|name| arguments.contains_key(name))
                && unused.len() > 1
                && unused.iter().any(|(_, value)| !value.is_number())
        }
    }
}

fn remove_unused(schema: &Object, object: &mut Object) {
    object.retain(|name, value| !is_unused(schema, name, value));
    for (name, value) in object {
        let Some(property) = property(schema, name) else {
            continue;
        };
        match (value, property.get("items").and_then(Value::as_object)) {
            (Value::Object(fields), _) => remove_unused(property, fields),
            (Value::Array(items), Some(item)) => {
                let is_like_parent = item.get(LIKE_PARENT) == Some(&Value::Bool(true));
                for fields in items.iter_mut().filter_map(Value::as_object_mut) {
                    remove_unused(if is_like_parent { schema } else { item }, fields);
                }
            }
            _ => {}
        }
    }
}

fn is_unused(schema: &Object, name: &str, value: &Value) -> bool {
    let Some(property) = property(schema, name) else {
        return false;
    };
    let is_meant = match (kind(property), value) {
        // Otherwise nothing that is on by default could be turned off.
        (Some("boolean"), Value::Bool(_)) => true,
        (Some("string") | None, Value::String(_))
        | (Some("array"), Value::Array(_))
        | (Some("integer" | "number"), Value::Number(_)) => CONTENT_ARGUMENTS.contains(&name),
        _ => false,
    };
    is_empty(value) && !is_meant && !required(schema).any(|wanted| wanted == name)
}

pub(super) fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(flag) => !flag,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.values().all(is_empty),
    }
}
