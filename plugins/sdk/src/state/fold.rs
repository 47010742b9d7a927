//! Fitting an outline into a budget. Each fold says how much it holds and how to open it.

use std::ops::Range;

use super::line;
use super::outline::Outline;
use super::rank::{Tier, rank};
use crate::text::count;

/// The most that a fold's line takes, less its indentation.
const FOLD_COST: usize = 56;

/// Items up to this size are shown whole or not at all. A row or a paragraph may be three times as large.
const MAX_UNSPLIT_CHARS: usize = 300;

/// One tier's quota: the percentage of the budget that it may add, and that may be in use after it.
type TierQuota = (Tier, usize, usize);

/// Every tier has a limited first quota, so that none starves the others.
const FIRST_QUOTAS: [TierQuota; 5] = [
    (Tier::Message, 40, 100),
    (Tier::Control, 30, 100),
    (Tier::View, 30, 100),
    (Tier::Outline, 20, 100),
    (Tier::Sample, 25, 100),
];

/// After an action nobody asked for the page, so room is not filled for its own sake.
const LEAN_QUOTAS: [TierQuota; 6] = [
    (Tier::Message, 100, 100),
    (Tier::Control, 100, 100),
    (Tier::View, 100, 60),
    (Tier::Outline, 100, 60),
    (Tier::RunInView, 100, 35),
    (Tier::Prose, 100, 35),
];

const FULL_QUOTAS: [TierQuota; 8] = [
    (Tier::Message, 100, 100),
    (Tier::Control, 100, 100),
    (Tier::View, 100, 100),
    (Tier::RunInView, 100, 100),
    (Tier::Outline, 100, 100),
    (Tier::Sample, 100, 100),
    (Tier::Prose, 100, 100),
    (Tier::Run, 100, 100),
];

/// How to fold.
pub(super) struct FoldOptions<'a> {
    /// Whether to stop once what matters is shown.
    pub lean: bool,
    /// Whether the outline is a scope's, whose pages need the same scope again.
    pub scoped: bool,
    /// Returns a ref for the element with this key.
    pub pin: &'a dyn Fn(u64) -> Option<String>,
}

impl FoldOptions<'_> {
    /// Prints at most `budget` characters.
    pub fn print(&self, outline: &Outline, budget: usize) -> String {
        self.whole(outline, budget, &[])
            .unwrap_or_else(|| self.fold(outline, budget, &[]))
    }

    /// All but the `repeated` runs, if that fits.
    pub fn whole(
        &self,
        outline: &Outline,
        budget: usize,
        repeated: &[Range<usize>],
    ) -> Option<String> {
        let saved: usize = repeated
            .iter()
            .map(|run| (outline.size_of(run)).saturating_sub(fold_cost(outline[run.start].depth)))
            .sum();
        (outline.size - saved <= budget).then(|| {
            let mut choice = Selection::new(outline, repeated);
            choice.shown = choice.closed.iter().map(|closed| !closed).collect();
            self.write(&choice)
        })
    }

    /// What matters most, and none of the `repeated` runs.
    pub fn fold(&self, outline: &Outline, budget: usize, repeated: &[Range<usize>]) -> String {
        let mut choice = Selection::new(outline, repeated);
        let ranking = rank(outline);
        let later: &[TierQuota] = if self.lean {
            &LEAN_QUOTAS
        } else {
            &FULL_QUOTAS
        };
        for &(tier, share, ceiling) in FIRST_QUOTAS.iter().chain(later) {
            choice.take(
                ranking.of(tier),
                (choice.used + budget * share / 100).min(budget * ceiling / 100),
            );
        }
        if !self.lean {
            choice.fill_small_gaps(budget);
        }
        self.write(&choice)
    }

    fn write(&self, choice: &Selection) -> String {
        let outline = choice.outline;
        let mut out = String::new();
        let mut at = 0;
        while at < outline.len() {
            if choice.shown[at] {
                outline.write(&mut out, at);
                at += 1;
                continue;
            }
            let (end, size) = choice.gap(at);
            if size <= fold_cost(outline[at].depth) {
                (at..end).for_each(|next| outline.write(&mut out, next));
            } else {
                let amount = if choice.closed[at] {
                    format!("{} as before", count(end - at, "line"))
                } else {
                    amount(outline, at..end)
                };
                line::indent(&mut out, outline[at].depth);
                out.extend(["# ", &amount, ": ", &self.opener(outline, at..end), "\n"]);
            }
            at = end;
        }
        out
    }

    /// The call that shows a fold's content unfolded.
    fn opener(&self, outline: &Outline, fold: Range<usize>) -> String {
        let first = &outline[fold.start];
        let itself = (first.end == fold.end).then_some(fold.start);
        let holder = itself
            .into_iter()
            .chain(first.parent)
            .map(|at| &outline[at])
            .find(|item| item.key != 0 && item.place.fits);
        let reference = holder.and_then(|item| {
            item.reference
                .map(str::to_owned)
                .or_else(|| (self.pin)(item.key))
        });
        match (reference, first.place.page) {
            (Some(reference), _) => format!("browser_snapshot ref={reference}"),
            (None, 0) => "browser_snapshot".to_owned(),
            (None, page) if self.scoped => format!("this call with page={page}"),
            (None, page) => format!("browser_snapshot page={page}"),
        }
    }
}

