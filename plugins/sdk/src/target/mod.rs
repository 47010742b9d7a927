//! Finding the one element that a call means, and acting on it once it is ready.
//!
//! These functions use `page-read`.

mod advice;
mod arguments;
mod choose;
mod confirm;
mod nameless;
mod nearest;
mod query;
mod selector;
mod within;

pub use arguments::Target;
pub use choose::describe;
pub use confirm::{confirm_hidden, confirm_visible};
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
    action: impl FnMut(&Element) -> Result<T>,
) -> Result<(Element, T)> {
    act_with_advice(query, deadline, None, action)
}

/// Like [`act`], for an action with its own reason to wait, such as a missing option. A timeout
/// ends with `advice`, unless the element is hidden, disabled or behind a modal dialog.
pub fn act_with_advice<T>(
    query: &Query,
    deadline: Deadline,
    advice: Option<&str>,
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
        ErrorKind::NotReady => {
            timeout_error(query, found.as_ref(), &error.message, advice, deadline)
        }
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
    timeout_error(query, found, reason, None, deadline)
}

fn timeout_error(
    query: &Query,
    found: Option<&Element>,
    reason: &str,
    advice: Option<&str>,
    deadline: Deadline,
) -> Error {
    let reason = reason.trim_end_matches('.');
    let (subject, advice) = match found {
        Some(element) => (
            describe(element),
            advice::for_element(element, advice).to_owned(),
        ),
        None => (query.to_string(), nearest::suggest(query)),
    };
    let waited = deadline.timeout();
    Error::new(
        ErrorKind::Timeout,
        format!("Timed out after {waited} ms waiting for {subject}: {reason}. {advice}"),
    )
}
