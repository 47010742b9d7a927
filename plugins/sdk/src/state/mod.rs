//! The page state: what the agent sees of a page, within a budget.
//!
//! These functions use `page-read`. Call them after the last action, since the
//! budget depends on what the host has to add.

mod diff;
mod find;
mod fold;
mod hash;
mod line;
mod outline;
mod pages;
mod prune;
mod rank;
mod render;
mod repeated;
#[cfg(test)]
mod tests;
mod unchanged;

use render::{Renderer, SMALL_TREE, UNCHANGED};

use crate::page_read::{self, Page, Tree};
use crate::text::{self, clip, length};
use crate::types::ErrorKind;
use crate::{Error, Result, args, budget, tree};

/// The most that the state takes after a navigation or an action, unless more is asked for.
const AUTO_BUDGET: u32 = 6_000;

/// A smaller tree is not worth comparing with the last document's.
const TINY_TREE: usize = 1_000;

/// A larger tree is more than a sign that the page is loading.
const BLANK_NODES: usize = 12;

const NOTHING_NEW: &str = "The text and the controls are as before.\n";

#[args]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Snapshot {
    #[default]
    Auto,
    Full,
    None,
}

/// What a tool just did, which decides what [`Snapshot::Auto`] shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum After {
    /// The whole tree.
    Navigation,
    /// What changed, unless the document is new or small.
    Action,
    /// The same, and what came into view.
    Scroll,
}

/// What was `done`, then the page state.
///
/// It cannot fail: if the page cannot be read it says so, since an error would
/// hide that the action ran.
pub fn report(done: &str, after: After, snapshot: Snapshot) -> String {
    let done = match clip(done, budget::available(None) * 2 / 3) {
        done if done.is_empty() => String::new(),
        done => [&done, "\n"].concat(),
    };
    finish(with_state(&done, after, snapshot).unwrap_or_else(|error| {
        let start = done
            + &page_read::current()
                .map(|page| header(&page))
                .unwrap_or_default();
        match error.kind {
            ErrorKind::DialogOpen => {
                start + "The page is blocked by a dialog. Answer it with browser_dialog."
            }
            _ => start + "The page could not be read afterwards. " + &error.to_string(),
        }
    }))
}

fn with_state(done: &str, after: After, snapshot: Snapshot) -> Result<String> {
    if snapshot == Snapshot::None {
        return Ok([done, &header(&page_read::current()?)].concat());
    }
    let tree = tree::read(None, false)?;
    let done = without_dead_refs(done, &tree);
    let used = length(&done);
    let header = header(&tree.page);
    let renderer = Renderer::new(&tree, limit(&header), &pin);
    // A long list of steps takes from the result's room, but does not squeeze the state out.
    let whole = budget::available(None).saturating_sub(used + length(&header));
    let auto = whole.min(
        budget::available(Some(AUTO_BUDGET)).saturating_sub(used.min(SMALL_TREE) + length(&header)),
    );
    let body = if snapshot == Snapshot::Full {
        renderer.page(1, false, whole)?
    } else {
        let last = if after == After::Navigation && renderer.size() < TINY_TREE {
            None
        } else {
            page_read::remembered()?
        };
        match last {
            Some(last)
                if after != After::Navigation && last.page.document == tree.page.document =>
            {
                let changes = renderer.changes(&last, after == After::Scroll, auto);
                let unshown = match changes == UNCHANGED && after == After::Action {
                    true => other_changes(&last, &tree)?,
                    false => None,
                };
                match unshown {
                    _ if renderer.size() < SMALL_TREE => {
                        let unshown = unshown.map_or_else(String::new, |line| format!("# {line}"));
                        renderer.fresh(None, auto.saturating_sub(length(&unshown))) + &unshown
                    }
                    Some(unshown) => clip(&unshown, auto).into_owned(),
                    None if changes == UNCHANGED && after == After::Scroll => {
                        NOTHING_NEW.to_owned()
                    }
                    None => changes,
                }
            }
            // Opening the same URL again asks to see all of it.
            Some(last) if after == After::Navigation && last.page.url == tree.page.url => {
                renderer.fresh(None, auto)
            }
            _ if renderer.size() < TINY_TREE => renderer.fresh(None, auto),
            _ if after == After::Navigation => renderer.fresh(last.as_ref(), auto),
            _ => renderer.reached(last.as_ref(), auto),
        }
    };
    page_read::remember()?;
    Ok(done + &header + &body + why_blank(&tree))
}

