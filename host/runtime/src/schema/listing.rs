//! A schema as clients see it.

use serde_json::{Value, json};

use super::{DURATION, FORCE, LIKE_PARENT, Object, TOKEN};

/// Adds the host's arguments and drops its markers. Every tool repeats these
/// two, so the server's instructions explain them, and the schemas do not.
pub(crate) fn listed(schema: &Object, with_force: bool) -> Object {
    let mut schema = schema.clone();
    unmark(&mut schema);
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        if with_force {
            properties.insert(FORCE.into(), json!({"type": "boolean"}));
        }
        properties.insert(TOKEN.into(), json!({"type": "string"}));
    }
    schema
}

fn unmark(schema: &mut Object) {
    schema.retain(|keyword, _| keyword != LIKE_PARENT && keyword != DURATION);
    if let Some(Value::Object(items)) = schema.get_mut("items") {
        unmark(items);
    }
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties
            .values_mut()
            .filter_map(Value::as_object_mut)
            .for_each(unmark);
    }
}
