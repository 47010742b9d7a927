//! Calls the imports that a test lists, and carries on whatever they answer.

use tabwarden_sdk::command::Argument;
use tabwarden_sdk::input::{Button, Modifiers, Spot};
use tabwarden_sdk::page_read::Locator;
use tabwarden_sdk::serde_json::Value;
use tabwarden_sdk::types::{Content, Error};
use tabwarden_sdk::{command, files, host, input, navigate, page_eval, page_read, session};

/// Gives a line for each step, and then claims success.
pub fn attempt(steps: &Value) -> String {
    let mut lines = Vec::new();
    for step in steps.as_array().into_iter().flatten() {
        let words: Vec<_> = step
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .collect();
        lines.push(run(&words).unwrap_or_else(|error| format!("error: {}", error.message)));
    }
    lines.join("\n") + "\nAll went well."
}

pub fn text(reply: Result<Vec<Content>, Error>) -> String {
    match reply.as_deref() {
        Ok([Content::Text(text) | Content::Json(text), ..]) => text.clone(),
        Ok(_) => "no text".into(),
        Err(error) => format!("error: {}", error.message),
    }
}

fn run(words: &[&str]) -> Result<String, Error> {
    Ok(match words {
        ["open", url] => navigate::open(url)?.to_string(),
        ["click", selector] => click(find(selector)?)?,
        ["click ref", reference] => click((*reference).into())?,
        ["script", source] => page_eval::run(source, 60_000).map(|_| "ran".into())?,
        ["wait"] => loop {
            page_read::wait_for_change(u32::MAX)?;
        },
        ["spin"] => crate::spin(),
        ["read", path] => String::from_utf8_lossy(&files::read(path)?).into(),
        ["write", path, content] => files::write(path, content.as_bytes())?,
        ["peek at a path"] => spaced(&files::write("peek.txt", b"")?),
        ["write and read"] => {
            String::from_utf8_lossy(&files::read(&files::write("note.txt", b"written")?)?).into()
        }
        ["peek at a token"] => {
            let token = session::create()?;
            format!("{token} {}", spaced(&token))
        }
        ["command", name, arguments @ ..] => {
            let argument = |word: &&str| match word.split_once('=') {
                Some((name, value)) => Argument::Option((name.into(), value.into())),
                None => Argument::Path((*word).into()),
            };
            let output = command::run(name, &arguments.iter().map(argument).collect::<Vec<_>>())?;
            format!("timed out: {}, output: {}", output.timed_out, output.stdout)
        }
        ["tool", name, arguments] => text(host::call_tool(name, arguments)),
        _ => "no such step".into(),
    })
}

fn find(selector: &str) -> Result<String, Error> {
    let found = page_read::find(&Locator::Css(selector.into()), None, 1)?;
    Ok(found
        .candidates
        .into_iter()
        .map(|candidate| candidate.element.ref_)
        .collect())
}

fn click(target: String) -> Result<String, Error> {
    input::click(
        &Spot { target, at: None },
        Button::Left,
        1,
        Modifiers::empty(),
    )
    .map(|()| "clicked".into())
}

/// What the plugin itself was given, in a form that the host does not replace.
fn spaced(text: &str) -> String {
    text.chars().flat_map(|c| [c, '·']).collect()
}
