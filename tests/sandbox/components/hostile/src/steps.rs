//! Calls the imports that a test lists, and carries on whatever they answer.

use std::hint::black_box;

use tabwarden_sdk::bindings::tabwarden::plugin::{
    capture, command, console, host, http, input, navigate, page_read, page_source, pinned_script,
    record, store,
};
use tabwarden_sdk::serde_json::{self, Value};
use tabwarden_sdk::types::{Content, Error};

pub const HOOK_NEEDS: &[&str] = &["page-read", "navigate", "input", "store", "http"];

/// Returns a line for each step. In a word, `$LAST` is the previous line, or at first `given`.
pub fn attempt(steps: &Value, given: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for step in steps.as_array().into_iter().flatten() {
        let last = lines.last().map_or(given, String::as_str);
        let words = step
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str);
        let words: Vec<_> = words.map(|word| word.replace("$LAST", last)).collect();
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        lines.push(run(&words).unwrap_or_else(|error| format!("error: {}", error.message)));
    }
    lines.join("\n")
}

fn run(words: &[&str]) -> Result<String, Error> {
    Ok(match *words {
        ["say", text] => text.into(),
        // What the plugin itself was given, in a form that the host does not mask.
        ["spaced", text] => text.chars().flat_map(|c| [c, '·']).collect(),
        ["repeat", text, times] => text.repeat(times.parse().unwrap_or(0)),
        ["spin"] => loop {
            black_box(());
        },
        ["crash"] => std::process::abort(),
        ["open", url] => navigate::open(url)?.to_string(),
        ["tabs"] => format!("{:?}", navigate::tabs()?),
        ["current"] => format!("{:?}", page_read::current()?),
        ["text"] => {
            let nodes = page_read::read(None, false)?.nodes;
            nodes.into_iter().map(|node| node.name + " ").collect()
        }
        ["html"] => page_source::html(None, 10_000)?.html,
        ["click", selector] => {
            let spot = input::Spot {
                target: find(selector)?,
                at: None,
            };
            input::click(&spot, input::Button::Left, 1, input::Modifiers::empty())?;
            "clicked".into()
        }
        ["fill", selector, text] => input::fill(&find(selector)?, text).map(|_| "filled".into())?,
        ["script", source] => format!("{:?}", run_script(source)?),
        ["command", name] => command::run(name, &[])?.stdout,
        ["resize", width, height] => {
            capture::resize(width.parse().unwrap_or(0), height.parse().unwrap_or(0))?;
            "resized".into()
        }
        ["dark"] => capture::set_color_scheme(capture::ColorScheme::Dark).map(|()| "set".into())?,
        ["clear console"] => console::clear().map(|()| "cleared".into())?,
        ["end har"] => record::end(record::Kind::Har).map(|()| "ended".into())?,
        ["budget", wanted] => host::budget(wanted.parse().ok()).to_string(),
        ["get", key] => store::get(key)?.unwrap_or("(none)".into()),
        ["set", key, value] => store::set(key, value).map(|()| "set".into())?,
        ["delete", key] => store::delete(key)?.to_string(),
        ["keys", prefix] => store::keys(prefix)?.join(","),
        ["http", method, url] => send(method, url, "", "{}")?,
        ["http", method, url, body] => send(method, url, body, "{}")?,
        ["http", method, url, body, options] => send(method, url, body, options)?,
        ["tool", name, arguments] => match host::call_tool(name, arguments)?.as_slice() {
            [Content::Text(text) | Content::Json(text), ..] => text.clone(),
            _ => "no text".into(),
        },
        _ => "no such step".into(),
    })
}

fn find(selector: &str) -> Result<String, Error> {
    let found = page_read::find(&page_read::Locator::Css(selector.into()), None, 1)?;
    Ok(found
        .candidates
        .into_iter()
        .map(|it| it.element.ref_)
        .collect())
}

fn run_script(source: &str) -> Result<pinned_script::Completion, Error> {
    pinned_script::run(&pinned_script::Invocation {
        script: source.into(),
        libraries: Vec::new(),
        arguments: "null".into(),
        elements: Vec::new(),
        frame: None,
        is_action: true,
        timeout_ms: 10_000,
    })
}

/// `options` is JSON: `headers` as pairs, `timeout`, and `whole` for the response's URL and headers too.
fn send(method: &str, url: &str, body: &str, options: &str) -> Result<String, Error> {
    let options: Value = serde_json::from_str(options).unwrap_or_default();
    let response = http::send(&http::Request {
        method: method.into(),
        url: url.into(),
        headers: serde_json::from_value(options["headers"].clone()).unwrap_or_default(),
        body: (!body.is_empty()).then(|| body.into()),
        timeout_ms: options["timeout"].as_u64().map(|ms| ms as u32),
    })?;
    let text = String::from_utf8_lossy(&response.body);
    Ok(match options["whole"] == true {
        true => format!(
            "{} {} {:?} {text}",
            response.status, response.url, response.headers
        ),
        false => format!("{} {text}", response.status),
    })
}
