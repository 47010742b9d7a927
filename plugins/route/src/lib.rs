//! The tool that mocks, delays and fails requests.

mod format;
mod response;

use tabwarden_sdk::route::{self, Answer, Entry, Rule};
use tabwarden_sdk::serde_json::{Map, Value};
use tabwarden_sdk::text::count;
use tabwarden_sdk::{Error, Result, args, budget, tool};

#[args]
#[derive(Clone, Copy, PartialEq)]
enum Action {
    Add,
    List,
    Remove,
}

#[args(omit_empty)]
struct Arguments {
    action: Action,
    /// URL glob, such as **/api/users; remove defaults to all
    pattern: Option<String>,
    method: Option<String>,
    status: Option<u32>,
    body: Option<String>,
    content_type: Option<String>,
    headers: Option<Map<String, Value>>,
    /// In ms
    delay: Option<u32>,
    abort: Option<bool>,
}

/// Mock, delay or fail requests from now on. The newest route wins.
#[tool(needs = [Route], may_use = [PageEval], positional = ["action", "pattern"])]
fn browser_route(args: Arguments) -> Result<String> {
    let method = args
        .method
        .as_deref()
        .map(str::trim)
        .filter(|it| !["*", "ANY", "ALL"].contains(&&*it.to_ascii_uppercase()));
    let pattern = args.pattern.as_deref().map(str::trim);
    match args.action {
        Action::Add => add(&args, pattern, method),
        Action::List => Ok(format::list(&route::list_routes()?, budget::page_size())),
        Action::Remove => remove(pattern, method),
    }
}

fn add(args: &Arguments, pattern: Option<&str>, method: Option<&str>) -> Result<String> {
    let invalid = |message: &str| Err(Error::invalid(format!("{message} No route was added.")));
    let Some(pattern) = pattern else {
        return invalid("add needs `pattern`, such as **/api/users.");
    };
    if pattern.contains("/:") || pattern.contains("/.*") {
        return invalid("The pattern is a glob: write * for one segment, and ** for several.");
    }
    if args
        .content_type
        .as_ref()
        .is_some_and(|it| !it.contains('/'))
    {
        return invalid("`contentType` is a media type, such as application/json.");
    }
    let is_mock = args.status.is_some()
        || args.body.is_some()
        || args.content_type.is_some()
        || args.headers.as_ref().is_some_and(|it| !it.is_empty());
    let answer = match (is_mock, args.abort == Some(true)) {
        (true, true) => {
            return invalid(
                "An aborted request has no answer. Give `abort` or `status` and `body`.",
            );
        }
        (true, false) => Answer::Mock(response::of(args, pattern)?),
        (false, true) => Answer::Abort,
        (false, false) if args.delay.is_some() => Answer::Forward,
        (false, false) => return invalid("add needs `status`, `body`, `delay` or `abort`."),
    };
    let added = route::add(&Rule {
        pattern: pattern.into(),
        method: method.map(String::from),
        answer,
        delay_ms: args.delay.unwrap_or_default(),
    })?;
    let mut text = format!("Added {}", format::rule(&added.rule));
    if route::list_routes()?.len() == 1 {
        text += "\nThe cache and service workers are bypassed.";
    }
    Ok(text)
}

fn remove(pattern: Option<&str>, method: Option<&str>) -> Result<String> {
    let is_meant = |entry: &Entry| {
        let has_method = |method: &str| entry.rule.method == Some(method.to_ascii_uppercase());
        pattern.is_none_or(|pattern| entry.rule.pattern == pattern) && method.is_none_or(has_method)
    };
    let (meant, left): (Vec<_>, Vec<_>) = route::list_routes()?.into_iter().partition(is_meant);
    if meant.is_empty() {
        let list = format::list(&left, budget::page_size() / 2);
        return match pattern.or(method) {
            None => Ok(list),
            Some(_) => Err(Error::invalid(format!(
                "No route was added just so, and none was removed.\n{list}"
            ))),
        };
    }
    route::remove(&Vec::from_iter(meant.iter().map(|entry| entry.id)))?;
    Ok(format!(
        "Removed {}; {} left.",
        count(meant.len(), "route"),
        left.len()
    ))
}

tabwarden_sdk::export!(browser_route);
