//! The parts of an outline that hold a text, in context.

use super::outline::{Item, Outline};
use crate::{Attributes, text};

/// The largest row, list item or paragraph that is shown whole around a match.
const MAX_CONTEXT_CHARS: usize = 1_500;

/// The most that is shown of the section under a heading that matches.
const MAX_SECTION_CHARS: usize = 2_500;

/// Stands between two items of one sentence, where the page may or may not have a space.
const ITEM_SEPARATOR: u8 = 0;

pub(super) struct Found<'a> {
    pub matches: usize,
    pub excerpt: Outline<'a>,
}

/// The items that one match lies in.
#[derive(PartialEq)]
struct Hit {
    first: usize,
    last: usize,
    ends_a_word: bool,
}

pub(super) fn find<'a>(outline: &Outline<'a>, words: &str) -> Found<'a> {
    let mut hits = hits(outline, words);
    // Reference pages show `popitem()` for what they link to as `dict.popitem`.
    let anchor = words.trim().trim_end_matches("()");
    let is_anchor = |item: &Item| {
        item.attribute("anchor")
            .is_some_and(|id| id.eq_ignore_ascii_case(anchor))
    };
    for at in (0..outline.len()).filter(|&at| is_anchor(&outline[at])) {
        hits.retain(|hit| !outline.subtree(at).contains(&hit.first));
        hits.push(Hit {
            first: at,
            last: at,
            ends_a_word: true,
        });
    }
    let mut chosen = vec![false; outline.len()];
    let title = |at: usize| {
        [at].into_iter()
            .chain(outline.ancestors(at))
            .find(|&at| matches!(outline[at].role, "heading" | "term"))
    };
    // Where a heading or a term explains the text, other mentions need less around them.
    let is_explained = hits.iter().any(|hit| title(hit.first).is_some());
    // `split` is not asking for all about `splitlines`.
    let is_named = hits
        .iter()
        .any(|hit| hit.ends_a_word && title(hit.first).is_some());
    for hit in &hits {
        chosen[hit.first..=hit.last].fill(true);
        match title(hit.first) {
            Some(title) if is_named && !hit.ends_a_word => {
                chosen[outline.subtree(title)].fill(true)
            }
            Some(title) => choose_section(outline, title, &mut chosen),
            None => choose_context(outline, hit.first, is_explained, &mut chosen),
        }
    }
    Found {
        matches: hits.len(),
        excerpt: outline.excerpt(&chosen),
    }
}

/// Letter case and the amount of whitespace do not count.
fn hits(outline: &Outline, words: &str) -> Vec<Hit> {
    let mut needle = Vec::new();
    push_folded(&mut needle, words);
    let mut haystack = Vec::with_capacity(outline.size);
    let mut starts = Vec::with_capacity(outline.len());
    let is_inline =
        |item: &Item| matches!(item.role, "text" | "link" | "code" | "strong" | "emphasis");
    for (at, item) in outline.items.iter().enumerate() {
        if haystack
            .last()
            .is_some_and(|last| ![b' ', ITEM_SEPARATOR].contains(last))
        {
            haystack.push(if is_inline(item) && is_inline(&outline[at - 1]) {
                ITEM_SEPARATOR
            } else {
                b' '
            });
        }
        starts.push(haystack.len());
        push_folded(&mut haystack, item.name);
        if !item.name.is_empty() && !item.text.is_empty() {
            haystack.push(b' ');
        }
        push_folded(&mut haystack, item.text);
    }
    let item_at = |byte: usize| starts.partition_point(|&start| start <= byte) - 1;
    let mut hits = Vec::new();
    for start in (0..haystack.len()).filter(|&at| needle.first() == Some(&haystack[at])) {
        if let Some(length) = match_length(&haystack[start..], &needle) {
            let goes_on = haystack
                .get(start + length)
                .is_some_and(|&next| next.is_ascii_alphanumeric() || next == b'_');
            hits.push(Hit {
                first: item_at(start),
                last: item_at(start + length - 1),
                ends_a_word: !goes_on,
            });
        }
    }
    // Some things are known only by a placeholder, a link's target or an error message.
    if hits.is_empty() {
        let wanted = text::fold(words);
        let holds = |item: &Item| {
            let mut facts = item.attributes.iter().filter(|(name, _)| name != "partial");
            !wanted.is_empty() && facts.any(|(_, value)| text::fold(value).contains(&wanted))
        };
        hits.extend(
            (0..outline.len())
                .filter(|&at| holds(&outline[at]))
                .map(|at| Hit {
                    first: at,
                    last: at,
                    ends_a_word: true,
                }),
        );
    }
    hits.dedup();
    hits
}

