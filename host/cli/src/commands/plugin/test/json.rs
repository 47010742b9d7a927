//! JSON as a test writes it, and how a value differs from that.

use serde::Deserialize;
use serde_json::Value;

const MAX_SHOWN_CHARS: usize = 200;

/// A TOML value, or a string of JSON, which can also say `null`.
#[derive(Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Json(pub Value);

impl TryFrom<toml::Value> for Json {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        match value {
            toml::Value::String(text) => serde_json::from_str(&text).map(Self).map_err(|error| {
                format!("A string in `json` must be JSON ({error}). Or write a table, as in json = {{ id = 7 }}")
            }),
            value => Ok(Self(from_toml(value, &|text| text))),
        }
    }
}

/// Puts each string through `fill`. JSON has no dates, so one becomes its text.
pub fn from_toml(value: toml::Value, fill: &impl Fn(String) -> String) -> Value {
    match value {
        toml::Value::String(text) => fill(text).into(),
        toml::Value::Integer(number) => number.into(),
        toml::Value::Float(number) => number.into(),
        toml::Value::Boolean(flag) => flag.into(),
        toml::Value::Datetime(date) => date.to_string().into(),
        toml::Value::Array(items) => items.into_iter().map(|it| from_toml(it, fill)).collect(),
        toml::Value::Table(table) => {
            let entries = table.into_iter();
            entries
                .map(|(key, it)| (key, from_toml(it, fill)))
                .collect()
        }
    }
}

/// The first place at which `found` is not as `expected`. An object may have more keys.
pub fn difference(path: &str, expected: &Value, found: &Value) -> Option<String> {
    match (expected, found) {
        (Value::Object(expected), Value::Object(found)) => expected.iter().find_map(|(key, it)| {
            let path = format!("{path}.{key}");
            match found.get(key) {
                Some(found) => difference(&path, it, found),
                None => Some(format!("{path} is missing")),
            }
        }),
        (Value::Array(expected), Value::Array(found)) if expected.len() == found.len() => {
            let mut pairs = expected.iter().zip(found).enumerate();
            pairs.find_map(|(at, (it, found))| difference(&format!("{path}[{at}]"), it, found))
        }
        (Value::Array(expected), Value::Array(found)) => Some(format!(
            "{path} has a length of {}, not {}",
            found.len(),
            expected.len()
        )),
        // Languages differ on whether a whole number is written as 2 or 2.0.
        (Value::Number(a), Value::Number(b))
            if a.is_f64() != b.is_f64() && a.as_f64() == b.as_f64() =>
        {
            None
        }
        _ if expected == found => None,
        _ => {
            let expected = tabwarden_text::line(&expected.to_string(), MAX_SHOWN_CHARS);
            Some(format!("{path} is not {expected}"))
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_object_may_have_more_keys_and_all_else_is_exact() {
        let found = json!({ "rows": [{ "id": 2.0, "name": "a" }], "next": null });
        let differs = |expected| difference("json", &expected, &found);
        assert_eq!(
            differs(json!({ "rows": [{ "id": 2 }], "next": null })),
            None
        );
        for (expected, words) in [
            (json!({ "rows": [] }), "json.rows has a length of 1, not 0"),
            (
                json!({ "rows": [{ "id": "2" }] }),
                "json.rows[0].id is not \"2\"",
            ),
            (json!({ "last": null }), "json.last is missing"),
        ] {
            assert_eq!(differs(expected).as_deref(), Some(words));
        }
    }
}
