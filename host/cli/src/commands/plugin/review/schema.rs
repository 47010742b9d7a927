//! A tool's schema as lines, with every word of it that the model reads.

use serde_json::{Map, Value};

use super::visible;

type Schema = Map<String, Value>;

/// The keywords that show in an argument's own line, or as the lines below it.
const STRUCTURE: [&str; 5] = ["type", "description", "properties", "required", "items"];

/// One line for each argument at any depth, by its path, such as `rows[].id`.
pub fn lines(schema: &Schema) -> Vec<String> {
    let mut lines = Vec::new();
    let own = description_and_rest(schema);
    if !own.is_empty() {
        lines.push(visible::line(&format!("Arguments: {own}")));
    }
    children(schema, "", 0, &mut lines);
    lines
}

fn children(schema: &Schema, path: &str, depth: usize, lines: &mut Vec<String>) {
    let required = schema.get("required").and_then(Value::as_array);
    let properties = schema.get("properties").and_then(Value::as_object);
    for (name, child) in properties.into_iter().flatten() {
        let is_required = required.is_some_and(|names| names.iter().any(|it| it == name));
        let dot = if depth == 0 { "" } else { "." };
        let path = format!("{path}{dot}{name}");
        argument(child, &path, !is_required, depth, lines);
    }
    if let Some(items) = schema.get("items") {
        argument(items, &format!("{path}[]"), false, depth, lines);
    }
}

fn argument(schema: &Value, path: &str, is_optional: bool, depth: usize, lines: &mut Vec<String>) {
    let Some(schema) = schema.as_object() else {
        return;
    };
    let kind = schema.get("type").and_then(Value::as_str).unwrap_or("any");
    let optional = if is_optional { ", optional" } else { "" };
    let text = format!("{path} ({kind}{optional}) {}", description_and_rest(schema));
    lines.push(format!("{}- {}", "  ".repeat(depth), visible::line(&text)));
    children(schema, path, depth + 1, lines);
}

/// It names no keyword, so that one which schemas gain later shows too.
fn description_and_rest(schema: &Schema) -> String {
    let description = schema.get("description").and_then(Value::as_str);
    let rest = (schema.iter())
        .filter(|(keyword, _)| !STRUCTURE.contains(&keyword.as_str()))
        .map(|(keyword, value)| format!("[{keyword}: {value}]"));
    let parts: Vec<_> = description
        .map(String::from)
        .into_iter()
        .chain(rest)
        .collect();
    parts.join(" ")
}
