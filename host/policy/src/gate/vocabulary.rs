//! Finding the terms of `vocabulary.toml` in a text. That file explains its notation.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::LazyLock;

use serde::Deserialize;

use super::text::{Gap, Letters, is_unspaced};

/// A term shorter than this must keep its accents and its spacing: without
/// them it would be some word of another language.
const SHORT: usize = 5;

/// What a list of terms means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Sense {
    Destroy,
    Delete,
    Remove,
    Spend,
    Access,
    Ship,
    Warning,
    Bin,
    Transient,
    Lasting,
    Except,
    Undo,
    About,
    Topic,
    Yes,
    Calm,
    Article,
    Cart,
    Danger,
    Chosen,
    Narrow,
    Mild,
    Sure,
    Admin,
    Role,
    Save,
    Sql,
    Query,
    Run,
    Export,
    Dry,
    Pull,
}

/// One term found in a text.
#[derive(Debug, Clone)]
pub(super) struct Hit {
    pub sense: Sense,
    pub language: usize,
    /// Of the term's first part.
    pub range: Range<usize>,
    /// Of its second part, if it has one.
    pub partner: Option<Range<usize>>,
    /// The term counts only as the whole text.
    pub whole: bool,
    /// The term counts only on a control that posts.
    pub posted: bool,
}

struct Term {
    sense: Sense,
    language: usize,
    paired: bool,
    posted: bool,
}

/// One way to write one part of a term.
struct Spelling {
    term: usize,
    second: bool,
    /// With its accents, if it is short.
    exact: Option<Vec<char>>,
    words: usize,
    open_start: bool,
    open_end: bool,
    first: bool,
    whole: bool,
}

/// A trie over the bare letters of every spelling.
#[derive(Default)]
struct Vocabulary {
    terms: Vec<Term>,
    edges: HashMap<(u32, char), u32>,
    ends: HashMap<u32, Vec<Spelling>>,
}

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let languages: BTreeMap<String, BTreeMap<Sense, String>> =
        toml::from_str(include_str!("vocabulary.toml")).expect("the built-in vocabulary is valid");
    let mut vocabulary = Vocabulary::default();
    for (language, lists) in languages.values().enumerate() {
        for (&sense, list) in lists {
            for term in list
                .split([',', '\n'])
                .map(str::trim)
                .filter(|term| !term.is_empty())
            {
                vocabulary.add(term, sense, language);
            }
        }
    }
    vocabulary
});

impl Vocabulary {
    fn add(&mut self, text: &str, sense: Sense, language: usize) {
        let term = self.terms.len();
        self.terms.push(Term {
            sense,
            language,
            paired: text.contains('+'),
            posted: text.starts_with('!'),
        });
        for (index, part) in text.trim_start_matches('!').split('+').enumerate() {
            for written in part.split('|').map(str::trim) {
                let letters = Letters::of(written);
                let mut node = 0;
                for letter in &letters.0 {
                    let next = self.edges.len() as u32 + 1;
                    node = *self.edges.entry((node, letter.bare)).or_insert(next);
                }
                let short =
                    letters.len() < SHORT && !letters.0.iter().any(|each| is_unspaced(each.exact));
                self.ends.entry(node).or_default().push(Spelling {
                    term,
                    second: index > 0,
                    exact: short.then(|| letters.0.iter().map(|each| each.exact).collect()),
                    words: letters
                        .0
                        .iter()
                        .filter(|each| each.gap == Gap::Clear)
                        .count(),
                    open_start: written.starts_with('*'),
                    open_end: written.ends_with('*'),
                    first: written.starts_with('^'),
                    whole: written.starts_with('='),
                });
            }
        }
    }
}

impl Spelling {
    fn fits(&self, text: &Letters, range: &Range<usize>) -> bool {
        let found = &text.0[range.clone()];
        let breaks = found[1..]
            .iter()
            .filter(|each| each.gap == Gap::Clear)
            .count();
        let as_written = |exact: &Vec<char>| {
            found.iter().map(|each| &each.exact).eq(exact)
                && (breaks < self.words || breaks == found.len() - 1)
        };
        (self.open_start || text.is_boundary(range.start))
            && (self.open_end || text.is_boundary(range.end))
            // A stem that is pieced together from several words is a coincidence.
            && (!(self.open_start || self.open_end) || breaks < self.words || breaks == found.len() - 1)
            && (!(self.first || self.whole) || range.start == 0)
            && (!self.whole || range.end == text.len())
            && self.exact.as_ref().is_none_or(as_written)
    }
}

/// Every term in the text, in the order of their first parts.
pub(super) fn search(text: &Letters) -> Vec<Hit> {
    let vocabulary = &*VOCABULARY;
    let mut parts: Vec<(&Spelling, Range<usize>)> = Vec::new();
    for start in 0..text.len() {
        let mut node = 0;
        for (index, letter) in text.0.iter().enumerate().skip(start) {
            let Some(&next) = vocabulary.edges.get(&(node, letter.bare)) else {
                break;
            };
            node = next;
            let range = start..index + 1;
            for spelling in vocabulary
                .ends
                .get(&node)
                .into_iter()
                .flatten()
                .filter(|each| each.fits(text, &range))
            {
                let end = (range.end..)
                    .find(|end| text.is_boundary(*end))
                    .unwrap_or(range.end);
                parts.push((spelling, start..end));
            }
        }
    }
    let hits = parts
        .iter()
        .filter(|(spelling, _)| !spelling.second)
        .filter_map(|(spelling, range)| {
            let Term {
                sense,
                language,
                paired,
                posted,
            } = vocabulary.terms[spelling.term];
            let near = |other: &Range<usize>| {
                other != range
                    && text.words(range.end.min(other.end)..range.start.max(other.start)) <= 4
            };
            let partner = parts
                .iter()
                .find(|(other, place)| other.term == spelling.term && other.second && near(place));
            let partner = partner.map(|(_, place)| place.clone());
            (!paired || partner.is_some()).then(|| Hit {
                sense,
                language,
                range: range.clone(),
                partner,
                whole: spelling.whole,
                posted,
            })
        });
    hits.collect()
}
