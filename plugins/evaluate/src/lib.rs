//! The tool that runs script in the page.

mod form;

use tabwarden_sdk::page_eval::{self, Completion, Exception};
use tabwarden_sdk::serde_json::{self, Value};
use tabwarden_sdk::target::bare_ref;
use tabwarden_sdk::text::{self, clip};
use tabwarden_sdk::types::Content;
use tabwarden_sdk::wait::DEFAULT_TIMEOUT;
use tabwarden_sdk::{Error, Reply, Result, args, budget, files, json, tool};

/// The most that is shown of a result that is saved.
const MAX_PREVIEW_CHARS: usize = 2_000;

/// Room for the fields around the start, the real path among them.
const OVERHEAD_CHARS: usize = 500;

#[args(omit_empty)]
struct Evaluate {
    /// An expression, statements, a body with return, or a function
    script: String,
    /// The function's arguments, also in scope as args
    args: Option<Vec<Value>>,
    /// Passed first, or as element
    #[serde(rename = "ref")]
    reference: Option<String>,
    /// ms, default 10000
    timeout: Option<u32>,
}

/// Run JavaScript in the page and return its value as JSON. Red zone: needs force: true.
/// browser_snapshot and extract read the page without it.
#[tool(needs = [PageEval], may_use = [Files])]
fn evaluate_script(args: Evaluate) -> Result<Reply> {
    let script = args.script;
    if script.trim().is_empty() {
        return Err(Error::invalid(
            "`script` is empty. Give an expression such as document.title.",
        ));
    }
    let target = args.reference.as_deref().map(bare_ref);
    let values = args.args.unwrap_or_default();
    let source = form::source(&script, &values, target.is_some(), |source| {
        Ok(match target {
            Some(target) => page_eval::syntax_error_on(target, source)?,
            None => page_eval::syntax_error(source)?,
        })
    })?
    .map_err(|error| {
        Error::invalid(explain(
            "The script does not parse, so nothing ran",
            &script,
            &error,
        ))
    })?;
    let timeout = args.timeout.unwrap_or(DEFAULT_TIMEOUT);
    let completion = match target {
        Some(target) => page_eval::run_on(target, &source, timeout)?,
        None => page_eval::run(&source, timeout)?,
    };
    match completion {
        Completion::Value(value) => Ok(reply(&value)),
        Completion::Thrown(error) => {
            Err(Error::failed(explain("The script threw", &script, &error)))
        }
    }
}

fn explain(what: &str, script: &str, error: &Exception) -> String {
    let message = text::plain(&clip(
        &error.message,
        (budget::available(None) / 8).min(1_000),
    ));
    // The wrapping ends on a line of its own, where an unclosed bracket is noticed.
    let number = (error.line as usize).min(script.lines().count());
    match number.checked_sub(1).and_then(|at| script.lines().nth(at)) {
        Some(line) => format!(
            "{what}: {message} (line {number})\n  {}",
            text::plain(&clip(line.trim(), 160))
        ),
        None => format!("{what}: {message}"),
    }
}

fn reply(value: &str) -> Reply {
    let room = budget::available(None);
    // No character takes more than three bytes, so a longer value need not be measured.
    if value.len() <= 3 * room {
        let whole = text::inert_json(&[r#"{"result":"#, value, r#","zone":"red"}"#].concat());
        if text::length(&whole) <= room {
            return Content::Json(whole).into();
        }
    }
    let mut reply = json!({ "result": start(value, room.saturating_sub(OVERHEAD_CHARS).min(MAX_PREVIEW_CHARS)), "zone": "red", "truncated": true });
    match files::write("result.json", value.as_bytes()) {
        Ok(path) => reply["path"] = path.into(),
        Err(error) => {
            reply["message"] = format!(
                "The script ran, but its result could not be saved. {}",
                clip(&error.message, 300)
            )
            .into()
        }
    }
    reply.into()
}

/// The start of a string, or of any other value's JSON.
fn start(value: &str, room: usize) -> String {
    let head = text::prefix(value, room, text::escaped_cost);
    // The cut may fall inside an escape, the longest of which is a surrogate pair.
    let as_string = |cut: usize| {
        serde_json::from_str::<String>(&[head.get(..head.len().checked_sub(cut)?)?, "\""].concat())
            .ok()
    };
    let string = if head.starts_with('"') {
        (0..12).find_map(as_string)
    } else {
        None
    };
    string.unwrap_or_else(|| head.to_owned())
}

tabwarden_sdk::export!(evaluate_script);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_start_of_a_string_is_never_half_an_escape() {
        assert_eq!(start(r#""ab\u0001cd""#, 8), "ab");
        assert_eq!(start("[1,2,3]", 4), "[1,2");
    }
}
