//! Finding the element, which may be hidden.

use tabwarden_sdk::inspect::{self, Details};
use tabwarden_sdk::page_read::{self, Locator};
use tabwarden_sdk::target::{self, Target, describe};
use tabwarden_sdk::text::fold;
use tabwarden_sdk::types::{Element, ErrorKind};
use tabwarden_sdk::wait::Deadline;
use tabwarden_sdk::{Error, Result};

/// Nothing was done that the element could still follow from, so the wait is short.
const TIMEOUT_MS: u32 = 2000;
const MAX_CANDIDATES: u32 = 1000;
const MAX_LISTED: usize = 10;

pub fn examine(target: &Target) -> Result<Details> {
    let query = target.required("browser_inspect")?;
    if query
        .resolve()
        .is_err_and(|error| error.kind == ErrorKind::NotReady)
    {
        match &hidden_matches(&target.without_empty())?[..] {
            [] => {}
            [only] => return Ok(inspect::examine(&only.ref_)?),
            several => {
                let listed = several.iter().take(MAX_LISTED);
                let lines: String = listed.map(|it| format!("\n- {}", describe(it))).collect();
                return Err(Error::invalid(format!(
                    "{query} matches {} hidden elements. Use one's ref:{lines}",
                    several.len()
                )));
            }
        }
    }
    let deadline = Deadline::after(Some(TIMEOUT_MS));
    let examine = |element: &Element| Ok(inspect::examine(&element.ref_)?);
    Ok(target::act(&query, deadline, examine)?.1)
}

/// A search by role leaves hidden elements out, and other searches wait for one of several to show.
fn hidden_matches(target: &Target) -> Result<Vec<Element>> {
    let role = target.role.as_ref().map(|role| role.trim().to_lowercase());
    let locator = (role.as_deref().map(|role| Locator::Css(tags_of(role))))
        .or(target.css.clone().map(Locator::Css))
        .or(target.text.clone().map(Locator::Text))
        .or(target.label.clone().map(Locator::Label))
        .or(target.test_id.clone().map(Locator::TestId));
    let Some(locator) = locator.filter(|_| target.nth.is_none() || role.is_some()) else {
        return Ok(Vec::new());
    };
    let within = match target.within.as_deref().map(target::Query::selector) {
        Some(container) => match container?.resolve() {
            Ok(container) => Some(container.ref_),
            Err(_) => return Ok(Vec::new()),
        },
        None => None,
    };
    let matches = page_read::find(&locator, within.as_deref(), MAX_CANDIDATES)?;
    let is_exact = target.exact.unwrap_or(false);
    let candidates =
        (matches.candidates.into_iter()).filter(|it| !is_exact || it.fit == page_read::Fit::Exact);
    let mut found: Vec<_> = candidates.map(|it| it.element).collect();
    found.retain(|it| role.as_ref().is_none_or(|role| it.role == *role));
    if let Some(name) = &target.name {
        let words = |it: &Element| {
            fold(if it.name.is_empty() {
                &it.text
            } else {
                &it.name
            })
        };
        let has_whole = is_exact || found.iter().any(|it| words(it) == fold(name));
        found.retain(|it| match has_whole {
            true => words(it) == fold(name),
            false => words(it).contains(&fold(name)),
        });
    }
    Ok(match target.nth.map(|nth| nth as isize) {
        Some(nth) => {
            let at = if nth < 0 {
                found.len() as isize + nth
            } else {
                nth
            };
            Vec::from_iter(found.get(at as usize).cloned())
        }
        None => found,
    })
}

/// A selector for the elements that may have a role.
fn tags_of(role: &str) -> String {
    let tags = match role {
        "button" => "button, input, summary",
        "link" => "a, area",
        "heading" => "h1, h2, h3, h4, h5, h6",
        "img" | "image" => "img, svg",
        "list" => "ul, ol, menu",
        "listitem" => "li",
        "paragraph" => "p",
        "row" => "tr",
        "cell" | "columnheader" | "rowheader" => "td, th",
        _ => {
            "input, textarea, select, option, dialog, nav, main, aside, header, footer, section, \
             article, form, fieldset, details, table, progress, output, figure"
        }
    };
    let stated: String = role.chars().filter(char::is_ascii_alphabetic).collect();
    format!("{tags}, [role~=\"{stated}\"]")
}
