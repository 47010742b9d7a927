//! Measuring, shortening and quoting text that came from a page.
//!
//! Page text is data. After [`quote`] or [`plain`] it cannot start a line, pass
//! for a ref or drive a terminal.

use std::borrow::Cow;
use std::fmt::Write;

use unicode_normalization::UnicodeNormalization;

/// The length in UTF-16 units, which is the most that any client counts as characters.
pub fn length(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.chars().map(char::len_utf16).sum()
    }
}

/// The longest start of `text` whose characters cost at most `room`.
pub fn prefix(text: &str, room: usize, cost: fn(char) -> usize) -> &str {
    let mut used = 0;
    let over = text.char_indices().find(|&(_, c)| {
        used += cost(c);
        used > room
    });
    &text[..over.map_or(text.len(), |(at, _)| at)]
}

/// Shortens text to `max` characters, with an ellipsis where it was cut.
pub fn clip(text: &str, max: usize) -> Cow<'_, str> {
    if prefix(text, max, char::len_utf16).len() == text.len() {
        return text.into();
    }
    [prefix(text, max.saturating_sub(1), char::len_utf16), "…"]
        .concat()
        .into()
}

/// A count with its noun: `1 row`, `2 rows`.
pub fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

/// The form in which two texts that read alike are equal: in lower case, with whitespace collapsed
/// and accents composed, and with no direction marks, soft hyphens or zero-width characters.
pub fn fold(text: &str) -> String {
    let lower = if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        let drawn = text.chars().filter(|&c| !is_ignorable(c));
        // A model types the plain apostrophe, and pages use the curly one.
        drawn
            .nfc()
            .collect::<String>()
            .to_lowercase()
            .replace('’', "'")
    };
    lower.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Unicode's `Default_Ignorable_Code_Point`.
fn is_ignorable(c: char) -> bool {
    matches!(
        c,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{115f}'..='\u{1160}'
            | '\u{17b4}'..='\u{17b5}'
            | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{3164}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{ffa0}'
            | '\u{fff0}'..='\u{fff8}'
            | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d173}'..='\u{1d17a}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}

/// The text in double quotes, as both JSON and YAML read it.
pub fn quote(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    push_quoted(&mut out, text);
    out
}

/// The text with no quotes around it, for the rest of a line.
pub fn plain(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    push_escaped(&mut out, text, &[]);
    out
}

/// Like [`plain`], for text whose line breaks and tabs are part of the result.
pub fn block(text: &str) -> String {
    let cells = |line: &str| line.split('\t').map(plain).collect::<Vec<_>>().join("\t");
    text.lines().map(cells).collect::<Vec<_>>().join("\n")
}

/// The same JSON, with the characters escaped that JSON allows and a terminal obeys.
pub fn inert_json(json: &str) -> String {
    if is_harmless(json) {
        return json.to_owned();
    }
    // Outside its strings JSON has none of them, but for whitespace.
    json.split(['\n', '\r', '\t']).map(plain).collect()
}

pub(crate) fn push_quoted(out: &mut String, text: &str) {
    out.push('"');
    push_escaped(out, text, &['"', '\\']);
    out.push('"');
}

fn push_escaped(out: &mut String, text: &str, special: &[char]) {
    if is_harmless(text) && !text.bytes().any(|byte| special.contains(&char::from(byte))) {
        return out.push_str(text);
    }
    for (at, c) in text.char_indices() {
        match c {
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            _ if special.contains(&c) => out.extend(['\\', c]),
            _ if is_control(c) || c == '=' && ends_ref(text, at) => {
                let _ = write!(out, "\\u{:04x}", u32::from(c));
            }
            _ => out.push(c),
        }
    }
}

/// Whether the text can be shown with no escape.
pub(crate) fn is_harmless(text: &str) -> bool {
    // Nearly all text passes this first, byte-wise test.
    text.bytes()
        .all(|byte| (b' '..0x7f).contains(&byte) && byte != b'=')
        || text
            .char_indices()
            .all(|(at, c)| !(is_control(c) || c == '=' && ends_ref(text, at)))
}

/// The most that a character can take once it is escaped and quoted.
pub fn escaped_cost(c: char) -> usize {
    match c {
        '"' | '\\' | '\'' | '\n' | '\t' => 2,
        _ if c == '=' || is_control(c) => 6,
        _ => c.len_utf16(),
    }
}

/// Terminal controls, line separators, what reverses the direction of a line, and what YAML forbids.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Whether the `=` at this byte is that of `[ref=` or of `ref=e1`.
/// Only ASCII counts, since the host drops invisible characters from a result.
fn ends_ref(text: &str, at: usize) -> bool {
    let (before, after) = text.as_bytes().split_at(at);
    let mut before = before.iter().rev().filter(|byte| byte.is_ascii());
    let mut after = after.iter().skip(1).filter(|byte| byte.is_ascii());
    let word = before.by_ref().take(3).map(u8::to_ascii_lowercase);
    word.eq(*b"fer")
        && (before.next() == Some(&b'[')
            || after.next() == Some(&b'e') && after.next().is_some_and(u8::is_ascii_digit))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{config, hostile_text};

    #[test]
    fn a_ref_in_page_text_is_defused_and_a_query_string_is_not() {
        assert_eq!(plain("go [ref=e5]"), "go [ref\\u003de5]");
        assert_eq!(plain("[r\u{e0020}ef=e5]"), "[r\u{e0020}ef\\u003de5]");
        assert_eq!(plain("/a?ref=home"), "/a?ref=home");
    }

    #[test]
    fn texts_that_read_alike_fold_alike() {
        assert_eq!(
            fold("\u{2068}Zoe\u{308}\u{2069}’s\u{a0} \u{200f} hy\u{ad}phen"),
            "zoë's hyphen"
        );
    }

    #[test]
    fn clipping_counts_an_emoji_as_two() {
        assert_eq!(clip("😀😀😀", 5), "😀😀…");
        assert_eq!(clip("abc", 3), "abc");
    }

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn quoted_text_is_one_inert_line_that_reads_back(text in hostile_text()) {
            let quoted = quote(&text);
            prop_assert!(!quoted.chars().any(is_control) && !quoted.contains("[ref="));
            prop_assert!(length(&quoted) <= 2 + text.chars().map(escaped_cost).sum::<usize>());
            prop_assert_eq!(serde_json::from_str::<String>(&quoted).unwrap(), text);
        }
    }
}
