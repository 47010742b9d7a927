//! Reading text as a person sees it, whatever its case, spacing or look-alike letters.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

/// What comes before a letter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    None,
    /// Something that a reader may not see, or a script without spaces.
    Faint,
    Clear,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Letter {
    /// In lower case.
    pub exact: char,
    /// Without its accents as well.
    pub bare: char,
    pub gap: Gap,
}

/// The letters of a text, without what lies between them.
#[derive(Debug)]
pub(super) struct Letters(pub Vec<Letter>);

const LATIN: &str = "aeopcxyijsdlABEKMHOPCTXYIJSoaviABEZHIKMNOPTYX";
const LOOK_ALIKES: &str = "аеорсхуіјѕԁӏАВЕКМНОРСТХУІЈЅοανιΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";

impl Letters {
    pub fn of(text: &str) -> Self {
        let mut letters: Vec<Letter> = Vec::new();
        let mut gap = Gap::Clear;
        // Compatibility forms would turn a hair space into a plain one.
        let marked = text.chars().map(|c| {
            if matches!(c, '\u{2006}' | '\u{2009}' | '\u{200a}' | '\u{202f}') {
                '\u{200b}'
            } else {
                c
            }
        });
        let normal: String = marked.nfkc().collect();
        // Catalan's "l·l" is one letter, which tells its "cancel·la" from Italian's "cancella".
        let normal = normal.replace("l·l", "ŀ").replace("L·L", "ŀ");
        for c in normal
            .split_inclusive(' ')
            .flat_map(one_script)
            .flat_map(char::to_lowercase)
        {
            if is_invisible(c) {
                gap = if gap == Gap::None { Gap::Faint } else { gap };
            } else if c == '\u{640}' || (is_combining_mark(c) && !is_spelling_mark(c)) {
                // An accent with no composed form, or a stretched Arabic letter.
            } else if c.is_alphanumeric() || is_combining_mark(c) || c == '🗑' {
                let after_unspaced = letters.last().is_some_and(|last| is_unspaced(last.exact));
                if gap == Gap::None && (is_unspaced(c) || after_unspaced) {
                    gap = Gap::Faint;
                }
                let (exact, count) = match c {
                    'ß' => ('s', 2),
                    'ς' => ('σ', 1),
                    'ı' => ('i', 1),
                    _ => (c, 1),
                };
                for _ in 0..count {
                    letters.push(Letter {
                        exact,
                        bare: bare(exact),
                        gap,
                    });
                    gap = Gap::None;
                }
            } else {
                gap = Gap::Clear;
            }
        }
        Self(letters)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether a word may start at this index, or end just before it.
    pub fn is_boundary(&self, index: usize) -> bool {
        self.0
            .get(index)
            .is_none_or(|letter| letter.gap != Gap::None)
    }

    /// About how many words a part holds. Numbers do not count.
    pub fn words(&self, range: Range<usize>) -> usize {
        let part = self.0.get(range).unwrap_or_default();
        let unspaced = part.iter().filter(|each| is_unspaced(each.exact));
        // A Chinese character says about half a word, and a Thai letter a fifth.
        let tenths: usize = unspaced
            .map(|each| if each.exact > '\u{3400}' { 5 } else { 2 })
            .sum();
        let spaced = part.iter().filter(|each| {
            each.gap == Gap::Clear && each.exact.is_alphabetic() && !is_unspaced(each.exact)
        });
        spaced.count() + tenths.div_ceil(10)
    }

    /// A part, spelled out for a message.
    pub fn show(&self, range: Range<usize>) -> String {
        let mut text = String::new();
        for letter in &self.0[range] {
            if letter.gap == Gap::Clear && !text.is_empty() {
                text.push(' ');
            }
            text.push(letter.exact);
        }
        text
    }
}

/// The text without invisible characters, and with white space collapsed.
pub(crate) fn plain(text: &str) -> String {
    let visible: String = text.nfkc().filter(|c| !is_invisible(*c)).collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Splits an identifier such as `confirmDelete` into words.
pub(super) fn spaced(identifier: &str) -> String {
    let mut text = String::new();
    let mut after_lower = false;
    for c in identifier.chars() {
        if after_lower && c.is_uppercase() {
            text.push(' ');
        }
        after_lower = c.is_lowercase();
        text.push(c);
    }
    text
}

/// Respells a word that mixes Latin with Cyrillic or Greek in one of them.
fn one_script(word: &str) -> Vec<char> {
    let foreign = |c: &char| matches!(c, '\u{370}'..='\u{52f}');
    let mut letters: Vec<char> = word.chars().collect();
    if letters.iter().any(char::is_ascii_alphabetic) && letters.iter().any(foreign) {
        let to_latin = letters
            .iter()
            .copied()
            .filter(foreign)
            .all(|c| LOOK_ALIKES.contains(c));
        let (from, to) = if to_latin {
            (LOOK_ALIKES, LATIN)
        } else {
            (LATIN, LOOK_ALIKES)
        };
        for letter in &mut letters {
            *letter = from
                .chars()
                .zip(to.chars())
                .find(|pair| pair.0 == *letter)
                .map_or(*letter, |pair| pair.1);
        }
    }
    letters
}

fn bare(c: char) -> char {
    if c.is_ascii() || matches!(c, '\u{900}'..='\u{1dff}' | '\u{2000}'..) {
        return c;
    }
    let mut base = None;
    decompose_canonical(c, |part| base = base.or(Some(part)));
    base.unwrap_or(c)
}

fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
        | '\u{e0000}'..='\u{e01ef}')
}

/// The vowel and tone marks of Indic scripts and Thai, which are part of a word's spelling.
fn is_spelling_mark(c: char) -> bool {
    matches!(c, '\u{900}'..='\u{eff}')
}

/// Thai, Japanese and Chinese, and Korean, whose verbs run on into their endings.
pub(super) fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}
