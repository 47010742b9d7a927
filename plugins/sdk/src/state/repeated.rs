//! The boilerplate of a new document: menus and the like that are the same as on the last one.

use std::collections::BTreeSet;
use std::ops::Range;

use super::hash;
use super::outline::{Item, Outline};
use crate::Attributes;

/// A fold of less would save too little.
const MIN_FOLDED_CHARS: usize = 200;

/// Runs of siblings, with all that is under them. They do not overlap.
pub(super) fn repeated(old: &Outline, new: &Outline) -> Vec<Range<usize>> {
    let (before, now) = (hash::of_subtrees(old), hash::of_subtrees(new));
    let mut found: Vec<Range<usize>> = Vec::new();

    // Many sites put a second header, with tabs and buttons, at the start of the main part.
    if let Some((was, is)) = main(old).zip(main(new)) {
        let header = (old.children(Some(was)).zip(new.children(Some(is))))
            .take_while(|&(was, is)| before[was] == now[is])
            .map(|(_, is)| is)
            .take_while(|&at| new.items[new.subtree(at)].iter().all(is_of_a_menu));
        let (end, size) = header.fold((0, 0), |(_, size), at| (new[at].end, size + new[at].size));
        if size >= MIN_FOLDED_CHARS {
            found.push(is + 1..end);
        }
    }
    let header = found.first().cloned().unwrap_or_default();

    let known: BTreeSet<u64> = (0..old.len())
        .filter(|&at| is_boilerplate(old, at))
        .map(|at| before[at])
        .collect();
    let mut at = 0;
    while at < new.len() {
        let overlaps_header = at < header.end && header.start < new[at].end;
        if is_boilerplate(new, at)
            && known.contains(&now[at])
            && !overlaps_header
            && !new.items[new.subtree(at)].iter().any(Item::is_message)
        {
            found.push(new.inside(Some(at)));
            at = new[at].end;
        } else {
            at += 1;
        }
    }
    found
}

fn main(outline: &Outline) -> Option<usize> {
    outline.items.iter().position(|item| item.role == "main")
}

fn is_boilerplate(outline: &Outline, at: usize) -> bool {
    let item = &outline[at];
    matches!(
        item.role,
        "banner" | "navigation" | "complementary" | "contentinfo" | "toolbar" | "menubar"
    ) && item.size - item.cost >= MIN_FOLDED_CHARS
}

/// Text, a heading or a field may be the answer to the last action, even if it was there before.
fn is_of_a_menu(item: &Item) -> bool {
    let is_part = match item.role {
        "link" | "button" | "navigation" | "img" | "list" => true,
        "generic" => item.reference.is_some() || item.text.is_empty(),
        _ => false,
    };
    is_part && !item.is_message() && !item.has("focused")
}
