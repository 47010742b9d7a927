//! The three answers of a grant.

use std::sync::Arc;

use super::hold::Hold;
use super::usage::Usage;
use crate::approval::{Answer, Question};
use crate::capabilities::Capability;
use crate::origin::Origin;
use crate::refusal::{Cause, Leak, Refusal, Rule, Unapproved};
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
    /// Gives its question, if it has one, these words for the action.
    pub fn about(mut self, action: &str) -> Self {
        if let Self::Ask(pending) = &mut self {
            pending.question.action = action.into();
        }
        self
    }

    /// The outcome where there is nobody to ask.
    pub fn unasked(self) -> Result<Decision, Refusal> {
        match self {
            Self::Allow(decision) => Ok(decision),
            Self::Ask(pending) => pending.answer(Answer::Unavailable(None)),
            Self::Refuse(refusal) => Err(refusal),
        }
    }
}

/// What a policy says about one request.
#[derive(Debug)]
#[must_use]
pub enum RequestVerdict {
    /// Nothing holds it back. The rule is the one that says so, if any does.
    Free(Option<Rule>),
    /// It waits for a person, who is asked about all the writes of an action at once.
    Held(Hold),
    Judged(Verdict),
}

impl RequestVerdict {
    /// The outcome where there is nobody to ask. None means that nothing holds it back.
    pub fn unasked(self) -> Result<Option<Decision>, Refusal> {
        match self {
            Self::Free(_) => Ok(None),
            Self::Held(hold) => {
                Err(hold.refusal(Unapproved::CannotAsk(Some("its page had closed".into()))))
            }
            Self::Judged(verdict) => verdict.unasked().map(Some),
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
    /// Set if the action could carry what was read on a private site.
    pub(super) leak: Option<Leak>,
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
            leak,
            ..
        } = self;
        if let Some((why, leak)) = Unapproved::of(&answer).zip(leak) {
            let rule = Rule::SitePrivate(leak.site);
            let refusal = Refusal::new(decision.zone, rule, Cause::NotShared { why, leak });
            return Err(refusal.about(decision.capability));
        }
        let cause = match answer {
            Answer::Approved | Answer::Remembered => {
                if let Some(capability) = decision.capability {
                    usage.approve(capability, at, decision.is_red());
                }
                return Ok(Decision {
                    approved: true,
                    ..decision
                });
            }
            Answer::Declined => Cause::Declined,
            Answer::Cancelled => Cause::ApprovalCancelled,
            Answer::TimedOut => Cause::ApprovalTimedOut,
            Answer::Unavailable(cause) => Cause::CannotAsk(cause),
        };
        Err(Refusal::new(decision.zone, decision.rule, cause).about(decision.capability))
    }
}
