//! The tree part of a page state. Nothing here calls the host, so all of it is tested natively.

use std::ops::Range;

use super::diff::diff;
use super::find::find;
use super::fold::FoldOptions;
use super::outline::{Item, Outline};
use super::pages::Pages;
use super::prune;
use super::repeated::repeated;
use crate::page_read::Tree;
use crate::text::{self, clip, count, length, quote};
use crate::{Attributes, Error, Result, unseen};

/// A smaller tree is always shown whole.
pub(super) const SMALL_TREE: usize = 2_000;

/// What [`Renderer::changes`] returns for two trees that are the same.
pub(super) const UNCHANGED: &str = "Nothing changed on the page.\n";

/// Room for the line that ends a folded or paged result.
const FOOTER_CHARS: usize = 130;

/// The most that is spent on listing what has left the page.
const MAX_REMOVED_CHARS: usize = 900;

pub(super) struct Renderer<'a> {
    tree: &'a Tree,
    outline: Outline<'a>,
    pages: Pages,
    /// The characters that the tree may take in a `browser_snapshot`.
    limit: usize,
    pin: &'a dyn Fn(u64) -> Option<String>,
}

impl<'a> Renderer<'a> {
    pub fn new(tree: &'a Tree, limit: usize, pin: &'a dyn Fn(u64) -> Option<String>) -> Self {
        let mut outline = prune::outline(&tree.nodes, limit);
        let pages = Pages::new(&outline, limit.saturating_sub(FOOTER_CHARS));
        pages.place(&mut outline);
        Self {
            tree,
            outline,
            pages,
            limit,
            pin,
        }
    }

    pub fn size(&self) -> usize {
        self.outline.size
    }

    /// The whole tree after a navigation or an action, less the boilerplate of the `last` document.
    pub fn fresh(&self, last: Option<&Tree>, budget: usize) -> String {
        let repeated = self.repeated(last);
        match self.lean().whole(&self.outline, budget, &repeated) {
            Some(whole) => self.or_empty(whole),
            None => self.folded(budget, &repeated),
        }
    }

    /// The same for a document that an action led to. An agent that goes by clicks needs few link targets.
    pub fn reached(&self, last: Option<&Tree>, budget: usize) -> String {
        let footer = "For link targets: browser_snapshot.\n";
        let brief = self.brief(is_told_by_its_name);
        if self.size() - brief.size < 2 * footer.len() {
            return self.fresh(last, budget);
        }
        let repeated = self.repeated(last);
        // A page that fits only without them is long, so it is folded like any long one.
        if self.size() > budget + self.hidden(&repeated) {
            return self.folded(budget, &repeated);
        }
        match (self.lean()).whole(&brief, budget.saturating_sub(footer.len()), &repeated) {
            Some(whole) => whole + footer,
            None => self.folded(budget, &repeated),
        }
    }

    /// Link targets are a quarter of a page, and a click needs only the ref.
    fn folded(&self, budget: usize, repeated: &[Range<usize>]) -> String {
        let footer =
            "For link targets, placeholders or any part by text: browser_snapshot, find.\n";
        let room = budget.saturating_sub(footer.len());
        self.lean().fold(&self.brief(|_| true), room, repeated) + footer
    }

    fn repeated(&self, last: Option<&Tree>) -> Vec<Range<usize>> {
        last.filter(|last| last.page.document != self.tree.page.document)
            .map(|last| repeated(&prune::outline(&last.nodes, self.limit), &self.outline))
            .unwrap_or_default()
    }

    fn hidden(&self, runs: &[Range<usize>]) -> usize {
        runs.iter().map(|run| self.outline.size_of(run)).sum()
    }

