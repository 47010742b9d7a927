//! The elements that a `within` selector stands for.

use super::choose::{best, choose};
use crate::page_read::{self, Locator, Matches};
use crate::types::ErrorKind;
use crate::{Error, Result};

const UNIT_ROLES: [&str; 6] = [
    "row",
    "listitem",
    "article",
    "group",
    "dialog",
    "alertdialog",
];
/// The ancestors that may have one of those roles.
const POSSIBLE_UNITS: &str =
    "xpath=ancestor::* >> :scope:is(tr, li, article, fieldset, details, dialog, [role])";
const MAX_ANCESTORS: u32 = 100;

/// The refs of the containers. As in Playwright there may be several, so long as they hold one match between them.
pub(super) fn containers(found: Result<Matches>, subject: &str) -> Result<Vec<String>> {
    let refs = found.and_then(|found| match found.total as usize {
        total if total > 0 && total == found.candidates.len() => Ok(best(&found.candidates)
            .iter()
            .map(|element| element.ref_.clone())
            .collect()),
        _ => Ok(vec![choose(&found, None, subject)?.ref_]),
    });
    refs.map_err(|error| match error.kind {
        ErrorKind::NotReady => Error::not_ready(format!("for `within`, {}", error.message)),
        _ => Error::new(error.kind, format!("In `within`: {}", error.message)),
    })
}

/// The row, list item, group or dialog around each element.
///
/// A text finds only the innermost element that shows it, but "Edit within Alice" means Alice's row.
pub(super) fn surroundings(refs: &[String]) -> Result<Vec<String>> {
    let nodes = page_read::read(None, false)?.nodes;
    let mut found = Vec::new();
    for reference in refs {
        let own = page_read::read(Some(reference), false)?.nodes;
        let key = own.first().map(|node| node.key).filter(|&key| key != 0);
        let Some(at) = nodes.iter().position(|node| Some(node.key) == key) else {
            found.extend(unit_around(reference)?);
            continue;
        };
        let mut depth = nodes[at].depth + 1;
        let mut ancestors = nodes[..=at].iter().rev().filter(|node| {
            let is_above = node.depth < depth;
            depth = depth.min(node.depth);
            is_above
        });
        let unit = ancestors.find(|node| UNIT_ROLES.contains(&node.role.as_str()));
        found.extend(unit.map(|node| page_read::pin(node.key)).transpose()?);
    }
    Ok(found)
}

/// For an element that the tree leaves out, such as a `span` around a cell's text.
fn unit_around(reference: &str) -> Result<Option<String>> {
    let locator = Locator::Css(POSSIBLE_UNITS.into());
    let ancestors = page_read::find(&locator, Some(reference), MAX_ANCESTORS)?.candidates;
    let mut inner_first = ancestors.into_iter().rev().map(|found| found.element);
    let unit = inner_first.find(|element| UNIT_ROLES.contains(&element.role.as_str()));
    Ok(unit.map(|element| element.ref_))
}

/// The matches in several containers as one list.
pub(super) fn search(refs: &[String], find: impl Fn(&str) -> Result<Matches>) -> Result<Matches> {
    let mut all = Matches {
        candidates: Vec::new(),
        total: 0,
    };
    for reference in refs {
        let mut found = find(reference)?;
        // One container may lie inside another.
        let listed = found.candidates.len();
        found.candidates.retain(|new| {
            all.candidates
                .iter()
                .all(|known| known.element.ref_ != new.element.ref_)
        });
        all.total += found.total - (listed - found.candidates.len()) as u32;
        all.candidates.extend(found.candidates);
    }
    Ok(all)
}
