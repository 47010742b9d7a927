//! Asking a person.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::zone::Zone;

/// What a person is shown. Its `Display` is the whole prompt.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub tool: String,
    pub origin: String,
    /// The element, the script, the URL or the request.
    pub action: String,
    pub zone: Zone,
    pub evidence: Option<String>,
    /// The requests that wait for the answer, each with a line for what it carries.
    pub requests: Vec<String>,
    /// The kinds of request that [`Answer::Remembered`] allows, in words. With none, it is not offered.
    pub kinds: Vec<String>,
    /// Whether accepting the form approves unless it says no, as under a version 1 policy.
    pub approves_by_default: bool,
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.requests.len() {
            0 => write!(f, "Allow this {}-zone action once?", self.zone)?,
            1 => f.write_str("Send this request?")?,
            _ => f.write_str("Send these requests?")?,
        }
        write!(f, "\nTool: {}\nOrigin: {}", self.tool, self.origin)?;
        if let Some(evidence) = &self.evidence {
            write!(f, "\nWhy: {evidence}")?;
        }
        entry(f, "Action", &self.action)?;
        (self.requests.iter()).try_for_each(|request| entry(f, "Request", request))?;
        (self.kinds.iter()).try_for_each(|kind| entry(f, "Remember allows, for this session", kind))
    }
}

/// A script must not be able to repaint the terminal or forge a line above.
fn entry(f: &mut fmt::Formatter<'_>, label: &str, text: &str) -> fmt::Result {
    write!(f, "\n{label}: ")?;
    text.chars().try_for_each(|c| match c {
        '\n' => f.write_str("\n    "),
        '\t' => f.write_str("  "),
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => write!(f, "{}", c.escape_unicode()),
        _ if c.is_control() => write!(f, "{}", c.escape_unicode()),
        _ => write!(f, "{c}"),
    })
}

/// The outcome of asking.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Approved,
    /// Approved, and so is every later request of the question's kinds.
    Remembered,
    Declined,
    /// The question was closed with no answer. A client with no person at it does that.
    Cancelled,
    TimedOut,
    /// Nobody could be asked, for this cause if it is known. The client may
    /// have no elicitation, or there may be no terminal.
    Unavailable(Option<String>),
}

impl Answer {
    pub fn approves(&self) -> bool {
        matches!(self, Self::Approved | Self::Remembered)
    }
}