    fn brief(&self, is_brief: impl Fn(&Item) -> bool) -> Outline<'a> {
        let items = self.outline.items.iter().map(|item| Item {
            is_brief: is_brief(item),
            ..item.clone()
        });
        Outline::new(items.collect())
    }

    fn lean(&self) -> FoldOptions<'a> {
        FoldOptions {
            lean: true,
            scoped: false,
            pin: self.pin,
        }
    }

    /// Page 1 is the whole tree, folded if it must be. The later ones hold all of it in order.
    pub fn page(&self, page: usize, scoped: bool, budget: usize) -> Result<String> {
        let last = if self.pages.len() == 1 {
            1
        } else {
            self.pages.len() + 1
        };
        check_page(page, last)?;
        if page > 1 {
            return Ok(self.pages.print(&self.outline, page - 2) + &page_footer(page, last));
        }
        let footer = match last {
            _ if last == 1 || self.size() <= budget => String::new(),
            _ => format!(
                "This is page 1 of {last}, folded. page=2 and on hold everything in order; find shows any part by its text.\n"
            ),
        };
        let folder = FoldOptions {
            lean: false,
            scoped,
            pin: self.pin,
        };
        Ok(
            self.or_empty(folder.print(&self.outline, budget.saturating_sub(footer.len())))
                + &footer,
        )
    }

    /// The parts that hold a text.
    pub fn find(&self, words: &str, page: usize) -> Result<String> {
        let found = find(&self.outline, words);
        let words = quote(&clip(words, 60));
        if found.matches == 0 {
            let partial = crate::tree::partial_note(&self.tree.nodes)
                .map_or_else(String::new, |note| format!(" {note}"));
            return Ok(format!(
                "No match for {words}. Try fewer words; hidden text is not searched.{partial}\n"
            ));
        }
        let noun = if found.matches == 1 {
            "match"
        } else {
            "matches"
        };
        let heading = format!(
            "{} {noun} for {words}, with the rest left out:\n",
            found.matches
        );
        let pages = Pages::new(
            &found.excerpt,
            self.limit.saturating_sub(FOOTER_CHARS + length(&heading)),
        );
        check_page(page, pages.len())?;
        let footer = if pages.len() == 1 {
            String::new()
        } else {
            page_footer(page, pages.len())
        };
        Ok(heading + &pages.print(&found.excerpt, page - 1) + &footer)
    }

    /// What differs from an `old` tree of this document. After a scroll, also what came into view.
    pub fn changes(&self, old: &Tree, scrolled: bool, budget: usize) -> String {
        let old = prune::outline(&old.nodes, self.limit);
        let diff = diff(&old, &self.outline);
        let mut kinds = vec![
            ("Changed:\n", &diff.changed),
            ("Added:\n", &diff.added),
            ("Reordered, now:\n", &diff.reordered),
        ];
        if scrolled && self.size() > budget {
            kinds.push(("Now in view:\n", &diff.revealed));
        }
        kinds.retain(|(_, chosen)| chosen.contains(&true));
        let removed = removed(&old, &diff.removed, MAX_REMOVED_CHARS.min(budget / 4));
        if kinds.is_empty() && removed.is_empty() {
            return UNCHANGED.to_owned();
        }
        let sections: Vec<_> = kinds
            .into_iter()
            .map(|(title, chosen)| (title, self.outline.excerpt(chosen)))
            .collect();
        let mut room = budget.saturating_sub(
            length(&removed) + sections.iter().map(|(title, _)| title.len()).sum::<usize>(),
        );
        let mut out = String::new();
        for (nth, (title, excerpt)) in sections.iter().enumerate() {
            let fair_share = room / (sections.len() - nth);
            let reserved: usize = sections[nth + 1..]
                .iter()
                .map(|(_, later)| later.size.min(fair_share))
                .sum();
            let printed = self.lean().print(excerpt, room - reserved);
            room = room.saturating_sub(length(&printed));
            out.extend([title, printed.as_str()]);
        }
        out + &removed
    }

    fn or_empty(&self, printed: String) -> String {
        if self.outline.len() == 0 {
            "# Nothing is shown here.\n".to_owned()
        } else {
            printed
        }
    }
}

/// Whether a link stays on its site and has words for a name, unlike "12" or an icon.
fn is_told_by_its_name(item: &Item) -> bool {
    let is_relative = |url: &str| url.starts_with(['/', '?', '#']) && !url.starts_with("//");
    item.attribute("url").is_some_and(is_relative) && item.name.contains(char::is_alphabetic)
}

fn removed(old: &Outline, chosen: &[bool], room: usize) -> String {
    // A toolbar that is gone takes its buttons along, and they would crowd out what matters.
    let mut listed = chosen.to_vec();
    for at in (0..old.len()).filter(|&at| chosen[at] && old[at].role == "toolbar") {
        listed[old.inside(Some(at))].fill(false);
    }
    let mut items = old.excerpt(&listed).items;
    if items.is_empty() {
        return String::new();
    }
    // Their refs are of no more use, and their states no longer true.
    for item in &mut items {
        (item.reference, item.attributes) = (None, unseen::mark_of(item.attributes));
    }
    let excerpt = Outline::new(items);
    let mut out = "Removed:\n".to_owned();
    let mut used = out.len() + "# and 1000000 more lines\n".len();
    for at in 0..excerpt.len() {
        used += excerpt[at].cost;
        if used > room {
            return out + &format!("# and {}\n", text::count(excerpt.len() - at, "more line"));
        }
        excerpt.write(&mut out, at);
    }
    out
}

fn check_page(page: usize, last: usize) -> Result<()> {
    if (1..=last).contains(&page) {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "There is no page {page}: this snapshot has {}, counted from 1.",
        count(last, "page")
    )))
}

fn page_footer(page: usize, last: usize) -> String {
    if page == last {
        format!("This is page {page} of {last}, the last.\n")
    } else {
        format!("This is page {page} of {last}. Next: page={}.\n", page + 1)
    }
}
