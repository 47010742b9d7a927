//! The elements that a `within` selector stands for.

use super::choose::{best, choose};
use crate::page_read::{self, Matches};
use crate::types::ErrorKind;
use crate::{Error, Result};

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
    let mut keys = Vec::new();
    for reference in refs {
        keys.extend(
            page_read::read(Some(reference), false)?
                .nodes
                .first()
                .map(|node| node.key),
        );
    }
    let nodes = page_read::read(None, false)?.nodes;
    let mut found = Vec::new();
    for at in (0..nodes.len()).filter(|&at| nodes[at].key != 0 && keys.contains(&nodes[at].key)) {
        let mut depth = nodes[at].depth + 1;
        let mut ancestors = nodes[..=at].iter().rev().filter(|node| {
            let is_above = node.depth < depth;
            depth = depth.min(node.depth);
            is_above
        });
        let unit = ancestors.find(|node| {
            matches!(
                node.role.as_str(),
                "row" | "listitem" | "article" | "group" | "dialog" | "alertdialog"
            )
        });
        found.extend(unit.map(|node| page_read::pin(node.key)).transpose()?);
    }
    Ok(found)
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
