//! Asking a person.

use std::fmt;

use crate::zone::Zone;

/// What a person is shown. Its `Display` is the whole prompt.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Question {
    pub tool: String,
    pub origin: String,
    /// The element, the script, the URL or the request.
    pub action: String,
    pub zone: Zone,
    pub evidence: Option<String>,
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            tool,
            origin,
            action,
            zone,
            evidence,
        } = self;
        write!(
            f,
            "Allow this {zone}-zone action once?\nTool: {tool}\nOrigin: {origin}"
        )?;
        if let Some(evidence) = evidence {
            write!(f, "\nWhy: {evidence}")?;
        }
        // A script must not be able to repaint the terminal or forge a line above.
        f.write_str("\nAction: ")?;
        action.chars().try_for_each(|c| match c {
            '\n' => f.write_str("\n    "),
            '\t' => f.write_str("  "),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                write!(f, "{}", c.escape_unicode())
            }
            _ if c.is_control() => write!(f, "{}", c.escape_unicode()),
            _ => write!(f, "{c}"),
        })
    }
}

/// The outcome of asking.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    Approved,
    Declined,
    TimedOut,
    /// Nobody could be asked, for this cause if it is known. The client may
    /// have no elicitation, or there may be no terminal.
    Unavailable(Option<String>),
}
