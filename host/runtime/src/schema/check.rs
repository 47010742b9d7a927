//! Checks a call's arguments against its tool's schema, before anything runs.

use std::time::Duration;

use serde_json::Value;

use super::{DURATION, FORCE, LIKE_PARENT, Object, TOKEN, kind, properties, property, required};
use crate::text;

/// Gives the arguments with each value in its schema's type, or a message
/// that names the fix. No duration may be longer than the call's `limit`.
pub(crate) fn check(
    schema: &Object,
    mut arguments: Object,
    limit: Duration,
) -> Result<Object, String> {
    Checker { limit }.object(schema, &mut arguments, "", None)?;
    Ok(arguments)
}

struct Checker {
    limit: Duration,
}

/// An argument, and the schema of the object that holds it.
#[derive(Clone, Copy)]
struct Slot<'a> {
    name: &'a str,
    parent: &'a Object,
}

impl Checker {
    /// `without` is the list that this object is a step of: steps do not nest.
    fn object(
        &self,
        schema: &Object,
        object: &mut Object,
        path: &str,
        without: Option<&str>,
    ) -> Result<(), String> {
        let Some(known) = properties(schema) else {
            return Ok(());
        };
        let names = || {
            known
                .keys()
                .map(String::as_str)
                .filter(|name| Some(*name) != without)
        };
        let path_of = |name: &str| match path {
            "" => name.to_owned(),
            _ => format!("{path}.{name}"),
        };

        if let Some(name) = object
            .keys()
            .find(|name| !names().any(|known| known == *name))
        {
            return Err(unknown(
                &path_of(&text::line(name, 80)),
                name,
                names().collect(),
            ));
        }
        // Many clients send null for an argument that they leave out.
        object.retain(|name, value| {
            !value.is_null() || property(schema, name).and_then(kind).is_none()
        });
        if let Some(name) =
            required(schema).find(|name| Some(*name) != without && !object.contains_key(*name))
        {
            let wanted = property(schema, name).map(expectation).unwrap_or_default();
            return Err(format!(
                "Missing argument `{}`: give {wanted}.",
                path_of(name)
            ));
        }
        for (name, value) in object {
            if let Some(property) = property(schema, name) {
                self.value(
                    property,
                    value,
                    &path_of(name),
                    Slot {
                        name,
                        parent: schema,
                    },
                )?;
            }
        }
        Ok(())
    }

    fn value(
        &self,
        schema: &Object,
        value: &mut Value,
        path: &str,
        slot: Slot,
    ) -> Result<(), String> {
        if kind(schema).is_some_and(|kind| !coerce(value, kind)) {
            return Err(format!(
                "Argument `{path}` must be {}, not {}.",
                expectation(schema),
                shown(value)
            ));
        }
        if let Some(Value::Array(allowed)) = schema.get("enum")
            && !allowed.contains(value)
        {
            let near = value
                .as_str()
                .and_then(|word| text::closest(word, allowed.iter().filter_map(Value::as_str)));
            let hint = near
                .map(|near| format!(" Did you mean `{near}`?"))
                .unwrap_or_default();
            return Err(format!(
                "Argument `{path}` must be {}, not {}.{hint}",
                expectation(schema),
                shown(value)
            ));
        }
        match value {
            Value::Number(number) => {
                let number = number.as_f64().unwrap_or_default();
                within(schema, ["minimum", "maximum"], number, path, "be", "")?;
                self.duration(schema, number, path, slot)
            }
            Value::String(string) => {
                let length = string.chars().count() as f64;
                within(
                    schema,
                    ["minLength", "maxLength"],
                    length,
                    path,
                    "have",
                    " characters",
                )?;
                pattern(schema, string, path)
            }
            Value::Array(items) => {
                within(
                    schema,
                    ["minItems", "maxItems"],
                    items.len() as f64,
                    path,
                    "have",
                    " items",
                )?;
                if let Some(Value::Object(item_schema)) = schema.get("items") {
                    for (index, item) in items.iter_mut().enumerate() {
                        self.value(item_schema, item, &format!("{path}[{index}]"), slot)?;
                    }
                }
                Ok(())
            }
            Value::Object(object) if schema.get(LIKE_PARENT) == Some(&Value::Bool(true)) => {
                self.object(slot.parent, object, path, Some(slot.name))
            }
            Value::Object(object) => self.object(schema, object, path, None),
            Value::Null | Value::Bool(_) => Ok(()),
        }
    }

