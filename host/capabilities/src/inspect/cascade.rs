//! Which declaration wins, and why each other one loses.

use std::sync::Arc;

use crate::bindings::wit::inspect::Outcome;

/// A line and a column in a style sheet's own text, from 0.
pub type Position = (u32, u32);

/// In ascending order of precedence.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Level {
    Browser,
    Attribute,
    #[default]
    Author,
}

/// A rule, or a `style` attribute.
#[derive(Default)]
pub struct Rule {
    pub level: Level,
    pub is_inline: bool,
    /// 0 for the element's own tree, less for one inside it and more for one around it.
    pub tree: i32,
    /// Rises with each layer, and is highest for a rule in none.
    pub layer_rank: i32,
    pub layer: Option<String>,
    pub specificity: Option<(u32, u32, u32)>,
    pub scope: String,
    pub selector: String,
    pub condition: String,
    /// Whether its condition does not hold.
    pub is_dormant: bool,
    /// The browser's id of its style sheet.
    pub sheet: Option<String>,
    pub position: Option<Position>,
    /// The selectors around it and its own, as they are written. Those of a dormant rule have the
    /// conditions among them.
    pub path: Vec<String>,
    /// How many dormant rules of its sheet have the same path and come before it.
    pub twins: usize,
}

pub struct Declared {
    pub rule: Arc<Rule>,
    pub name: String,
    pub value: String,
    pub is_important: bool,
    pub is_valid: bool,
    pub position: Option<Position>,
    /// The browser lists rules by layer, specificity, proximity and place, weakest first.
    pub order: usize,
}

impl Declared {
    pub fn new(rule: &Arc<Rule>, name: &str, value: &str, order: usize) -> Self {
        let (value, is_important) = match value.rsplit_once('!') {
            Some((value, mark)) if mark.trim().eq_ignore_ascii_case("important") => (value, true),
            _ => (value, false),
        };
        Self {
            rule: Arc::clone(rule),
            name: match name.starts_with("--") {
                true => name.to_owned(),
                false => name.to_ascii_lowercase(),
            },
            value: value.split_whitespace().collect::<Vec<_>>().join(" "),
            is_important,
            is_valid: true,
            position: None,
            order,
        }
    }

    pub fn applies(&self) -> bool {
        self.is_valid && !self.rule.is_dormant
    }

    /// The greatest wins. `!important` reverses the order of origins, trees and layers.
    pub fn strength(&self) -> impl Ord + use<> {
        let (rule, sign) = (&self.rule, if self.is_important { -1 } else { 1 });
        (
            (self.applies(), self.is_important),
            (sign * rule.level as i32, sign * rule.tree),
            (rule.is_inline, sign * rule.layer_rank),
            self.order,
        )
    }

    pub fn outcome(&self, winner: Option<&Self>) -> Outcome {
        let winner = match winner {
            _ if !self.is_valid => return Outcome::Invalid,
            Some(winner) if self.applies() => winner,
            _ => return Outcome::Condition,
        };
        let (own, other) = (&self.rule, &winner.rule);
        let specificities = own.specificity.zip(other.specificity);
        let differences = [
            (std::ptr::eq(self, winner), Outcome::Wins),
            (
                self.is_important != winner.is_important,
                Outcome::Importance,
            ),
            (own.level != other.level, Outcome::Origin),
            (own.tree != other.tree, Outcome::Tree),
            (own.is_inline != other.is_inline, Outcome::Inline),
            (own.layer_rank != other.layer_rank, Outcome::Layer),
            (
                specificities.is_some_and(|(own, other)| own < other),
                Outcome::Specificity,
            ),
            (own.scope != other.scope, Outcome::Proximity),
        ];
        let first = differences.into_iter().find(|(differs, _)| *differs);
        first.map_or(Outcome::Order, |(_, outcome)| outcome)
    }
}
