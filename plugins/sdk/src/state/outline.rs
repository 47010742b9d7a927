//! The page as it is printed: a flat list of items in document order, so that no depth can overflow the stack.

use std::iter::successors;
use std::ops::{Index, Range};

use super::line;
use crate::{Attributes, text};

/// The longest name of an item that is shown only to say where another is.
const MAX_CONTEXT_NAME_CHARS: usize = 60;

/// One entry of the printed tree.
#[derive(Clone, Default)]
pub(super) struct Item<'a> {
    pub depth: usize,
    /// The element's key, or 0 for text.
    pub key: u64,
    pub role: &'a str,
    pub name: &'a str,
    pub name_is_cut: bool,
    pub reference: Option<&'a str>,
    /// What follows the colon. An item with children has none.
    pub text: &'a str,
    pub attributes: &'a [(String, String)],
    pub in_view: bool,
    /// Whether its link target and placeholder are left out, where it has a name to go by.
    pub is_brief: bool,
    /// Where the unfolded snapshot has this item. An excerpt keeps it.
    pub place: FoldLocation,
    pub parent: Option<usize>,
    /// The index after its last descendant.
    pub end: usize,
    /// The characters of its own lines.
    pub cost: usize,
    /// The characters of its own lines and its descendants'.
    pub size: usize,
}

/// How a fold can be opened.
#[derive(Clone, Copy, Default)]
pub(super) struct FoldLocation {
    /// The `page` that holds the item, or 0 if the snapshot needs no pages.
    pub page: usize,
    /// Whether one result can hold the item with all that is under it.
    pub fits: bool,
}

impl Attributes for Item<'_> {
    fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.attribute(name)
    }
}

impl Item<'_> {
    pub fn is_landmark(&self) -> bool {
        matches!(
            self.role,
            "banner"
                | "navigation"
                | "main"
                | "complementary"
                | "contentinfo"
                | "search"
                | "form"
                | "region"
                | "dialog"
                | "alertdialog"
                | "iframe"
        )
    }

    pub fn is_message(&self) -> bool {
        matches!(
            self.role,
            "alert" | "status" | "log" | "alertdialog" | "dialog"
        ) || self.has("live")
            || self.has("invalid")
    }

    pub fn is_cell(&self) -> bool {
        matches!(
            self.role,
            "cell" | "gridcell" | "columnheader" | "rowheader"
        )
    }

    /// Whether it is one entry of a table, a list or a feed.
    pub fn is_record(&self) -> bool {
        matches!(self.role, "row" | "listitem" | "article")
    }
}

pub(super) struct Outline<'a> {
    pub items: Vec<Item<'a>>,
    /// The characters of the whole printed tree.
    pub size: usize,
}

impl<'a> Index<usize> for Outline<'a> {
    type Output = Item<'a>;

    fn index(&self, at: usize) -> &Item<'a> {
        &self.items[at]
    }
}

impl<'a> Outline<'a> {
    /// Links and measures items whose depths are set.
    pub fn new(mut items: Vec<Item<'a>>) -> Self {
        let mut open: Vec<usize> = Vec::new();
        let mut scratch = String::new();
        for at in 0..items.len() {
            let is_parent = items
                .get(at + 1)
                .is_some_and(|next| next.depth > items[at].depth);
            let item = &mut items[at];
            open.truncate(item.depth);
            scratch.clear();
            line::write(&mut scratch, item, is_parent);
            item.cost = text::length(&scratch);
            (item.parent, item.end, item.size) = (open.last().copied(), at + 1, item.cost);
            open.push(at);
        }
        let mut total = 0;
        for at in (0..items.len()).rev() {
            let Item {
                parent, end, size, ..
            } = items[at];
            match parent {
                Some(parent) => {
                    items[parent].end = items[parent].end.max(end);
                    items[parent].size += size;
                }
                None => total += size,
            }
        }
        Self { items, size: total }
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_parent(&self, at: usize) -> bool {
        self[at].end > at + 1
    }

    /// The item and all that is under it.
    pub fn subtree(&self, at: usize) -> Range<usize> {
        at..self[at].end
    }

    /// All that is under an item, or the whole outline.
    pub fn inside(&self, parent: Option<usize>) -> Range<usize> {
        parent.map_or(0..self.len(), |at| at + 1..self[at].end)
    }

    /// The items at the top level of a range.
    pub fn siblings(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let within = move |at: usize| (at < range.end).then_some(at);
        successors(within(range.start), move |&at| within(self[at].end))
    }

    /// The characters of a run of siblings.
    pub fn size_of(&self, run: &Range<usize>) -> usize {
        self.siblings(run.clone()).map(|at| self[at].size).sum()
    }

    pub fn children(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        self.siblings(self.inside(parent))
    }

    /// Nearest first.
    pub fn ancestors(&self, at: usize) -> impl Iterator<Item = usize> {
        successors(self[at].parent, |&at| self[at].parent)
    }

    pub fn next_sibling(&self, at: usize) -> Option<usize> {
        let next = self[at].end;
        (self.items.get(next)?.depth == self[at].depth).then_some(next)
    }

    pub fn previous_sibling(&self, at: usize) -> Option<usize> {
        let before = at.checked_sub(1)?;
        [before]
            .into_iter()
            .chain(self.ancestors(before))
            .find(|&other| self[other].depth == self[at].depth)
    }

    pub fn write(&self, out: &mut String, at: usize) {
        line::write(out, &self[at], self.is_parent(at));
    }

    /// The chosen items, under those of their ancestors that say where they are.
    pub fn excerpt(&self, chosen: &[bool]) -> Self {
        let mut holds = chosen.to_vec();
        for at in (0..self.len()).rev() {
            if let (true, Some(parent)) = (holds[at], self[at].parent) {
                holds[parent] = true;
            }
        }
        let mut items = Vec::new();
        let mut open: Vec<usize> = Vec::new();
        for (at, item) in self.items.iter().enumerate().filter(|&(at, _)| holds[at]) {
            let is_context = item.is_landmark()
                || item.is_message()
                || item.is_record()
                || item.has("partial")
                || !item.name.is_empty();
            if !(chosen[at] || is_context) {
                continue;
            }
            while open.pop_if(|end| *end <= at).is_some() {}
            let mut copy = Item {
                depth: open.len(),
                ..item.clone()
            };
            if !chosen[at] {
                let name = if item.is_record() && item.name.is_empty() {
                    self.first_words(at)
                } else {
                    item.name
                };
                copy.name = text::prefix(name, MAX_CONTEXT_NAME_CHARS, text::escaped_cost);
                copy.name_is_cut |= copy.name.len() < name.len();
            } else if item.is_cell()
                && item.name.is_empty()
                && self.is_parent(at)
                && !holds[self.inside(Some(at))].contains(&true)
            {
                // A cell that only keeps its column must not pass for an empty one.
                let words = self.first_words(at);
                copy.name = text::prefix(words, MAX_CONTEXT_NAME_CHARS, text::escaped_cost);
                copy.name_is_cut = true;
            }
            items.push(copy);
            open.push(item.end);
        }
        Self::new(items)
    }

    /// What tells a row from the rows that are left out.
    fn first_words(&self, at: usize) -> &'a str {
        let content = self.items[self.subtree(at)]
            .iter()
            .filter(|item| item.reference.is_none() || item.role == "link")
            .filter(|item| !item.has("unseen"));
        content
            .flat_map(|item| [item.name, item.text])
            .find(|words| !words.is_empty())
            .unwrap_or_default()
    }
}
