//! From `@param` tags to a JSON Schema.

use serde_json::{Value, json};

/// Adds one tag, such as `{string} [args.css=main] Where to look.`, to a tool's schema.
pub fn add_parameter(root: &mut Value, tag: &str) -> Result<(), String> {
    let (ty, rest) = enclosed(tag, '{', '}').ok_or("give a type in braces, such as {string}.")?;
    let rest = rest.trim_start();
    let bracketed = enclosed(rest, '[', ']');
    let (name, description) = bracketed.or(rest.split_once(' ')).unwrap_or((rest, ""));
    let (name, default) = name.split_once('=').unwrap_or((name, ""));
    let optional = bracketed.is_some() || ty.ends_with('=');
    let mut schema = of_type(ty.trim_end_matches('='))?;

    let path: Vec<_> = name.trim().split('.').skip(1).collect();
    let Some((field, parents)) = path.split_last() else {
        if schema["type"] == "object" {
            return Ok(());
        }
        return Err(format!(
            "a tool takes one object. Write `@param {{object}} args`, and call this args.{name}."
        ));
    };
    let mut description = description.trim().trim_start_matches("- ").to_owned();
    if !default.is_empty() {
        description = format!("{description} Default: {}.", default.trim());
    }
    if !description.is_empty() {
        schema["description"] = description.trim().into();
    }

    let mut parent = root;
    for step in parents {
        let list = step.strip_suffix("[]");
        let name = list.unwrap_or(step);
        parent = parent
            .get_mut("properties")
            .and_then(|properties| properties.get_mut(name))
            .and_then(|found| match list {
                Some(_) => found.get_mut("items"),
                None => Some(found),
            })
            .filter(|found| found["type"] == "object")
            .ok_or_else(|| format!("describe {name} first, as {{object}} or {{object[]}}."))?;
    }
    parent["properties"][field] = schema;
    if !optional {
        let mut required = parent["required"].as_array().cloned().unwrap_or_default();
        required.push((*field).into());
        parent["required"] = required.into();
    }
    Ok(())
}

fn of_type(ty: &str) -> Result<Value, String> {
    let ty = ty.trim();
    if let Some(words) = ty.split('|').map(quoted).collect::<Option<Vec<_>>>() {
        return Ok(json!({ "type": "string", "enum": words }));
    }
    if let Some((inner, "")) = enclosed(ty, '(', ')') {
        return of_type(inner);
    }
    let generic = ty.strip_prefix("Array<").and_then(|t| t.strip_suffix('>'));
    // In `'a' | 'b'[]` the brackets belong to the last choice alone.
    let suffixed = ty.strip_suffix("[]");
    if let Some(item) = generic.or(suffixed.filter(|t| t.starts_with('(') || !t.contains('|'))) {
        return Ok(json!({ "type": "array", "items": of_type(item)? }));
    }
    match ty {
        "string" | "number" | "boolean" => Ok(json!({ "type": ty })),
        "Integer" => Ok(json!({ "type": "integer" })),
        "object" | "Object" => Ok(json!({ "type": "object" })),
        "unknown" | "any" | "*" => Ok(json!({})),
        _ => Err(format!(
            "{ty} has no schema. Use string, number, Integer, boolean, unknown, a choice such as \
             'a' | 'b', a list such as string[], or object with one @param for each field."
        )),
    }
}

fn quoted(text: &str) -> Option<&str> {
    ['\'', '"']
        .into_iter()
        .find_map(|quote| text.trim().strip_prefix(quote)?.strip_suffix(quote))
}

/// What a text has inside the brackets that it starts with, and what it has after them.
fn enclosed(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    let rest = text.strip_prefix(open)?;
    let mut depth = 1;
    let end = rest.find(|c| {
        depth += i32::from(c == open) - i32::from(c == close);
        depth == 0
    })?;
    Some((&rest[..end], &rest[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn schema(tags: &[&str]) -> Result<Value, String> {
        let mut root = json!({ "type": "object", "properties": {} });
        tags.iter().try_for_each(|t| add_parameter(&mut root, t))?;
        Ok(root["properties"].take())
    }

    #[test]
    fn choices_lists_defaults_and_nested_objects_are_read() {
        let found = schema(&[
            "{Integer} [args.limit=5] How many.",
            "{('a' | \"b\")[]} [args.kinds=['a']]",
            "{Array<object>} args.rows",
            "{boolean} args.rows[].done",
        ]);
        let row = json!({
            "type": "object", "properties": { "done": { "type": "boolean" } }, "required": ["done"],
        });
        let expected = json!({
            "limit": { "type": "integer", "description": "How many. Default: 5." },
            "kinds": {
                "type": "array",
                "items": { "type": "string", "enum": ["a", "b"] },
                "description": "Default: ['a'].",
            },
            "rows": { "type": "array", "items": row },
        });
        assert_eq!(found.unwrap(), expected);
    }

    #[test]
    fn what_a_schema_cannot_say_is_an_error() {
        for (tag, fix) in [
            ("{Date} args.day", "Date has no schema"),
            ("{'a' | 'b'[]} args.kind", "has no schema"),
            ("{string} css", "args.css"),
            ("args.css", "type in braces"),
            ("{string} args.a.b", "describe a first"),
        ] {
            assert!(schema(&[tag]).unwrap_err().contains(fix), "{tag}");
        }
    }
}