fn push_folded(out: &mut Vec<u8>, words: &str) {
    if !words.is_ascii() {
        return out.extend(text::fold(words).bytes());
    }
    for (nth, word) in words.split_whitespace().enumerate() {
        if nth > 0 {
            out.push(b' ');
        }
        out.extend(word.bytes().map(|byte| byte.to_ascii_lowercase()));
    }
}

fn match_length(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    let mut at = 0;
    for &wanted in needle {
        if *haystack.get(at)? == ITEM_SEPARATOR {
            at += 1;
            if wanted == b' ' {
                continue;
            }
        }
        (*haystack.get(at)? == wanted).then_some(())?;
        at += 1;
    }
    Some(at)
}

/// A term with its definition, or a heading with the start of its section.
fn choose_section(outline: &Outline, title: usize, chosen: &mut [bool]) {
    chosen[outline.subtree(title)].fill(true);
    let after = outline[title].end..outline.inside(outline[title].parent).end;
    if outline[title].role == "term" {
        let siblings = outline
            .siblings(after.clone())
            .skip_while(|&at| outline[at].role == "term");
        let last = siblings
            .take_while(|&at| outline[at].role == "definition")
            .last();
        chosen[after.start..last.map_or(after.start, |at| outline[at].end)].fill(true);
        return;
    }
    let mut used = 0;
    for at in after.take_while(|&at| outline[at].role != "heading") {
        used += outline[at].cost;
        if used > MAX_SECTION_CHARS {
            break;
        }
        chosen[at] = true;
    }
}

fn choose_context(outline: &Outline, hit: usize, is_brief: bool, chosen: &mut [bool]) {
    let around = || {
        [hit]
            .into_iter()
            .chain(outline.ancestors(hit))
            .filter(|&at| outline[at].size <= MAX_CONTEXT_CHARS)
    };
    let record = around().find(|&at| outline[at].is_record());
    let paragraph = around().find(|&at| outline[at].role == "paragraph");
    let unit = record.or(paragraph).filter(|_| !is_brief);
    if let Some(unit) = unit.or(around().next()) {
        chosen[outline.subtree(unit)].fill(true);
    }
    if is_brief {
        return;
    }
    if let Some(row) = record.filter(|&at| outline[at].role == "row") {
        // The column headers say what the cells are.
        let first = outline
            .children(outline[row].parent)
            .take(2)
            .find(|&at| outline[at].role == "row");
        let is_header = |&at: &usize| {
            outline[at].size <= MAX_CONTEXT_CHARS
                && outline
                    .children(Some(at))
                    .any(|cell| outline[cell].role == "columnheader")
        };
        if let Some(header) = first.filter(is_header) {
            chosen[outline.subtree(header)].fill(true);
        }
    } else if record.is_none() {
        // A text is often the caption of the controls after it.
        let start = outline[unit.unwrap_or(hit)].end
            ..outline.inside(outline[unit.unwrap_or(hit)].parent).end;
        let controls = outline.siblings(start).take(2).take_while(|&at| {
            outline[at].reference.is_some() && outline[at].role != outline[hit].role
        });
        controls.for_each(|at| chosen[at] = true);
    }
    if let Some(term) = outline
        .ancestors(hit)
        .find(|&at| outline[at].role == "definition")
        .and_then(|at| outline.previous_sibling(at))
    {
        chosen[term] |= outline[term].role == "term";
    }
}
