//! Turns a line's words into a tool's arguments, by its schema.
//!
//! Checking them is left to the host, so that a mistake reads the same here as over MCP.

use serde_json::{Map, Value};

use super::{Error, Line, words::Word};

/// `positional` lists the arguments that bare words fill.
pub fn bind(
    line: &Line,
    schema: &Map<String, Value>,
    positional: &[String],
) -> Result<Map<String, Value>, Error> {
    if let [
        Word {
            name: None,
            value,
            quoted: false,
        },
    ] = &line.words[..]
        && let Ok(Value::Object(arguments)) = serde_json::from_str(value)
    {
        return Ok(arguments);
    }
    let none = Map::new();
    let properties = schema
        .get("properties")
        .and_then(Value::as_object)
        .unwrap_or(&none);
    let named = |name: &str| {
        line.words
            .iter()
            .any(|word| word.name.as_deref() == Some(name))
    };
    let mut free = positional.iter().filter(|name| !named(name));
    let mut arguments = Map::new();
    for word in &line.words {
        let (name, value) = match word.name.as_deref() {
            None if word.value == "--force" && !word.quoted => ("force", "true".into()),
            None => {
                let name = free.next().ok_or_else(|| spare(line, word, properties))?;
                (name.as_str(), word.value.clone())
            }
            // Where the tool has no such argument, these are the prefixes of a selector.
            Some(prefix @ ("css" | "text")) if !properties.contains_key(prefix) => {
                match free.next() {
                    Some(name) => (name.as_str(), format!("{prefix}={}", word.value)),
                    None => (prefix, word.value.clone()),
                }
            }
            Some(name) => (name, word.value.clone()),
        };
        // The schema leaves `force` out where the policy never asks for it, but it is always taken.
        let value = match properties.get(name) {
            None if name == "force" => {
                typed(name, value, &serde_json::json!({ "type": "boolean" }))
            }
            property => typed(name, value, property.unwrap_or(&Value::Null)),
        }?;
        match (arguments.get_mut(name), value) {
            (None, value) => _ = arguments.insert(name.into(), value),
            (Some(Value::Array(items)), Value::Array(more)) => items.extend(more),
            (Some(_), _) => return Err(Error::Twice(name.into())),
        }
    }
    Ok(arguments)
}

/// A value that does not fit its type stays a string, for the host to report.
fn typed(name: &str, text: String, property: &Value) -> Result<Value, Error> {
    let json = |text: &str| {
        serde_json::from_str(text).map_err(|error| Error::Json {
            name: name.into(),
            reason: error.to_string(),
        })
    };
    Ok(match property["type"].as_str() {
        Some("boolean") => text.to_lowercase().parse().map_or(text.into(), Value::Bool),
        Some("integer" | "number") => text.parse().map_or(text.into(), Value::Number),
        Some("object") => json(&text)?,
        Some("array") if text.starts_with('[') => json(&text)?,
        Some("array") => vec![typed(name, text, &property["items"])?].into(),
        _ => text.into(),
    })
}

fn spare(line: &Line, word: &Word, properties: &Map<String, Value>) -> Error {
    let names: Vec<_> = properties.keys().map(String::as_str).collect();
    Error::Spare {
        tool: line.tool.clone(),
        word: word.value.clone(),
        names: names.join(", "),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn arguments(line: &str) -> Result<Value, Error> {
        let schema = json!({ "properties": {
            "source": { "type": "string" },
            "target": { "type": "string" },
            "exact": { "type": "boolean" },
            "nth": { "type": "integer" },
            "values": { "type": "array", "items": { "type": "string" } },
        }});
        let line = crate::flow::parse(line).unwrap().unwrap();
        bind(
            &line,
            schema.as_object().unwrap(),
            &["source".into(), "target".into()],
        )
        .map(Value::Object)
    }

    #[test]
    fn bare_words_fill_what_no_name_has_taken() {
        assert_eq!(
            arguments("t 007 source=true"),
            Ok(json!({ "source": "true", "target": "007" }))
        );
        assert!(matches!(arguments("t a b c"), Err(Error::Spare { word, .. }) if word == "c"));
    }

    #[test]
    fn the_schema_gives_the_types() {
        assert_eq!(
            arguments(r#"t exact=True nth=2 values=a values=["b"] --force"#),
            Ok(json!({ "exact": true, "nth": 2, "values": ["a", "b"], "force": true }))
        );
    }

    #[test]
    fn a_selector_keeps_its_prefix() {
        assert_eq!(
            arguments(r#"t css=.card text="To do""#),
            Ok(json!({ "source": "css=.card", "target": "text=To do" }))
        );
    }

    #[test]
    fn one_json_object_is_the_arguments() {
        assert_eq!(arguments(r#"t {"nth": 1}"#), Ok(json!({ "nth": 1 })));
    }

    #[test]
    fn a_repeated_argument_is_not_overwritten() {
        assert_eq!(arguments("t nth=1 nth=2"), Err(Error::Twice("nth".into())));
    }
}
