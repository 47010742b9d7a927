//! `browser_wait`, and `_wait` for plugins.

use tabwarden_sdk::page_read::Condition;
use tabwarden_sdk::state::{self, After, Snapshot};
use tabwarden_sdk::target::{self, Query, Target, describe};
use tabwarden_sdk::text::{clip, quote};
use tabwarden_sdk::types::{Element, ErrorKind};
use tabwarden_sdk::wait::Deadline;
use tabwarden_sdk::{Error, Reply, Result, args, json, page_read, tool};

use crate::find::element_json;

#[args]
#[derive(PartialEq)]
enum Visibility {
    Visible,
    Hidden,
}

#[args]
pub struct Wait {
    #[serde(flatten)]
    target: Target,
    /// A part of the URL, or a pattern with *
    url: Option<String>,
    state: Option<Visibility>,
    /// ms, default 10000
    timeout: Option<u32>,
}

/// Wait until a target (as in browser_interact) is visible or hidden, or until the URL matches. Actions wait by themselves.
#[tool(needs = [PageRead], positional = ["text"])]
pub fn browser_wait(args: Wait) -> Result<String> {
    let (done, _) = wait(args)?;
    Ok(state::report(&done, After::Action, Snapshot::Auto))
}

/// For plugins: waits as browser_wait does, and returns the element and the page as JSON.
#[tool(needs = [PageRead])]
pub fn _wait(args: Wait) -> Result<Reply> {
    let (_, element) = wait(args)?;
    let page = page_read::current()?;
    Ok(json!({
        "element": element.as_ref().map(element_json),
        "page": { "title": page.title, "url": page.url },
    })
    .into())
}

/// Returns what came true, and the element if that became visible.
fn wait(args: Wait) -> Result<(String, Option<Element>)> {
    let deadline = Deadline::after(
        args.timeout
            .filter(|&timeout| timeout > 0 || !args.target.is_padded()),
    );
    let present = args.state != Some(Visibility::Hidden);
    match (args.target.query()?, args.url.filter(|url| !url.is_empty())) {
        (Some(query), None) if present => {
            let element = until_visible(&query, deadline)?;
            Ok((format!("{} is visible.", describe(&element)), Some(element)))
        }
        (Some(query), None) => Ok((until_hidden(&query, deadline)?, None)),
        (None, Some(url)) => Ok((until_url(&url, present, deadline)?, None)),
        (Some(_), Some(_)) => Err(Error::invalid("Give a target or `url`, not both.")),
        (None, None) => Err(Error::invalid(
            "Say what to wait for: `url`, or a target such as `text`, `role` with `name`, `css` or `ref`.",
        )),
    }
}

fn until_visible(query: &Query, deadline: Deadline) -> Result<Element> {
    loop {
        let reason = match query.visible() {
            Ok(elements) => match elements.into_iter().next() {
                Some(element) => {
                    target::confirm_visible(query, &element);
                    return Ok(element);
                }
                None => "no visible element matches".to_owned(),
            },
            Err(error) if error.kind == ErrorKind::NotReady => error.message,
            Err(error) => return Err(error),
        };
        if !deadline.pause()? {
            return Err(target::timed_out(query, None, &reason, deadline));
        }
    }
}

fn until_hidden(query: &Query, deadline: Deadline) -> Result<String> {
    loop {
        let shown = match query.visible() {
            Err(error) if matches!(error.kind, ErrorKind::Stale | ErrorKind::NotReady) => {
                Vec::new()
            }
            shown => shown?,
        };
        let Some(element) = shown.first() else {
            target::confirm_hidden(query);
            return Ok(format!("{query} is hidden or gone."));
        };
        if !deadline.pause()? {
            return Err(timed_out(
                &format!("{} to be hidden: it is still visible", describe(element)),
                deadline,
            ));
        }
    }
}

fn until_url(pattern: &str, matching: bool, deadline: Deadline) -> Result<String> {
    let shown = quote(&clip(pattern, 200));
    loop {
        let url = page_read::current()?.url;
        if url_matches(&url, pattern) == matching {
            // The wait has succeeded, even if the page moves on before the host looks.
            _ = page_read::confirm(&match matching {
                true => Condition::UrlMatches(pattern.into()),
                false => Condition::UrlDiffers(pattern.into()),
            });
            return Ok(format!(
                "The URL {} {shown}.",
                if matching {
                    "matches"
                } else {
                    "does not match"
                }
            ));
        }
        if !deadline.pause()? {
            let goal = if matching { "match" } else { "stop matching" };
            return Err(timed_out(
                &format!(
                    "the URL to {goal} {shown}: it is {}",
                    quote(&clip(&url, 300))
                ),
                deadline,
            ));
        }
    }
}

fn timed_out(what: &str, deadline: Deadline) -> Error {
    let message = format!(
        "Timed out after {} ms waiting for {what}. Look at the page with browser_snapshot, or try a longer timeout.",
        deadline.timeout()
    );
    Error::new(ErrorKind::Timeout, message)
}

/// With no `*` the pattern may be any part of the URL. With one, it must also reach the URL's end.
fn url_matches(url: &str, pattern: &str) -> bool {
    let Some((start, end)) = pattern.rsplit_once('*') else {
        return url.contains(pattern);
    };
    let head = url.strip_suffix(end);
    head.and_then(|head| {
        start
            .split('*')
            .try_fold(head, |rest, part| Some(rest.split_once(part)?.1))
    })
    .is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_matches_by_a_part_or_by_a_pattern() {
        let url = "http://localhost:8000/orders/7/done";
        assert!(
            ["/orders/", "**/done", "*/orders/*/done", "/orders/*"]
                .iter()
                .all(|pattern| url_matches(url, pattern))
        );
        assert!(
            !["/cart", "**/orders", "*/done*/orders/*"]
                .iter()
                .any(|pattern| url_matches(url, pattern))
        );
    }
}
