//! Finding the one element that a call means, and acting on it once it is ready.
//!
//! These functions use `page-read`.

mod arguments;
mod choose;
mod nearest;
mod query;
mod selector;
mod within;

pub use arguments::Target;
pub use choose::describe;
pub use query::{Query, scopes};
pub use selector::bare_ref;

use crate::types::{Element, ErrorKind};
use crate::wait::{Deadline, retry};
use crate::{Error, Result};

/// Finds the element and calls `action` with it, again and again while either is not ready.
///
/// When the time is up, the error says what was waited for and what to try.
pub fn act<T>(
    query: &Query,
    deadline: Deadline,
    mut action: impl FnMut(&Element) -> Result<T>,
) -> Result<(Element, T)> {
    let mut found = None;
    let outcome = retry(deadline, || {
        found = None;
        let element = found.insert(query.resolve()?);
        match action(element) {
            Ok(value) => Ok((element.clone(), value)),
            // What a locator found can be found anew. What a ref named cannot.
            Err(error) if error.kind == ErrorKind::Stale && !query.is_ref() => {
                Err(Error::not_ready("the page keeps replacing it"))
            }
            Err(error) => Err(error),
        }
    });
    outcome.map_err(|error| match error.kind {
        ErrorKind::NotReady => timed_out(query, found.as_ref(), &error.message, deadline),
        _ => error,
    })
}

/// Like [`act`], for input that goes to the focus or the page when there is no target. `action` gets the ref.
pub fn act_or_focus<T>(
    query: Option<&Query>,
    deadline: Deadline,
    mut action: impl FnMut(Option<&str>) -> Result<T>,
) -> Result<(Option<Element>, T)> {
    match query {
        Some(query) => act(query, deadline, |element| action(Some(&element.ref_)))
            .map(|(element, value)| (Some(element), value)),
        None => Ok((None, retry(deadline, || action(None))?)),
    }
}

/// Waits until the element is there and visible.
pub fn visible(query: &Query, deadline: Deadline) -> Result<Element> {
    let check = |element: &Element| {
        if element.visible {
            Ok(())
        } else {
            Err(Error::not_ready("it is not visible"))
        }
    };
    Ok(act(query, deadline, check)?.0)
}

/// The error for a wait that ended, with the element if it was `found` and the `reason` it was not ready.
pub fn timed_out(
    query: &Query,
    found: Option<&Element>,
    reason: &str,
    deadline: Deadline,
) -> Error {
    let reason = reason.trim_end_matches('.');
    let (subject, advice) = match found {
        Some(element) => (describe(element), advice(reason).to_owned()),
        None => (query.to_string(), nearest::suggest(query)),
    };
    let waited = deadline.timeout();
    Error::new(
        ErrorKind::Timeout,
        format!("Timed out after {waited} ms waiting for {subject}: {reason}. {advice}"),
    )
}

fn advice(reason: &str) -> &'static str {
    let says = |words: &[&str]| words.iter().any(|word| reason.contains(word));
    if says(&["cover"]) {
        "Close or move what covers it, then try again."
    } else if says(&["modal"]) {
        "Answer or close the dialog first."
    } else if says(&["option"]) {
        "Give the label or the value of an option that can be chosen."
    } else if says(&["disabled", "read-only"]) {
        "Do what enables it first, such as filling the required fields."
    } else if says(&["visible", "hidden"]) {
        "Open the menu, tab or section that holds it first."
    } else {
        "Look at the page with browser_snapshot, or try a longer timeout."
    }
}