fn amount(outline: &Outline, fold: Range<usize>) -> String {
    let role = outline[fold.start].role;
    let is_uniform = outline
        .siblings(fold.clone())
        .all(|at| outline[at].role == role);
    let members = outline.siblings(fold.clone()).count();
    let amount = match role {
        "row" | "link" | "option" if is_uniform => count(members, role),
        "listitem" | "article" | "treeitem" if is_uniform => count(members, "item"),
        _ => count(fold.len(), "line"),
    };
    amount + " folded"
}

fn fold_cost(depth: usize) -> usize {
    FOLD_COST + 2 * depth
}

/// The items chosen so far. An item is never shown without its ancestors.
struct Selection<'a> {
    outline: &'a Outline<'a>,
    shown: Vec<bool>,
    /// What stays folded in any case.
    closed: Vec<bool>,
    /// The characters of the shown items, and of the folds between them.
    used: usize,
}

impl<'a> Selection<'a> {
    fn new(outline: &'a Outline<'a>, repeated: &[Range<usize>]) -> Self {
        let mut closed = vec![false; outline.len()];
        let mut used = FOLD_COST;
        for run in repeated {
            closed[run.clone()].fill(true);
            // Its fold does not merge with that of the siblings after it.
            if *run != outline.inside(outline[run.start].parent) {
                used += fold_cost(outline[run.start].depth);
            }
        }
        Self {
            outline,
            shown: vec![false; outline.len()],
            closed,
            used,
        }
    }

    /// Shows items in order while they fit under `ceiling`.
    fn take(&mut self, items: &[usize], ceiling: usize) {
        // A large item is passed over, but small ones are not collected from all over the page.
        let (mut misses, mut missed) = (0, None);
        for &at in items {
            if self.shown[at] || self.closed[at] {
                continue;
            }
            let atom = self.atom(at);
            if missed == Some(atom.start) || self.try_show(atom.clone(), ceiling) {
                continue;
            }
            (misses, missed) = (misses + 1, Some(atom.start));
            if misses == 3 {
                return;
            }
        }
    }

    /// Where the fold that starts with this item ends, and the characters that it hides.
    fn gap(&self, at: usize) -> (usize, usize) {
        let outline = self.outline;
        let siblings = outline.siblings(at..outline.inside(outline[at].parent).end);
        let hidden =
            siblings.take_while(|&next| !self.shown[next] && self.closed[next] == self.closed[at]);
        hidden.fold((at, 0), |(_, size), next| {
            (outline[next].end, size + outline[next].size)
        })
    }

    /// A fold that hides little more than its own line saves nothing, and may cost a call.
    fn fill_small_gaps(&mut self, budget: usize) {
        let mut at = 0;
        while at < self.outline.len() {
            let (end, size) = if self.shown[at] {
                (at + 1, usize::MAX)
            } else {
                self.gap(at)
            };
            if size <= 2 * FOLD_COST && !self.closed[at..end].contains(&true) {
                self.try_show(at..end, budget);
            }
            at = end;
        }
    }

    /// The items that are shown together with this one.
    fn atom(&self, at: usize) -> Range<usize> {
        let outline = self.outline;
        let is_small = |&at: &usize| {
            let item = &outline[at];
            let most = if item.is_record() || item.role == "paragraph" {
                3 * MAX_UNSPLIT_CHARS
            } else {
                MAX_UNSPLIT_CHARS
            };
            item.size - 2 * item.depth * (item.end - at) <= most
                && !self.closed[outline.subtree(at)].contains(&true)
        };
        let outermost = [at]
            .into_iter()
            .chain(outline.ancestors(at))
            .filter(is_small)
            .last();
        outermost.map_or(at..at + 1, |top| outline.subtree(top))
    }

    fn try_show(&mut self, atom: Range<usize>, ceiling: usize) -> bool {
        let mut added: Vec<usize> = self.outline.ancestors(atom.start).collect();
        added.reverse();
        added.extend(atom);
        added.retain(|&at| !self.shown[at]);
        let before = self.used;
        added.iter().for_each(|&at| self.show(at));
        // Filling a gap can cost less than its fold did.
        let fits = self.used <= ceiling.max(before);
        if !fits {
            self.used = before;
            added.iter().for_each(|&at| self.shown[at] = false);
        }
        fits
    }

    /// Shows an item whose parent is shown. The fold that held it splits in two, shrinks or goes.
    fn show(&mut self, at: usize) {
        let item = &self.outline[at];
        let neighbours = [
            self.outline.previous_sibling(at),
            self.outline.next_sibling(at),
        ];
        let folds = neighbours
            .into_iter()
            .flatten()
            .filter(|&other| !self.shown[other])
            .count();
        let below = if self.outline.is_parent(at) {
            fold_cost(item.depth + 1)
        } else {
            0
        };
        self.used =
            self.used + item.cost + below + folds * fold_cost(item.depth) - fold_cost(item.depth);
        self.shown[at] = true;
    }
}
