//! The words for what a tree cannot show: why it is the same as before, or why it is empty.

use crate::page_read::{Change, PageStatus, Tree};
use crate::target::describe;
use crate::{Attributes, text};

const MAX_CLAUSES: usize = 6;

/// What is known of a page whose tree has not changed. None if nothing at all has.
pub(super) fn explain(
    old: &Tree,
    new: &Tree,
    changes: &[Change],
    status: PageStatus,
) -> Option<String> {
    let (unknown, known): (Vec<_>, Vec<_>) = (changes.iter())
        .partition(|change| matches!(&*change.kind, "restless" | "unread" | "unread-styles"));
    let mut known: Vec<_> = known.into_iter().map(clause).collect();
    let mut unknown: Vec<_> = unknown.into_iter().map(clause).collect();
    if old.page.url != new.page.url {
        known.insert(0, "the URL changed".into());
    } else if old.page.title != new.page.title {
        known.insert(0, "the title changed".into());
    }
    if (new.nodes.iter()).any(|node| node.attribute("unreadable").is_some()) {
        unknown.push("a frame that cannot be read".into());
    }
    let is_waiting = status.contains(PageStatus::WAITING);
    if known.is_empty() && unknown.is_empty() && !is_waiting {
        return None;
    }
    let mut out = "The text and the controls are as before".to_owned();
    for (start, mut clauses) in [(", but ", known), (". Not compared: ", unknown)] {
        clauses.dedup();
        clauses.truncate(MAX_CLAUSES);
        if !clauses.is_empty() {
            out.extend([start, &clauses.join("; ")]);
        }
    }
    if is_waiting {
        out += ". The page is waiting for a server or a timer, so more may come";
    }
    Some(out + ".\n")
}

fn clause(
    Change {
        kind,
        target,
        detail,
    }: &Change,
) -> String {
    let target = target.as_ref().map_or_else(|| "the page".into(), describe);
    let names = match detail.is_empty() {
        true => String::new(),
        false => format!(" ({})", text::plain(detail)),
    };
    match kind.as_str() {
        "class-added" => format!("{target} gained a class{names}"),
        "class-removed" => format!("{target} lost a class{names}"),
        "style" => format!("the style of {target} changed{names}"),
        "attribute" => format!("an attribute of {target} changed{names}"),
        "content" => format!("{target} was redrawn"),
        "painted" => format!("{target} was painted (browser_screenshot shows it)"),
        "scrolled" | "animated" => format!("{target} was {kind}"),
        "media" => format!("the playback of {target} changed"),
        "restless" => format!("{target}, which changes all the time"),
        "unread" => format!("the pixels of {target}"),
        "unread-styles" => "styles that follow the pointer".into(),
        "hidden" => "hidden elements changed".into(),
        "style-sheet" => "the style sheets changed".into(),
        "selection" => "the selected text changed".into(),
        "more" => "more changed".into(),
        _ => format!("{target} changed"),
    }
}

/// The line under the tree of a page that has no content.
pub(super) fn why_blank(status: PageStatus) -> &'static str {
    let has = |fact| status.contains(fact);
    match (has(PageStatus::FAILED), has(PageStatus::WAITING)) {
        _ if !has(PageStatus::BLANK) => "",
        (true, false) => {
            "# The page may have crashed: one of its scripts failed, and it waits for nothing. get_console_messages has the errors.\n"
        }
        (true, true) => {
            "# The page may have crashed: one of its scripts failed, though it still waits for a server or a timer. get_console_messages has the errors.\n"
        }
        (false, true) => "# The page is still loading. Wait for its content with browser_wait.\n",
        (false, false) => "",
    }
}