fn other_changes(old: &Tree, new: &Tree) -> Result<Option<String>> {
    let (changes, status) = (page_read::other_changes()?, page_read::status()?);
    Ok(unchanged::explain(old, new, &changes, status))
}

fn why_blank(tree: &Tree) -> &'static str {
    let may_be_blank =
        tree.nodes.len() <= BLANK_NODES && tree.nodes.iter().all(|node| node.ref_.is_none());
    let status = may_be_blank
        .then(page_read::status)
        .and_then(|status| status.ok());
    status.map_or("", unchanged::why_blank)
}

/// "Clicked Save [ref=e4]" above a new page with its own Save invites the use of the wrong ref.
/// List entries describe the current page, so they keep their refs.
fn without_dead_refs(done: &str, tree: &Tree) -> String {
    let is_alive = |reference| {
        tree.nodes
            .iter()
            .any(|node| node.ref_.as_deref() == Some(reference))
    };
    let mut out = String::new();
    for mut line in done.split_inclusive('\n') {
        let is_history = !line.starts_with("- ");
        while let Some((before, (reference, after))) = line
            .split_once(" [ref=")
            .and_then(|(before, rest)| Some((before, rest.split_once(']')?)))
        {
            out += if is_history && !is_alive(reference) {
                before
            } else {
                &line[..line.len() - after.len()]
            };
            line = after;
        }
        out += line;
    }
    out
}

/// Which part of the page [`snapshot`] shows. The default is all of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct View<'a> {
    /// The refs of the elements to show, or none for the whole page.
    pub scopes: &'a [String],
    /// Only the parts that hold this text.
    pub find: Option<&'a str>,
    /// From 1.
    pub page: Option<u32>,
}

/// The page state, as `browser_snapshot` returns it.
pub fn snapshot(view: View) -> Result<String> {
    if view.find.is_some_and(|words| words.trim().is_empty()) {
        return Err(Error::invalid(
            "`find` is empty. Give the text to look for, or leave it out.",
        ));
    }
    let tree = tree::read_all(view.scopes, false)?;
    let header = header(&tree.page);
    let renderer = Renderer::new(&tree, limit(&header), &pin);
    let page = view.page.map_or(1, |page| page as usize);
    let body = match view.find {
        Some(words) => renderer.find(words, page)?,
        None => renderer.page(
            page,
            !view.scopes.is_empty(),
            budget::available(None).saturating_sub(length(&header)),
        )?,
    };
    if view.scopes.is_empty() && view.find.is_none() && page == 1 {
        page_read::remember()?;
    }
    let why = if view.scopes.is_empty() {
        why_blank(&tree)
    } else {
        ""
    };
    Ok(finish(header + &body + why))
}

/// The `Page:` and `URL:` lines.
pub fn header(page: &Page) -> String {
    let longest = budget::page_size() / 8;
    let line = |words: &str, most: usize| clip(&text::plain(words), most.min(longest)).into_owned();
    format!(
        "Page: {}\nURL: {}\n",
        line(&page.title, 200),
        line(&page.url, 600)
    )
}

/// The room for the tree on one page. A title that changes must not move the page breaks.
fn limit(header: &str) -> usize {
    budget::page_size().saturating_sub(length(header).next_multiple_of(200))
}

fn pin(key: u64) -> Option<String> {
    page_read::pin(key).ok()
}

fn finish(mut result: String) -> String {
    result.truncate(result.trim_end_matches('\n').len());
    result
}
