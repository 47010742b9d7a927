//! Reading a login's file, with errors that say what is wrong and quote no value.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::error::Category;
use serde_json::value::RawValue;
use tabwarden_text as text;

use super::LoginError;

/// Format 2 added session storage, IndexedDB and partitioned cookies. A reader of format 1 would
/// drop the first two in silence, and send such a cookie outside its partition.
pub(super) const VERSION: u64 = 2;

const SHAPE: &str = r#"an object with "cookies" and "origins""#;

/// Reads a saved login, or Playwright's own file, which has no version.
pub fn parse_login<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, LoginError> {
    let damaged = |problem: String| Err(LoginError::Damaged(problem));
    let text::Decoded { text, malformed } = text::decode(bytes);
    if malformed {
        let line = 1 + text
            .split('\u{fffd}')
            .next()
            .unwrap_or_default()
            .matches('\n')
            .count();
        return damaged(format!("line {line} is not in UTF-8 or UTF-16"));
    }
    if text.trim().is_empty() {
        return damaged("the file is empty".into());
    }
    let fields: BTreeMap<String, &RawValue> = match serde_json::from_str(&text) {
        Ok(fields) => fields,
        Err(error) if error.is_data() => return damaged(format!("it is JSON, but not {SHAPE}")),
        Err(error) => return damaged(describe("", &error)),
    };
    let version = (fields.get("version")).and_then(|version| version.get().parse().ok());
    if let Some(newer) = version.filter(|version| *version > VERSION) {
        return Err(LoginError::Newer(newer));
    }
    // Playwright takes `{}` for a login with nothing in it.
    let is_login = |name: &String| name == "cookies" || name == "origins";
    if !fields.is_empty() && !fields.keys().any(is_login) {
        return damaged(r#"it has neither "cookies" nor "origins""#.into());
    }
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&text))
        .map_err(|error| LoginError::Damaged(describe(&error.path().to_string(), error.inner())))
}

/// serde reports a cause only as text. What comes before "expected" there may quote a cookie.
fn describe(path: &str, error: &serde_json::Error) -> String {
    let (message, line) = (error.to_string(), error.line());
    let cause = message
        .rsplit_once(" at line ")
        .map_or(&*message, |it| it.0);
    let wanted = cause.rsplit_once("expected ").map(|it| it.1);
    match (
        error.classify(),
        cause.strip_prefix("missing field "),
        wanted,
    ) {
        (Category::Eof, ..) => format!("it ends at line {line}, in the middle of its JSON"),
        (Category::Data, Some(field), _) => format!("{path} has no {field} (line {line})"),
        (Category::Data, None, Some(wanted)) => {
            let wanted = match wanted {
                "a sequence" => "a list",
                "f64" => "a number",
                "a boolean" => "true or false",
                _ if wanted.starts_with("struct ") => "an object",
                _ => wanted,
            };
            format!("{path} must be {wanted} (line {line})")
        }
        (Category::Data, ..) if cause.starts_with("duplicate field ") => {
            format!("it has a {cause} (line {line})")
        }
        (Category::Data, ..) => format!("{path} has a wrong value (line {line})"),
        _ => format!(
            "line {line}, column {}, is not JSON ({cause})",
            error.column()
        ),
    }
}
