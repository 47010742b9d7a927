//! The lines about what happened on the side.

use tabwarden_policy::Capability;

use super::clip;
use crate::Note;

const MOST_OF_A_RANK: usize = 5;
const LONGEST: usize = 400;

/// What a line is about, most important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Loss,
    Dialog,
    Blocked,
    Input,
    Tab,
    Download,
    Status,
    Message,
    Request,
    Pending,
}

#[derive(Clone, Default)]
pub struct Notes {
    lines: Vec<(Rank, String, u64)>,
    /// For each rank, how many did not fit.
    overflow: std::collections::BTreeMap<Rank, u64>,
}

impl Notes {
    pub fn add(&mut self, rank: Rank, text: String) {
        if let Some(line) = self.lines.iter_mut().find(|line| line.1 == text) {
            line.2 += 1;
        } else if self.lines.iter().filter(|line| line.0 == rank).count() < MOST_OF_A_RANK {
            self.lines.push((rank, text, 1));
        } else {
            *self.overflow.entry(rank).or_default() += 1;
        }
    }

    pub fn has(&self, rank: Rank) -> bool {
        self.lines.iter().any(|line| line.0 == rank)
    }

    pub fn render(mut self, mask: impl Fn(&str) -> String) -> Vec<Note> {
        self.lines.extend(
            self.overflow
                .into_iter()
                .map(|(rank, count)| (rank, format!("And {count} more {}.", rank.plural()), 1)),
        );
        self.lines.sort_by_key(|line| line.0);
        let render = |(rank, text, count): (Rank, String, u64)| {
            let text = clip(&mask(&text), LONGEST);
            Note {
                text: if count > 1 {
                    format!("{text} ({count} times)")
                } else {
                    text
                },
                shows: rank.shows(),
            }
        };
        self.lines.into_iter().map(render).collect()
    }
}

impl Rank {
    fn shows(self) -> Option<Capability> {
        match self {
            Self::Request => Some(Capability::NetworkRead),
            Self::Message => Some(Capability::PageRead),
            _ => None,
        }
    }

    fn plural(self) -> &'static str {
        match self {
            Self::Loss => "tabs are gone",
            Self::Dialog => "dialogs",
            Self::Blocked => "blocked requests",
            Self::Input => "such input problems",
            Self::Tab => "new tabs",
            Self::Download => "downloads",
            Self::Status | Self::Request => "failed requests",
            Self::Message => "messages",
            Self::Pending => "pending",
        }
    }
}
