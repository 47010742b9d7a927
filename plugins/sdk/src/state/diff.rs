//! What changed between two outlines of one document.

use std::collections::BTreeMap;

use super::hash::{self, Hash};
use super::outline::Outline;

/// Reordered siblings up to this size are all shown, so that the new order can be read.
const SMALL_LIST: usize = 1_500;

/// In a changed row, a larger cell that did not change is shown by its first words.
const SMALL_CELL: usize = 300;

/// A larger row lays out a page, and what is added to it is no change of a record.
const SMALL_ROW: usize = 1_500;

/// For each item, whether it is part of that kind of change. `removed` is of the old outline.
pub(super) struct Diff {
    pub added: Vec<bool>,
    pub changed: Vec<bool>,
    pub reordered: Vec<bool>,
    pub removed: Vec<bool>,
    /// Unchanged, but not in view before.
    pub revealed: Vec<bool>,
}

pub(super) fn diff(old: &Outline, new: &Outline) -> Diff {
    let none = vec![false; new.len()];
    let mut diff = Diff {
        added: vec![true; new.len()],
        changed: none.clone(),
        reordered: none.clone(),
        removed: vec![true; old.len()],
        revealed: none,
    };
    let sides = [Side::of(old), Side::of(new)];
    let mut parents = vec![(None, None)];
    let mut rows = Vec::new();
    while let Some((old_parent, new_parent)) = parents.pop() {
        let before: Vec<usize> = old.children(old_parent).collect();
        let after: Vec<usize> = new.children(new_parent).collect();
        let row = old_parent
            .zip(new_parent)
            .filter(|&(_, is)| new[is].role == "row");
        rows.extend(row);
        // A cell is known by its column, whichever element draws it.
        let pairs = if row.is_some() && before.len() == after.len() {
            before.into_iter().zip(after).collect()
        } else {
            pair_children(&sides, before, after)
        };
        for &(was, is) in &pairs {
            (diff.removed[was], diff.added[is]) = (false, false);
            // An element that was replaced by an identical one has a new ref to report.
            let has_new_ref =
                new[is].reference.is_some() && old[was].reference != new[is].reference;
            diff.changed[is] = has_new_ref || hash::of_line(&old[was]) != hash::of_line(&new[is]);
            diff.revealed[is] = new[is].in_view && !old[was].in_view && !diff.changed[is];
            if old.is_parent(was) || new.is_parent(is) {
                parents.push((Some(was), Some(is)));
            }
        }
        if !pairs.is_sorted() {
            let size: usize = pairs.iter().map(|&(_, is)| new[is].size).sum();
            let stayed = if size <= SMALL_LIST {
                vec![false; pairs.len()]
            } else {
                kept_order(&pairs)
            };
            for (&(_, is), _) in pairs.iter().zip(stayed).filter(|(_, stayed)| !stayed) {
                diff.reordered[new.subtree(is)].fill(true);
            }
        }
    }
    for (was, is) in rows {
        // A row that reads the same may still have new refs.
        if sides[0].subtrees[was] != sides[1].subtrees[is]
            || diff.changed[new.inside(Some(is))].contains(&true)
        {
            show_whole_row(new, is, &mut diff);
        }
    }
    diff
}

/// Puts every cell of a changed row among the changes, since a value is known by its place in the row.
fn show_whole_row(outline: &Outline, row: usize, diff: &mut Diff) {
    let inside = outline.inside(Some(row));
    let holds_rows = outline.items[inside.clone()]
        .iter()
        .any(|item| item.role == "row");
    if holds_rows || outline.children(Some(row)).count() < 2 {
        return;
    }
    if outline[row].size <= SMALL_ROW {
        for at in inside {
            diff.changed[at] |= diff.added[at] || diff.reordered[at];
            (diff.added[at], diff.reordered[at]) = (false, diff.reordered[row]);
        }
    }
    for cell in outline.children(Some(row)) {
        diff.changed[cell] = true;
        if outline[cell].size <= SMALL_CELL {
            diff.changed[outline.subtree(cell)].fill(true);
        }
    }
}

