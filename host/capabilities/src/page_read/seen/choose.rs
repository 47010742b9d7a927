//! Choosing the few new facts that tell whether an action worked.

use std::cmp::Reverse;
use std::collections::HashSet;

use tabwarden_access::seen::names_total;

use super::facts::{Fact, Facts, Kind, has_digit};

const MAX_CHOSEN: usize = 10;
/// Of a new page, only this many facts are looked at.
const MAX_CANDIDATES: usize = 2000;
/// More new rows or texts than this are a new view, and not the result of one action.
const FEW: usize = 5;
/// A new page with more texts is prose, in which a word such as "error" reports nothing.
const MAX_PROSE: usize = 30;
const MIN_ECHO_BYTES: usize = 3;

const PROBLEM_WORDS: [&str; 12] = [
    "error",
    "fail",
    "could not",
    "couldn't",
    "cannot",
    "can't",
    "unable",
    "invalid",
    "required",
    "not found",
    "went wrong",
    "try again",
];

/// How the page came to be as it is.
pub struct Occasion<'a> {
    /// It is another document or has another path, so its texts may be new with no cause in the action.
    pub is_new_page: bool,
    /// It is much like a page that was shown before, and has gained texts.
    pub has_grown: bool,
    /// What the agent has entered into fields.
    pub entered: &'a [String],
    /// Those of the facts that were there before.
    pub shapes: &'a HashSet<u64>,
}

/// In the order in which they are asserted, with what may soon go first.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Rank {
    Message,
    Dialog,
    Heading,
    Total,
    Row,
    Text,
    Control,
}

impl Rank {
    fn share(self) -> usize {
        match self {
            Self::Dialog | Self::Control => 1,
            Self::Heading => 2,
            Self::Message | Self::Total | Self::Row | Self::Text => 3,
        }
    }
}

pub fn choose<'a>(facts: &Facts, new: &[&'a Fact], occasion: &Occasion) -> Vec<&'a Fact> {
    let count = |kind| {
        new.iter()
            .filter(|fact| fact.kind == kind && !fact.is_aside)
            .count()
    };
    let (rows, texts) = (count(Kind::Row), count(Kind::Text));
    let is_loose = occasion.is_new_page;
    let first_row = new
        .iter()
        .find(|fact| fact.kind == Kind::Row)
        .map(|fact| fact.at);
    let mut ranked = Vec::new();
    for &fact in new.iter().take(MAX_CANDIDATES) {
        let any = |test: &dyn Fn(&str) -> bool| facts.texts(fact).any(test);
        let is_echo = any(&|text| {
            (occasion.entered.iter())
                .any(|it| it.len() >= MIN_ECHO_BYTES && text.contains(it.trim()))
        });
        let is_problem = any(&|text| {
            let text = text.to_lowercase();
            text.len() < 200 && PROBLEM_WORDS.iter().any(|word| text.contains(word))
        });
        let has_number = any(&has_digit);
        let is_total =
            has_number && any(&|text| text.len() < 60 && !text.contains('\n') && names_total(text));
        let is_changed_number = has_number && !is_loose && occasion.shapes.contains(&fact.shape);
        let rank = match fact.kind {
            Kind::Message => Rank::Message,
            Kind::Dialog => Rank::Dialog,
            _ if is_total => Rank::Total,
            _ if is_loose && fact.is_aside && !is_echo && fact.kind != Kind::Heading => continue,
            Kind::Heading => Rank::Heading,
            Kind::Row if is_echo || rows <= FEW || (!is_loose && first_row == Some(fact.at)) => {
                Rank::Row
            }
            Kind::Text | Kind::Control if is_changed_number => Rank::Total,
            Kind::Text if is_echo || !is_loose || (is_problem && texts <= MAX_PROSE) => Rank::Text,
            Kind::Text if occasion.has_grown && texts <= FEW => Rank::Text,
            Kind::Control if !is_loose => Rank::Control,
            _ => continue,
        };
        ranked.push((
            rank,
            Reverse((is_total, is_echo, is_problem, !fact.is_aside)),
            fact,
        ));
    }
    ranked.sort_by_key(|(rank, weight, _)| (*rank, *weight));
    let mut chosen = Vec::new();
    for group in ranked.chunk_by(|a, b| a.0 == b.0) {
        let share = match group[0].0 {
            // A new page's later headings may be those of its content, which changes.
            Rank::Heading if is_loose => 1,
            Rank::Control if chosen.len() > 1 => 0,
            rank => rank.share(),
        };
        chosen.extend(group.iter().take(share).map(|(.., fact)| *fact));
    }
    if chosen.is_empty() && is_loose {
        let is_plain = |fact: &&&Fact| fact.kind == Kind::Text && !facts.texts(fact).any(has_digit);
        chosen.extend(new.iter().find(is_plain).copied());
    }
    chosen.truncate(MAX_CHOSEN);
    chosen
}
