//! What one label or one sentence says.

use std::ops::Range;

use super::text::Letters;
use super::vocabulary::{Hit, Sense, search};

/// A text with the terms that were found in it.
pub(super) struct Phrase {
    letters: Letters,
    hits: Vec<Hit>,
}

/// A risky thing that a phrase says to do.
#[derive(Debug, Clone)]
pub(super) struct Risk {
    pub sense: Sense,
    /// The words that say so.
    pub words: String,
    /// How many other words the phrase has.
    pub others: usize,
    /// It starts or ends the phrase, as the verb of a command does.
    pub at_edge: bool,
    /// The word is risky only when it stands alone on a button.
    pub whole: bool,
    /// The words are risky only on a control that posts: on a link, "Change password" opens a form.
    pub posted: bool,
}

impl Risk {
    /// Whether the phrase is a short command, and not a title or a sentence.
    pub fn is_command(&self) -> bool {
        self.at_edge && self.others <= 4 && !self.whole
    }

    pub fn destroys(&self) -> bool {
        matches!(self.sense, Sense::Destroy | Sense::Delete | Sense::Remove)
    }

    pub fn effect(&self) -> &'static str {
        match self.sense {
            Sense::Spend => "spends money",
            Sense::Access => "changes who has access",
            Sense::Ship => "ships to production",
            _ => "destroys data",
        }
    }
}

impl Phrase {
    pub fn of(text: &str) -> Self {
        let letters = Letters::of(text);
        let mut hits = search(&letters);
        // A product is lasting, but not one in a cart.
        let excepted: Vec<Range<usize>> = hits
            .iter()
            .filter(|hit| hit.sense == Sense::Except && hit.partner.is_some())
            .map(|hit| hit.range.clone())
            .collect();
        hits.retain(|hit| hit.sense != Sense::Lasting || !excepted.contains(&hit.range));
        Self { letters, hits }
    }

    /// Whether it has no word. A lone letter is an icon, such as the x that closes.
    pub fn is_blank(&self) -> bool {
        self.words() == 0 || (self.letters.len() == 1 && self.letters.0[0].exact.is_ascii())
    }

    pub fn words(&self) -> usize {
        self.letters.words(0..self.letters.len())
    }

    pub fn has(&self, sense: Sense) -> bool {
        self.found(sense).is_some()
    }

    /// Whether a path lies under something like a cart, whose items cost nothing to lose.
    pub fn is_about_transient(&self) -> bool {
        let of = |sense| self.hits.iter().filter(move |hit| hit.sense == sense);
        let Some(cart) = of(Sense::Cart).next() else {
            return false;
        };
        // What comes before the cart is its owner, as in `/account/cart/remove`.
        of(Sense::Lasting).all(|hit| {
            hit.range.end <= cart.range.start
                || of(Sense::Cart).any(|cart| cart.partner.as_ref() == Some(&hit.range))
        })
    }

    /// The first words of this sense.
    pub fn found(&self, sense: Sense) -> Option<String> {
        self.hits
            .iter()
            .find(|hit| hit.sense == sense)
            .map(|hit| self.show(hit))
    }

    /// The risky things that it says to do, the gravest first.
    pub fn risks(&self) -> Vec<Risk> {
        let mut hits: Vec<_> = self
            .hits
            .iter()
            .filter(|hit| hit.sense <= Sense::Ship && !self.is_excused(hit))
            .collect();
        // A removal can be excused by its place in the page, so it goes last.
        hits.sort_by_key(|hit| (hit.sense == Sense::Remove, hit.sense));
        let risks = hits.into_iter().map(|hit| {
            let span = span(hit);
            let (before, after) = (
                self.letters.words(0..span.start),
                self.letters.words(span.end..self.letters.len()),
            );
            Risk {
                sense: hit.sense,
                words: self.show(hit),
                others: before + after,
                at_edge: before == 0 || after == 0,
                whole: hit.whole,
                posted: hit.posted,
            }
        });
        risks.collect()
    }

    /// Related languages share words, such as "elimina", and the rest of the phrase tells which is meant.
    fn is_excused(&self, hit: &Hit) -> bool {
        let removes = |hit: &Hit| matches!(hit.sense, Sense::Delete | Sense::Remove);
        self.hits
            .iter()
            .filter(|twin| twin.range == hit.range && twin.partner == hit.partner)
            .filter(|twin| twin.sense == hit.sense || (removes(twin) && removes(hit)))
            .any(|twin| self.is_disarmed(twin))
    }

    /// Whether other words of the same language take the harm out of a hit.
    fn is_disarmed(&self, hit: &Hit) -> bool {
        let span = span(hit);
        let destroys = matches!(hit.sense, Sense::Destroy | Sense::Delete | Sense::Remove);
        self.hits
            .iter()
            .filter(|other| other.language == hit.language)
            .any(|other| {
                let apart = other.range.end <= span.start || span.end <= other.range.start;
                let touches = other.range.end == span.start || span.end == other.range.start;
                match other.sense {
                    Sense::Except => {
                        other.range.start < hit.range.end && hit.range.start < other.range.end
                    }
                    Sense::Undo => touches,
                    Sense::About => other.range.end <= span.start,
                    Sense::Topic => touches && !destroys,
                    Sense::Transient => {
                        apart
                            && matches!(hit.sense, Sense::Delete | Sense::Remove)
                            && self.words() <= 7
                            && !self.has(Sense::Lasting)
                    }
                    _ => false,
                }
            })
    }

    fn show(&self, hit: &Hit) -> String {
        let mut parts: Vec<_> = [&hit.range].into_iter().chain(&hit.partner).collect();
        parts.sort_by_key(|range| range.start);
        parts
            .iter()
            .map(|range| self.letters.show((*range).clone()))
            .collect::<Vec<_>>()
            .join(" … ")
    }
}

fn span(hit: &Hit) -> Range<usize> {
    let other = hit.partner.as_ref().unwrap_or(&hit.range);
    hit.range.start.min(other.start)..hit.range.end.max(other.end)
}
