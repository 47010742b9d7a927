//! The three answers that a grant gives, and asking a person.

use std::fmt;

use super::Grant;
use crate::origin::Origin;
use crate::{Capability, Mode, Refusal, Zone};

/// A decision in favour of something, for the audit log.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Decision {
    /// None for a request.
    pub capability: Option<Capability>,
    pub zone: Zone,
    pub mode: Mode,
    /// The rule that decided, such as `zones.yellow.mode`.
    pub rule: String,
    /// Why an element or a request has its zone.
    pub evidence: Option<String>,
    /// A person said yes.
    pub approved: bool,
}

impl Decision {
    /// Whether the action must not run unless it is in the audit log.
    pub fn is_red(&self) -> bool {
        self.zone == Zone::Red || self.capability == Some(Capability::RiskyInput)
    }
}

/// A permit with the decision behind it.
#[derive(Debug)]
pub struct Allowed<T> {
    pub permit: T,
    pub decision: Decision,
}

#[derive(Debug)]
#[must_use]
pub enum Verdict<T> {
    Allow(Allowed<T>),
    /// Put [`Pending::question`] to a person, and give their answer to [`Pending::answer`].
    Ask(Pending<T>),
    Refuse(Refusal),
}

impl<T> Verdict<T> {
    /// The outcome where there is nobody to ask.
    pub fn unasked(self) -> Result<Allowed<T>, Refusal> {
        match self {
            Self::Allow(allowed) => Ok(allowed),
            Self::Ask(pending) => pending.answer(Answer::CannotAsk),
            Self::Refuse(refusal) => Err(refusal),
        }
    }
}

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

/// What came of asking.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Approved,
    Declined,
    TimedOut,
    /// The client has no elicitation, or there is no terminal.
    CannotAsk,
}

/// A permit that is held back until a person answers. It is good for one action.
#[derive(Debug)]
pub struct Pending<T> {
    pub(super) question: Box<Question>,
    pub(super) held: Allowed<T>,
    pub(super) grant: Grant,
    pub(super) at: Option<Origin>,
}

impl<T> Pending<T> {
    pub fn question(&self) -> &Question {
        &self.question
    }

    pub(crate) fn decision(&self) -> &Decision {
        &self.held.decision
    }

    pub fn answer(self, answer: Answer) -> Result<Allowed<T>, Refusal> {
        let Self {
            mut held,
            grant,
            at,
            ..
        } = self;
        let Decision {
            capability,
            zone,
            ref rule,
            ..
        } = held.decision;
        let setting = format!("an operator can change the mode \"confirm\" in the policy ({rule})");
        let (outcome, how) = match answer {
            Answer::Approved => {
                let mut spent = grant.spent();
                spent.red_approved |= held.decision.is_red() && capability.is_some();
                spent
                    .approved
                    .extend(capability.map(|capability| (capability, at)));
                held.decision.approved = true;
                return Ok(held);
            }
            Answer::Declined => (
                "the person declined",
                format!("Do not try again unless the user asks for it. Only {setting}."),
            ),
            Answer::TimedOut => (
                "the request timed out with no answer",
                format!("Try again when someone is there to approve, or {setting}."),
            ),
            Answer::CannotAsk => (
                "this client cannot ask for one (that takes MCP elicitation, or a terminal)",
                format!("Use a client that supports elicitation, or {setting}."),
            ),
        };
        let reason = format!(
            "This {zone}-zone action needs a person's approval, and {outcome}. It was not done."
        );
        Err(Refusal {
            capability,
            ..Refusal::new(zone, rule, reason, how)
        })
    }
}
