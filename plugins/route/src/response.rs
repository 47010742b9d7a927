//! Makes a mock's response from the arguments, with a content type that fits.

use tabwarden_sdk::route::Response;
use tabwarden_sdk::serde::de::IgnoredAny;
use tabwarden_sdk::serde_json::{self, Value};
use tabwarden_sdk::text::{clip, quote};
use tabwarden_sdk::{Error, Result};

use crate::Arguments;

const BY_EXTENSION: [(&[&str], &str); 4] = [
    (
        &["js", "mjs", "cjs", "jsx", "ts", "tsx"],
        "text/javascript; charset=utf-8",
    ),
    (&["css"], "text/css; charset=utf-8"),
    (&["svg"], "image/svg+xml"),
    (&["json"], "application/json"),
];

pub fn of(args: &Arguments, pattern: &str) -> Result<Response> {
    let mut headers = Vec::new();
    for (name, value) in args.headers.iter().flatten() {
        let values = value
            .as_array()
            .map_or(std::slice::from_ref(value), Vec::as_slice);
        for value in values {
            headers.push((name.to_ascii_lowercase(), header_value(name, value)?));
        }
    }
    let body = args.body.clone().unwrap_or_default();
    if let Some(given) = &args.content_type {
        headers.retain(|(name, _)| name != "content-type");
        headers.push(("content-type".into(), given.clone()));
    } else if !headers.iter().any(|(name, _)| name == "content-type") {
        headers.extend(guess_type(pattern, &body).map(|it| ("content-type".into(), it.into())));
    }
    Ok(Response {
        // The host names the range.
        status: u16::try_from(args.status.unwrap_or(200)).unwrap_or(u16::MAX),
        headers,
        body,
    })
}

fn header_value(name: &str, value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        _ => Err(Error::invalid(format!(
            "The header {} needs a string as its value. No route was added.",
            quote(&clip(name, 60))
        ))),
    }
}

fn guess_type(pattern: &str, body: &str) -> Option<&'static str> {
    let path = pattern.split('?').next()?.trim_end_matches('*');
    let extension = path.rsplit_once('.').map(|(_, extension)| extension);
    let known = BY_EXTENSION
        .iter()
        .find(|(all, _)| extension.is_some_and(|it| all.contains(&it)));
    let start = body.trim_start();
    match known {
        _ if body.is_empty() => None,
        _ if serde_json::from_str::<IgnoredAny>(body).is_ok() => Some("application/json"),
        Some((_, known)) => Some(known),
        None if start.starts_with("<svg") => Some("image/svg+xml"),
        None if start.starts_with("<?xml") => Some("application/xml"),
        None if start.starts_with('<') || extension == Some("html") => {
            Some("text/html; charset=utf-8")
        }
        None => Some("text/plain; charset=utf-8"),
    }
}
