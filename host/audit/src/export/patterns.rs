//! A page's text as the argument of a locator, with room for what varies.

use super::source::{escaped, literal};
use crate::varying::{GAP, Run};

/// Each further wildcard multiplies the work of a match that fails, so the text is cut there.
const MAX_WILDCARDS: usize = 4;
const ANY_VALUE: &str = ".{0,50}";
const ANY_TEXT: &str = ".*";

/// The lasting parts of a text, with a wildcard between each two.
pub(super) struct Pattern<'a> {
    parts: Vec<&'a str>,
    wildcards: Vec<&'static str>,
    open_start: bool,
    open_end: bool,
}

/// How much of an element's text or name a pattern is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Whole,
    /// All but icons and the like at its ends.
    Name,
    /// A part, whose numbers are whole.
    Part,
    /// Any part, in any letter case.
    Loose,
}

impl<'a> Pattern<'a> {
    /// None if no letter or digit lasts. `before` is the text that precedes it.
    pub fn of(before: &str, text: &'a str, run: &Run) -> Option<Self> {
        let (mut parts, mut wildcards, mut done) = (Vec::new(), Vec::new(), 0);
        let mut open_start = false;

        for range in run.varying(before, text) {
            let (part, is_gap) = (
                text[done..range.start].trim(),
                text[range.clone()] == *GAP || text[range.clone()].starts_with('['),
            );
            let wildcard = if is_gap { ANY_TEXT } else { ANY_VALUE };
            done = range.end;
            // The comma between a date and a time goes with them.
            if part.contains(char::is_alphanumeric) {
                parts.push(part);
                wildcards.push(wildcard);
            } else if let Some(last) = wildcards.last_mut() {
                *last = ANY_TEXT;
            } else {
                open_start = true;
            }
        }
        let last = text[done..].trim();
        let open_end = !last.contains(char::is_alphanumeric) || parts.len() > MAX_WILDCARDS;
        if !open_end {
            parts.push(last);
        }
        parts.truncate(MAX_WILDCARDS + 1);
        wildcards.truncate(parts.len().checked_sub(1)?);
        Some(Self {
            parts,
            wildcards,
            open_start,
            open_end,
        })
    }

    /// The text itself, if nothing of it varies.
    pub fn plain(&self) -> Option<&'a str> {
        match self.parts[..] {
            [only] if !self.open_start && !self.open_end => Some(only),
            _ => None,
        }
    }

    /// As a string if that means the same to Playwright, with whether it takes `exact`.
    pub fn argument(&self, extent: Extent, spaced: bool) -> (String, bool) {
        match self.plain() {
            Some(text)
                if matches!(extent, Extent::Whole | Extent::Loose)
                    && !(spaced && text.contains(' ')) =>
            {
                (literal(text), extent == Extent::Whole)
            }
            _ => (self.regex(extent), false),
        }
    }

    pub fn regex(&self, extent: Extent) -> String {
        let is_digit = |c: char| c.is_ascii_digit();
        let start = match extent {
            _ if self.open_start => "",
            Extent::Whole => r"^\s*",
            Extent::Name => r"^\W*",
            Extent::Part if self.parts[0].starts_with(is_digit) => r"(?<!\d[.,]?)",
            _ => "",
        };
        let end = match extent {
            _ if self.open_end => "",
            Extent::Whole => r"\s*$",
            Extent::Name => r"\W*$",
            Extent::Part if self.parts[self.parts.len() - 1].ends_with(is_digit) => r"(?![.,]?\d)",
            _ => "",
        };
        let dot_all = if self.wildcards.is_empty() { "" } else { "s" };
        let any_case = if extent == Extent::Loose { "i" } else { "" };
        format!("/{start}{}{end}/{any_case}{dot_all}", self.body())
    }

    /// With no anchors.
    pub fn body(&self) -> String {
        let mut source = String::new();
        for (at, part) in self.parts.iter().enumerate() {
            let words: Vec<_> = part.split_whitespace().map(escaped).collect();
            source += &words.join(r"\s*");
            // The spaces around a value may be a page's indentation.
            match self.wildcards.get(at) {
                Some(&ANY_VALUE) => source += &format!(r"\s*{ANY_VALUE}\s*"),
                Some(wildcard) => source += wildcard,
                None => {}
            }
        }
        source
    }
}