struct Side<'a> {
    outline: &'a Outline<'a>,
    subtrees: Vec<u64>,
}

/// The ways to tell that two siblings are one, surest first.
#[derive(Clone, Copy, PartialEq)]
enum MatchRule {
    Element,
    Content,
    /// The same role and name, with no other candidate on either side.
    Kind,
}

impl<'a> Side<'a> {
    fn of(outline: &'a Outline<'a>) -> Self {
        Self {
            outline,
            subtrees: hash::of_subtrees(outline),
        }
    }

    fn mark(&self, at: usize, rule: MatchRule) -> Option<u64> {
        let item = &self.outline[at];
        match rule {
            MatchRule::Element => (item.key != 0).then_some(item.key),
            MatchRule::Content => Some(self.subtrees[at]),
            // One row in place of another is a removal and an addition.
            MatchRule::Kind => {
                (!item.is_record()).then(|| Hash::new().text(item.role).text(item.name).0)
            }
        }
    }
}

/// Pairs old siblings with new ones, in the new order.
fn pair_children(
    [old, new]: &[Side; 2],
    mut before: Vec<usize>,
    mut after: Vec<usize>,
) -> Vec<(usize, usize)> {
    let is_same = |&(&was, &is): &(&usize, &usize)| {
        old.outline[was].key == new.outline[is].key
            && (new.outline[is].key != 0 || old.subtrees[was] == new.subtrees[is])
    };
    // Most lists of siblings are untouched, or touched in one place.
    let head = before.iter().zip(&after).take_while(is_same).count();
    let mut pairs: Vec<(usize, usize)> = after.drain(..head).zip(before.drain(..head)).collect();
    let tail = before
        .iter()
        .rev()
        .zip(after.iter().rev())
        .take_while(is_same)
        .count();
    pairs.extend(
        after
            .drain(after.len() - tail..)
            .zip(before.drain(before.len() - tail..)),
    );
    for rule in [MatchRule::Element, MatchRule::Content, MatchRule::Kind] {
        if before.is_empty() || after.is_empty() {
            break;
        }
        let mut groups: BTreeMap<u64, [Vec<usize>; 2]> = BTreeMap::new();
        for (nth, (side, unpaired)) in [(old, &mut before), (new, &mut after)]
            .into_iter()
            .enumerate()
        {
            unpaired.retain(|&at| {
                side.mark(at, rule)
                    .map(|mark| groups.entry(mark).or_default()[nth].push(at))
                    .is_none()
            });
        }
        for [was, is] in groups.into_values() {
            let is_sure = rule != MatchRule::Kind || was.len() == 1 && is.len() == 1;
            let paired = if is_sure { was.len().min(is.len()) } else { 0 };
            pairs.extend(is.iter().copied().zip(was.iter().copied()).take(paired));
            before.extend(&was[paired..]);
            after.extend(&is[paired..]);
        }
        before.sort_unstable();
        after.sort_unstable();
    }
    pairs.sort_unstable();
    pairs.into_iter().map(|(is, was)| (was, is)).collect()
}

/// Marks a longest run of pairs whose order is the same on both sides. The others moved.
fn kept_order(pairs: &[(usize, usize)]) -> Vec<bool> {
    let mut tails: Vec<usize> = Vec::new();
    let mut previous = vec![None; pairs.len()];
    for (at, &(was, _)) in pairs.iter().enumerate() {
        let length = tails.partition_point(|&tail| pairs[tail].0 < was);
        previous[at] = length.checked_sub(1).map(|shorter| tails[shorter]);
        match tails.get_mut(length) {
            Some(tail) => *tail = at,
            None => tails.push(at),
        }
    }
    let mut kept = vec![false; pairs.len()];
    std::iter::successors(tails.last().copied(), |&at| previous[at]).for_each(|at| kept[at] = true);
    kept
}
