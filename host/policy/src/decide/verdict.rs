//! The three answers of a grant.

use std::sync::Arc;

use super::usage::Usage;
use crate::approval::{Answer, Question};
use crate::capabilities::Capability;
use crate::origin::Origin;
use crate::refusal::{Cause, Refusal, Rule};
use crate::zone::{Mode, Zone};

/// A decision in favour of something, for the audit log.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Decision {
    /// None for a request.
    pub capability: Option<Capability>,
    pub zone: Zone,
    pub mode: Mode,
    /// The rule that decided, such as `zones.yellow.mode`.
    pub rule: Rule,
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

/// What a grant says about one action.
#[derive(Debug)]
#[must_use]
pub enum Verdict {
    Allow(Decision),
    /// Put [`Pending::question`] to a person, and pass their answer to [`Pending::answer`].
    Ask(Pending),
    Refuse(Refusal),
}

impl Verdict {
    /// The outcome where there is nobody to ask.
    pub fn unasked(self) -> Result<Decision, Refusal> {
        match self {
            Self::Allow(decision) => Ok(decision),
            Self::Ask(pending) => pending.answer(Answer::Unavailable(None)),
            Self::Refuse(refusal) => Err(refusal),
        }
    }
}

/// A decision that waits for a person's answer. It covers one action.
#[derive(Debug)]
pub struct Pending {
    pub(super) question: Box<Question>,
    pub(super) decision: Decision,
    pub(super) usage: Arc<Usage>,
    pub(super) at: Option<Origin>,
}

impl Pending {
    pub fn question(&self) -> &Question {
        &self.question
    }

    pub fn answer(self, answer: Answer) -> Result<Decision, Refusal> {
        let Self {
            decision,
            usage,
            at,
            ..
        } = self;
        let cause = match answer {
            Answer::Approved => {
                if let Some(capability) = decision.capability {
                    usage.approve(capability, at, decision.is_red());
                }
                return Ok(Decision {
                    approved: true,
                    ..decision
                });
            }
            Answer::Declined => Cause::Declined,
            Answer::TimedOut => Cause::ApprovalTimedOut,
            Answer::Unavailable(cause) => Cause::CannotAsk(cause),
        };
        Err(Refusal::new(decision.zone, decision.rule, cause).about(decision.capability))
    }
}
