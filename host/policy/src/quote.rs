//! Quoting untrusted text in a message.

use std::sync::LazyLock;

use regex::Regex;

const MAX_CHARS: usize = 160;

/// What is not drawn, or changes how its neighbours are: controls, bidi and other format
/// characters, tags and fillers. The full-width quotation mark could pass for the closing one.
static UNSAFE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u{ff02}]")
        .expect("the pattern is valid")
});

/// Text from a page or a model as a JSON string on one short line. White space of every kind
/// becomes one space, and what a reader could not see is shown as an escape such as `\u202e`.
pub(crate) fn quoted(text: &str) -> String {
    // The cut falls between words, so that a secret without spaces is either
    // whole, and masked later, or absent.
    let mut kept = String::new();
    for word in text.split_whitespace() {
        let limit = MAX_CHARS * if kept.is_empty() { 4 } else { 1 };
        if !kept.is_empty() {
            kept.push(' ');
        }
        let word = escaped(word.chars().take(limit + 1));
        if kept.chars().count() + word.chars().count() > limit {
            kept.push('…');
            break;
        }
        kept.push_str(&word);
    }
    format!("\"{kept}\"")
}

/// A value that is masked already, as a JSON string on one line. It says how much it cuts.
pub fn quoted_value(text: &str, max_chars: usize) -> String {
    let start = escaped(text.chars().take(max_chars));
    match text.chars().count().saturating_sub(max_chars) {
        0 => format!("\"{start}\""),
        more => format!("\"{start}…\" (and {more} more characters)"),
    }
}

fn escaped(word: impl Iterator<Item = char>) -> String {
    let mut text = String::new();
    for c in word {
        match c {
            '"' | '\\' => text.extend(['\\', c]),
            '\n' | '\r' | '\t' => text.extend(c.escape_default()),
            _ if is_unsafe(c) && !is_spelling(c, text.chars().next_back()) => {
                for unit in c.encode_utf16(&mut [0; 2]) {
                    text.push_str(&format!("\\u{unit:04x}"));
                }
            }
            _ => text.push(c),
        }
    }
    text
}

fn is_unsafe(c: char) -> bool {
    match c.is_ascii() {
        true => c.is_control(),
        false => UNSAFE.is_match(c.encode_utf8(&mut [0; 4])),
    }
}

/// Persian, Indic scripts and emoji are written with a single joiner or selector after a character.
fn is_spelling(c: char, previous: Option<char>) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe0f}')
        && previous.is_some_and(|previous| !previous.is_ascii() && !is_unsafe(previous))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn text_cannot_end_its_quotes_start_a_line_or_hide() {
        for (text, expected) in [
            ("a\"\r\nRow: \"b\\", r#""a\" Row: \"b\\""#),
            ("a\u{2028}b\u{2029}c\u{85}d\u{b}e", r#""a b c d e""#),
            ("\u{202e}a\u{2066}\u{200f}", r#""\u202ea\u2066\u200f""#),
            ("\x1b[2J\u{9b}\u{61c}", r#""\u001b[2J\u009b\u061c""#),
            ("a\u{e0041}\u{200d}", r#""a\udb40\udc41\u200d""#),
            ("می\u{200c}شود 🗑\u{fe0f}", "\"می\u{200c}شود 🗑\u{fe0f}\""),
        ] {
            assert_eq!(quoted(text), expected);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_is_one_short_json_string(text in any::<Vec<char>>(), times in 1usize..30) {
            let line = quoted(&String::from_iter(text).repeat(times));
            prop_assert!(serde_json::from_str::<String>(&line).is_ok());
            prop_assert!(line.chars().count() <= MAX_CHARS * 4 + 4);
            prop_assert_eq!(tabwarden_text::line(&line, 2000), line);
        }
    }
}
