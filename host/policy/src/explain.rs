//! What a tool may do, and which rule decides. The answers come from real
//! grants, so they cannot drift from what is enforced.

use std::fmt;
use std::sync::Arc;

use url::Url;

use crate::{
    Call, Capability, Decision, Evidence, Gesture, Mode, Policy, Refusal, Subject, Verdict, Zone,
};

/// The outcome for a call that sets `force` where that helps.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Explanation {
    pub zone: Zone,
    /// `Deny` for every refusal.
    pub mode: Mode,
    pub rule: String,
    /// The evidence, or how an operator would lift the refusal.
    pub detail: Option<String>,
}

impl From<Result<Decision, Refusal>> for Explanation {
    fn from(outcome: Result<Decision, Refusal>) -> Self {
        match outcome {
            Ok(Decision {
                zone,
                mode,
                rule,
                evidence,
                ..
            }) => Self {
                zone,
                mode,
                rule,
                detail: evidence,
            },
            Err(Refusal {
                zone,
                rule,
                how_to_run,
                ..
            }) => Self {
                zone,
                mode: Mode::Deny,
                rule,
                detail: Some(how_to_run),
            },
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.mode {
            Mode::Allow => "allowed",
            Mode::Force => "needs force",
            Mode::Confirm => "needs force and approval",
            Mode::Deny => "denied",
        })
    }
}

impl Policy {
    /// One capability of a tool, on a page at `url`.
    pub fn explain(
        self: &Arc<Self>,
        call: &Call,
        capability: Capability,
        url: &str,
    ) -> Explanation {
        let grant = self.grant(call.clone(), true);
        let own = Explanation::from(grant.standing(capability, url));
        let input = (capability == Capability::RiskyInput)
            .then(|| Explanation::from(grant.standing(Capability::Input, url)));
        input.filter(|input| input.mode > own.mode).unwrap_or(own)
    }

    /// A click on a plain button with this name, with nothing around it.
    pub fn explain_button(self: &Arc<Self>, call: &Call, name: &str, url: &str) -> Explanation {
        let subject = Subject::Element(Evidence::of_button(name));
        outcome(
            self.grant(call.clone(), true)
                .input(url, Gesture::Click, &subject),
        )
    }

    /// A request from a page at `page_url`. None if no rule is about it.
    pub fn explain_request(
        self: &Arc<Self>,
        call: &Call,
        method: &str,
        url: &Url,
        page_url: &str,
    ) -> Option<Explanation> {
        self.grant(call.clone(), true)
            .request(method, url, page_url)
            .map(outcome)
    }
}

fn outcome<T>(verdict: Verdict<T>) -> Explanation {
    Explanation::from(match verdict {
        Verdict::Allow(allowed) => Ok(allowed.decision),
        Verdict::Ask(pending) => Ok(pending.decision().clone()),
        Verdict::Refuse(refusal) => Err(refusal),
    })
}
