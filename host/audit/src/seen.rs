//! What a page showed, and what was checked of it, in enough detail to assert it again.

use std::ops::Not;

use serde::{Deserialize, Serialize};

/// A few things that differ from what the agent was shown before.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seen {
    /// The tab's number in its session.
    pub tab: u32,
    /// The most telling first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub appeared: Vec<Shown>,
    /// Rows and dialogs of which nothing is left.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gone: Vec<Shown>,
    /// What the tab's last record has as appeared, and is no longer there.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub passed: Vec<Shown>,
    /// Texts like ones that were recorded, which have turned out to change by themselves.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ticking: Vec<Shown>,
    /// Something appeared on a private site, and is left out.
    #[serde(skip_serializing_if = "Not::not")]
    pub private: bool,
}

/// An element or a text. In its texts, `…` stands for anything.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shown {
    /// An ARIA role, or `text`.
    pub role: String,
    /// The text, or the element's name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// The words before a bare number.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub label: String,
    /// What a row or a message holds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Shown>,
    /// How many like it were there before.
    #[serde(skip_serializing_if = "is_zero")]
    pub nth: u32,
    /// The text is all that its element holds.
    #[serde(skip_serializing_if = "Not::not")]
    pub whole: bool,
    /// The DOM may lack some of its spaces.
    #[serde(skip_serializing_if = "Not::not")]
    pub spaced: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub framed: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "that", rename_all = "kebab-case")]
pub enum Check {
    Visible(Selection),
    Hidden(Selection),
    /// A part of the URL. With `*` for any text, it reaches the URL's end.
    UrlMatches {
        pattern: String,
    },
    UrlDiffers {
        pattern: String,
    },
    /// Of an element that a test has no way to find.
    Unnamed {
        visible: bool,
    },
}

/// One place among the visible matches of a search.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    #[serde(flatten)]
    pub search: Search,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<Search>,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub nth: u32,
    /// Matches in frames count too.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub framed: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub by: By,
    pub value: String,
    /// With a role.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub exact: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum By {
    Css,
    Role,
    Label,
    Text,
    Placeholder,
    TestId,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl Seen {
    pub(crate) fn texts(&mut self) -> Vec<&mut String> {
        let groups = [
            &mut self.appeared,
            &mut self.gone,
            &mut self.passed,
            &mut self.ticking,
        ];
        groups
            .into_iter()
            .flatten()
            .flat_map(Shown::texts)
            .collect()
    }
}

impl Shown {
    pub const TEXT: &str = "text";

    fn texts(&mut self) -> Vec<&mut String> {
        let parts = self.parts.iter_mut().flat_map(Self::texts);
        [&mut self.text, &mut self.label]
            .into_iter()
            .chain(parts)
            .collect()
    }
}

impl Check {
    pub(crate) fn texts(&mut self) -> Vec<&mut String> {
        match self {
            Self::Visible(selection) | Self::Hidden(selection) => {
                let searches = [&mut selection.search]
                    .into_iter()
                    .chain(&mut selection.within);
                searches
                    .flat_map(|search| [&mut search.value].into_iter().chain(&mut search.name))
                    .collect()
            }
            Self::UrlMatches { pattern } | Self::UrlDiffers { pattern } => vec![pattern],
            Self::Unnamed { .. } => Vec::new(),
        }
    }
}