    fn duration(&self, schema: &Object, millis: f64, path: &str, slot: Slot) -> Result<(), String> {
        let marked = schema.get(DURATION).and_then(Value::as_bool);
        let limit = self.limit.as_millis();
        if marked.unwrap_or(slot.name == "timeout") && millis > limit as f64 {
            return Err(format!(
                "Argument `{path}` is {millis} ms, but a call may take at most {limit} ms. \
                 Use a shorter one, or have the operator raise `seconds` under [limits] in the policy."
            ));
        }
        Ok(())
    }
}

fn unknown(path: &str, name: &str, known: Vec<&str>) -> String {
    if name == FORCE || name == TOKEN {
        return format!(
            "Unknown argument `{path}`. `{name}` belongs to the whole call: put it at the top level."
        );
    }
    let hosts = if path == name {
        &[FORCE, TOKEN][..]
    } else {
        &[]
    };
    let near = text::closest(name, known.iter().chain(hosts).copied());
    match near {
        Some(near) if !known.is_empty() => format!(
            "Unknown argument `{path}`. Did you mean `{near}`? The arguments are: {}.",
            known.join(", ")
        ),
        _ => format!("Unknown argument `{path}`. Leave it out: there are no arguments."),
    }
}

/// Says whether a value has this type, once a string that holds one is unwrapped.
fn coerce(value: &mut Value, kind: &str) -> bool {
    let parsed = match value {
        Value::String(json) if kind != "string" => serde_json::from_str(json).ok(),
        _ => None,
    };
    let candidate = parsed.as_ref().unwrap_or(value);
    let fits = match (kind, candidate) {
        ("integer", Value::Number(number)) if number.is_f64() => {
            let number = number.as_f64().unwrap_or(f64::NAN);
            let is_whole = number.fract() == 0.0 && number.abs() < 9e15;
            if is_whole {
                *value = Value::from(number as i64);
            }
            return is_whole;
        }
        ("integer" | "number", Value::Number(_))
        | ("string", Value::String(_))
        | ("boolean", Value::Bool(_))
        | ("array", Value::Array(_))
        | ("object", Value::Object(_)) => true,
        _ => false,
    };
    if let (true, Some(parsed)) = (fits, parsed) {
        *value = parsed;
    }
    fits
}

fn within(
    schema: &Object,
    keywords: [&str; 2],
    number: f64,
    path: &str,
    verb: &str,
    unit: &str,
) -> Result<(), String> {
    let (side, bound) = match keywords.map(|keyword| schema.get(keyword).and_then(Value::as_f64)) {
        [Some(least), _] if number < least => ("least", least),
        [_, Some(most)] if number > most => ("most", most),
        _ => return Ok(()),
    };
    Err(format!(
        "Argument `{path}` must {verb} at {side} {bound}{unit}, not {number}."
    ))
}

fn pattern(schema: &Object, string: &str, path: &str) -> Result<(), String> {
    match schema.get("pattern").and_then(Value::as_str) {
        Some(pattern) if !regex::Regex::new(pattern).is_ok_and(|regex| regex.is_match(string)) => {
            Err(format!(
                "Argument `{path}` must match the pattern {pattern}"
            ))
        }
        _ => Ok(()),
    }
}

fn expectation(schema: &Object) -> String {
    if let Some(Value::Array(allowed)) = schema.get("enum") {
        let name = |value: &Value| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned)
        };
        return format!(
            "one of {}",
            allowed.iter().map(name).collect::<Vec<_>>().join(", ")
        );
    }
    match kind(schema) {
        Some("boolean") => "a boolean (true or false)".into(),
        Some(kind @ ("integer" | "array" | "object")) => format!("an {kind}"),
        Some(kind) => format!("a {kind}"),
        None => "a value".into(),
    }
}

fn shown(value: &Value) -> String {
    match value {
        Value::Array(_) => "an array".into(),
        Value::Object(_) => "an object".into(),
        _ => text::line(&value.to_string(), 60),
    }
}
