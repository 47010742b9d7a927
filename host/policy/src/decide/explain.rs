//! What a tool may do, and which rule decides.

use std::fmt;

use super::call::Call;
use super::check::Checker;
use super::verdict::{Decision, RequestVerdict, Verdict};
use crate::capabilities::Capability;
use crate::config::Config;
use crate::origin::Origin;
use crate::refusal::Refusal;
use crate::zone::{Mode, Zone};

/// The outcome for a call that sets `force` where that helps.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Explanation {
    pub zone: Zone,
    /// `Deny` for every refusal.
    pub mode: Mode,
    /// False where a person is asked whatever the call says, as about a held write.
    pub needs_force: bool,
    pub rule: String,
    /// The evidence, or how an operator would lift the refusal.
    pub detail: Option<String>,
}

impl From<Result<Decision, Refusal>> for Explanation {
    fn from(outcome: Result<Decision, Refusal>) -> Self {
        match outcome {
            Ok(decision) => Self {
                zone: decision.zone,
                mode: decision.mode,
                needs_force: decision.mode != Mode::Allow,
                rule: decision.rule.to_string(),
                detail: decision.evidence,
            },
            Err(refusal) => Self {
                zone: refusal.zone,
                mode: Mode::Deny,
                needs_force: false,
                rule: refusal.rule.to_string(),
                detail: Some(refusal.how_to_run()),
            },
        }
    }
}

impl From<Verdict> for Explanation {
    fn from(verdict: Verdict) -> Self {
        Self::from(match verdict {
            Verdict::Allow(decision) => Ok(decision),
            Verdict::Ask(pending) => Ok(pending.decision),
            Verdict::Refuse(refusal) => Err(refusal),
        })
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.mode {
            Mode::Allow => "allowed",
            Mode::Force => "needs force",
            Mode::Confirm if self.needs_force => "needs force and approval",
            Mode::Confirm => "asks a person",
            Mode::Deny => "denied",
        })
    }
}

pub(super) fn request(verdict: RequestVerdict) -> Explanation {
    match verdict {
        RequestVerdict::Free(rule) => Explanation {
            zone: Zone::Green,
            mode: Mode::Allow,
            needs_force: false,
            rule: rule.map_or("no rule holds it back".into(), |rule| rule.to_string()),
            detail: None,
        },
        RequestVerdict::Held(hold) => Explanation {
            needs_force: hold.rule().is_request_rule(),
            ..Ok(hold.approved(false)).into()
        },
        RequestVerdict::Judged(verdict) => verdict.into(),
    }
}

/// A capability that comes with another needs both, so the stricter one is shown.
pub(super) fn capability(
    config: &Config,
    call: &Call,
    capability: Capability,
    url: &str,
) -> Explanation {
    let checker = Checker {
        config,
        calls: std::slice::from_ref(call),
        force: true,
    };
    let at = Origin::parse(url);
    let explain = |capability| Explanation::from(checker.capability(capability, at.as_ref()));
    let own = explain(capability);
    let parent = capability.comes_with().map(explain);
    parent
        .filter(|parent| parent.mode > own.mode)
        .unwrap_or(own)
}
