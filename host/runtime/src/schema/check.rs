//! Checks a call's arguments against its tool's schema, before anything runs.

use std::time::Duration;

use serde_json::{Number, Value};

use super::padding::is_empty;
use super::{DURATION, FORCE, LIKE_PARENT, Object, TOKEN, kind, properties, property, required};
use crate::text;

/// What Gemini CLI adds to every tool for its own scheduler.
const CLIENT_ARGUMENTS: [&str; 1] = ["wait_for_previous"];
/// What a capped duration leaves of the call's time, so that the tool can still say what it waited for.
const MAX_ANSWER_TIME: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(crate) struct Checked {
    /// Each value has its schema's type.
    pub arguments: Object,
    /// Lines for the result, about values that were changed.
    pub notices: Vec<String>,
}

/// The error is a message that names the fix. A duration over the call's `limit` is capped.
pub(crate) fn check(
    schema: &Object,
    mut arguments: Object,
    limit: Duration,
) -> Result<Checked, String> {
    let mut checker = Checker {
        limit,
        notices: Vec::new(),
    };
    checker.object(schema, &mut arguments, "", None)?;
    Ok(Checked {
        arguments,
        notices: checker.notices,
    })
}

struct Checker {
    limit: Duration,
    notices: Vec<String>,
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
        &mut self,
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

        object.retain(|name, value| {
            let name = name.as_str();
            let is_of_call = [Some(FORCE), Some(TOKEN), without].contains(&Some(name));
            let is_ignored = CLIENT_ARGUMENTS.contains(&name) || is_of_call && is_empty(value);
            !is_ignored || names().any(|known| known == name)
        });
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
        let mut unused = Vec::new();
        for (name, value) in object.iter_mut() {
            let Some(property) = property(schema, name) else {
                continue;
            };
            // An empty value that does not fit the schema can only stand for an unused argument.
            let may_be_unused =
                is_placeholder(value, property) && !required(schema).any(|wanted| wanted == name);
            let slot = Slot {
                name,
                parent: schema,
            };
            match self.value(property, value, &path_of(name), slot) {
                Err(_) if may_be_unused => unused.push(name.clone()),
                checked => checked?,
            }
        }
        object.retain(|name, _| !unused.contains(name));
        Ok(())
    }

    fn value(
        &mut self,
        schema: &Object,
        value: &mut Value,
        path: &str,
        slot: Slot,
    ) -> Result<(), String> {
        reshape(value, schema, slot.name);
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
                self.cap_duration(schema, number, slot);
                let number = number.as_f64().unwrap_or_default();
                within(schema, ["minimum", "maximum"], number, path, "be", "")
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

    fn cap_duration(&mut self, schema: &Object, millis: &mut Number, slot: Slot) {
        let marked = schema.get(DURATION).and_then(Value::as_bool);
        if !marked.unwrap_or(slot.name == "timeout") {
            return;
        }
        let (given, limit) = (millis.as_f64().unwrap_or_default(), self.limit.as_millis());
        let usable = self.limit - MAX_ANSWER_TIME.min(self.limit / 4);
        let (capped, reason) = match schema.get("maximum").and_then(Value::as_u64) {
            Some(most) if given > most as f64 && u128::from(most) <= limit => {
                (most, "which is the most that this tool takes".to_owned())
            }
            _ if given > limit as f64 => (
                u64::try_from(usable.as_millis()).unwrap_or(u64::MAX),
                format!(
                    "since a call may take at most {limit} ms (`seconds` under [limits] in the policy)"
                ),
            ),
            _ => return,
        };
        *millis = capped.into();
        let notice = format!("`{}` was capped at {capped} ms, {reason}.", slot.name);
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }
}

/// One word stands for a list of it, and a `body` that is given as JSON for that JSON's text.
fn reshape(value: &mut Value, schema: &Object, name: &str) {
    let item = schema
        .get("items")
        .and_then(Value::as_object)
        .and_then(kind);
    match (kind(schema), &*value) {
        (Some("array"), Value::String(word))
            if item == Some("string")
                && !word.is_empty()
                && !word.trim_start().starts_with('[') =>
        {
            *value = Value::Array(vec![value.take()]);
        }
        (Some("string"), Value::Array(_) | Value::Object(_)) if name == "body" => {
            *value = value.to_string().into();
        }
        _ => {}
    }
}

/// A `0` or a `false` in place of a text was meant as that text, and so is an error to report.
fn is_placeholder(value: &Value, schema: &Object) -> bool {
    let is_mistyped = kind(schema) == Some("string") && (value.is_number() || value.is_boolean());
    is_empty(value) && !is_mistyped
}

fn unknown(path: &str, name: &str, known: Vec<&str>) -> String {
    if name == FORCE || name == TOKEN {
        return format!(
            "Unknown argument `{path}`. `{name}` belongs to the whole call: put it at the top level."
        );
    }
    // `force` is never suggested: a model would take the hint, and send it with no need.
    let token = (path == name).then_some(TOKEN);
    let hint = text::closest(name, known.iter().copied().chain(token))
        .map(|near| format!(" Did you mean `{near}`?"))
        .unwrap_or_default();
    match known[..] {
        [] if hint.is_empty() => {
            format!("Unknown argument `{path}`. Leave it out: there are no arguments.")
        }
        [] => format!("Unknown argument `{path}`.{hint}"),
        _ => format!(
            "Unknown argument `{path}`.{hint} The arguments are: {}.",
            known.join(", ")
        ),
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
