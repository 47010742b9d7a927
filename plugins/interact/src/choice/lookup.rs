//! Finding the lists, options and labels that a widget shows.

use tabwarden_sdk::Result;
use tabwarden_sdk::page_read::{self, Candidate, Fit, Locator, RoleQuery};
use tabwarden_sdk::types::{Element, ErrorKind};

const MAX_FOUND: u32 = 60;

pub fn role(role: &str, name: Option<&str>) -> Locator {
    Locator::Role(RoleQuery {
        role: role.into(),
        name: name.map(String::from),
    })
}

pub fn shown(kind: &str, within: Option<&Element>) -> Result<Vec<Element>> {
    visible(&role(kind, None), within)
}

pub fn with_text(text: &str) -> Result<Vec<Element>> {
    visible(&Locator::Text(text.into()), None)
}

pub fn newly_with_text(text: &str, before: &[Element]) -> Result<Vec<Element>> {
    let mut found = with_text(text)?;
    found.retain(|each| before.iter().all(|old| old.ref_ != each.ref_));
    Ok(found)
}

/// The options of a list, visible or not, whose names hold `name`.
pub fn options(name: Option<&str>, list: Option<&Element>) -> Result<Vec<Element>> {
    let found = or_empty(candidates(&role("option", name), list))?;
    Ok(found.into_iter().map(|found| found.element).collect())
}

fn candidates(locator: &Locator, within: Option<&Element>) -> Result<Vec<Candidate>> {
    Ok(page_read::find(locator, within.map(|it| &*it.ref_), MAX_FOUND)?.candidates)
}

/// The visible matches, best first, less those of which only a part of the text fits.
pub fn visible(locator: &Locator, within: Option<&Element>) -> Result<Vec<Element>> {
    let mut found = candidates(locator, within)?;
    found.sort_by_key(|found| found.fit as u8);
    let whole = found.into_iter().filter(|found| found.fit != Fit::Part);
    let elements = whole.map(|found| found.element);
    Ok(elements.filter(|element| element.visible).collect())
}

/// A list that has just been redrawn holds nothing yet.
pub fn or_empty<T>(found: Result<Vec<T>>) -> Result<Vec<T>> {
    match found {
        Err(error) if error.kind == ErrorKind::Stale => Ok(Vec::new()),
        other => other,
    }
}
