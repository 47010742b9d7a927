//! Reading text that others wrote, and making it safe to show.

mod decode;
mod invisible;
mod read;

use std::borrow::Cow;

pub use decode::{Decoded, decode};
pub use invisible::without_invisible;
pub use read::{MAX_DATA_MIB, MAX_TEXT_MIB, read_all, read_file, read_line, read_lines};

/// Whether a character could move a terminal's cursor, break a line unseen or reorder text.
fn is_unsafe(c: char) -> bool {
    (c.is_control() && c != '\n' && c != '\t')
        || matches!(c, '\u{2028}' | '\u{2029}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Replaces every control character but newline and tab, and drops [invisible text](without_invisible).
pub fn printable(text: &str) -> Cow<'_, str> {
    let text = without_invisible(text);
    if !text.contains(is_unsafe) {
        return text;
    }
    text.replace("\r\n", "\n")
        .replace(is_unsafe, "\u{fffd}")
        .into()
}

/// Like [`printable`], for JSON. A control character is escaped, which keeps its value.
pub fn printable_json(json: &str) -> Cow<'_, str> {
    match without_invisible(json) {
        Cow::Borrowed(json) => escape(json, is_unsafe),
        Cow::Owned(json) => escape(&json, is_unsafe).into_owned().into(),
    }
}

/// JSON with the same value, and every control and invisible character as an escape.
pub fn escaped_json(json: &str) -> Cow<'_, str> {
    escape(json, |c| is_unsafe(c) || invisible::is_invisible(c))
}

fn escape(json: &str, is_escaped: fn(char) -> bool) -> Cow<'_, str> {
    if !json.contains(is_escaped) {
        return json.into();
    }
    let mut safe = String::with_capacity(json.len());
    for c in json.chars() {
        match c {
            // Valid JSON holds a bare one only between tokens.
            '\r' => {}
            c if is_escaped(c) => {
                let units = c.encode_utf16(&mut [0; 2]).to_vec();
                safe.extend(units.iter().map(|unit| format!("\\u{unit:04x}")));
            }
            c => safe.push(c),
        }
    }
    safe.into()
}

/// Like [`line`], with its spaces as they are, as a path needs them. Only the space around a line
/// break or a tab is collapsed.
pub fn exact_line(text: &str, max: usize) -> String {
    let parts = text.split(['\n', '\r', '\t', '\u{2028}', '\u{2029}']);
    let parts: Vec<_> = parts.map(str::trim).filter(|it| !it.is_empty()).collect();
    shorten(printable(&parts.join(" ")).into_owned(), max)
}

/// One printable line of at most `max` characters, with its whitespace collapsed.
pub fn line(text: &str, max: usize) -> String {
    let mut line = String::new();
    for word in without_invisible(text).split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(&printable(start(word, max + 2)));
        if line.len() > max * 4 + 4 {
            break;
        }
    }
    shorten(line, max)
}

fn shorten(line: String, max: usize) -> String {
    match length(&line) > max {
        true => format!("{}…", start(&line, max.saturating_sub(1))),
        false => line,
    }
}

/// The length in UTF-16 units. No client counts a text as longer.
pub fn length(text: &str) -> usize {
    match text.is_ascii() {
        true => text.len(),
        false => text.chars().map(char::len_utf16).sum(),
    }
}

/// The longest start of a text whose [`length`] is at most `max`.
pub fn start(text: &str, max: usize) -> &str {
    let mut used = 0;
    for (index, c) in text.char_indices() {
        used += c.len_utf16();
        if used > max {
            return &text[..index];
        }
    }
    text
}

/// The first `max` characters of a text, with an ellipsis if there are more.
pub fn clip(text: &str, max: usize) -> String {
    match text.char_indices().nth(max) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A clause with a full stop, unless it ends in a quotation that has one.
pub fn sentence(clause: &str) -> String {
    let stop = if clause.ends_with(".\"") { "" } else { "." };
    [clause, stop].concat()
}

/// The candidate that `word` is a slip for, if any: one that is spelled nearly the same, that it
/// shortens, or that it adds whole words to.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = start(word, 100).to_lowercase();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let longest = word.chars().count().max(candidate.chars().count());
        let is_typo = strsim::damerau_levenshtein(&word, &candidate) <= (longest / 4).max(1);
        let has_words = |whole: &str, part: &str| {
            let mut words = whole.split(['_', '-']);
            (part.split(['_', '-'])).all(|wanted| words.any(|word| word == wanted))
        };
        let is_part = word.len().min(candidate.len()) > 2
            && (candidate.starts_with(&word)
                || word.starts_with(&candidate)
                || has_words(&word, &candidate)
                || has_words(&candidate, &word));
        (is_typo || is_part).then(|| {
            strsim::normalized_damerau_levenshtein(&word, &candidate)
                + strsim::jaro_winkler(&word, &candidate)
        })
    };
    candidates
        .into_iter()
        .filter_map(|candidate| Some((likeness(candidate)?, candidate)))
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_line_cannot_start_another_or_hold_an_escape() {
        assert_eq!(
            line("a\nConsole: clean\u{2028}\x1b[2J", 80),
            "a Console: clean \u{fffd}[2J"
        );
    }

    #[test]
    fn the_closest_name_survives_a_typo_or_another_case() {
        let names = ["url", "history", "fullPage", "value", "values"];
        assert_eq!(closest("ulr", names), Some("url"));
        assert_eq!(closest("full_page", names), Some("fullPage"));
        assert_eq!(closest("Value", names), Some("value"));
        assert_eq!(closest("page_url", names), Some("url"));
        assert_eq!(closest("selector", names), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_line_is_bounded_and_printable(text in any::<Vec<char>>(), max in 1usize..40) {
            let text = String::from_iter(text);
            for line in [line(&text, max), exact_line(&text, max)] {
                prop_assert!(length(&line) <= max);
                prop_assert!(!line.contains(|c: char| c.is_control() || is_unsafe(c)));
            }
        }

        #[test]
        fn escaped_json_keeps_its_value_and_hides_nothing(text in any::<Vec<char>>()) {
            let text = String::from_iter(text) + "\u{e0041}\u{202e}\u{9b}";
            let json = serde_json::to_string(&text).unwrap();
            let safe = escaped_json(&json);
            prop_assert!(!safe.contains(|c| is_unsafe(c) || invisible::is_invisible(c)));
            prop_assert_eq!(serde_json::from_str::<String>(&safe).unwrap(), text);
        }

        #[test]
        fn printable_json_keeps_its_value(text in any::<Vec<char>>()) {
            let text = String::from_iter(text);
            let json = serde_json::to_string(&text).unwrap();
            let safe = printable_json(&json);
            prop_assert!(!safe.contains(is_unsafe));
            prop_assert_eq!(serde_json::from_str::<String>(&safe).unwrap(), without_invisible(&text));
        }
    }
}
