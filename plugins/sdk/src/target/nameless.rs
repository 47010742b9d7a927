//! Results call an element that has no name by its text, so `role` with that text must find it.

use crate::page_read::{self, Fit, Locator, Matches};
use crate::text::fold;
use crate::{Result, json};

/// Results show no more of a text.
const MAX_NAME_CHARS: usize = 80;

/// The elements of this role that have no name, and show nothing but `name`.
pub(super) fn find(role: &str, name: &str, within: Option<&str>, limit: u32) -> Result<Matches> {
    let name = name.trim();
    let is_role = !role.is_empty() && role.chars().all(|c| c.is_ascii_lowercase());
    let mut candidates = Vec::new();
    if is_role && (1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        let selector = format!("role={role} >> has-text={}i", json!(name));
        candidates = page_read::find(&Locator::Css(selector), within, limit)?.candidates;
    }
    candidates.retain_mut(|found| {
        let element = &found.element;
        found.fit = match element.text == name {
            true => Fit::Exact,
            false => Fit::OtherCase,
        };
        element.name.is_empty() && element.value.is_none() && fold(&element.text) == fold(name)
    });
    Ok(Matches {
        total: candidates.len() as u32,
        candidates,
    })
}
