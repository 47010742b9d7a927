//! A call's lines in the audit log, if there is one.

use std::sync::atomic::{AtomicBool, Ordering};

use tabwarden_audit::{Action, AuditLog, Caller, Place, Trail};
use tabwarden_policy::{Decision, Refusal};

use crate::Principal;

pub(super) struct Journal(Option<Trail>);

/// What a decision is about.
#[derive(Default)]
pub(crate) struct Matter {
    /// The page or the frame.
    pub url: String,
    /// None for merely looking.
    pub action: Option<Action>,
    pub place: Option<Place>,
}

impl Matter {
    pub fn new(url: &str, action: impl Into<Option<Action>>) -> Self {
        Self {
            url: url.into(),
            action: action.into(),
            place: None,
        }
    }

    /// An action that an exported test would not repeat.
    pub fn other(url: &str, what: &str) -> Self {
        Self::new(url, Action::Other { what: what.into() })
    }
}

impl Journal {
    pub fn new(log: Option<&AuditLog>, principal: &Principal, caller: Caller) -> Self {
        let caller = Caller {
            key: principal.0.key.clone(),
            ..caller
        };
        Self(log.map(|log| log.trail(caller, principal.0.secrets.clone())))
    }

    /// Fails for a red action that cannot be recorded.
    pub fn allowed(&self, decision: &Decision, matter: Matter) -> Result<(), Refusal> {
        let write =
            |trail: &Trail| trail.allowed(decision, &matter.url, matter.action, matter.place);
        self.0.as_ref().map_or(Ok(()), write)
    }

    pub fn refused(&self, refusal: &Refusal, matter: Matter) {
        if let Some(trail) = &self.0 {
            trail.refused(refusal, &matter.url, matter.action, matter.place);
        }
    }

    /// The last allowed action did not happen.
    pub fn failed(&self) {
        self.0.iter().for_each(Trail::failed);
    }

    pub fn finished(&self, ok: bool, url: &str) {
        static IS_FAILING: AtomicBool = AtomicBool::new(false);
        let Some(trail) = &self.0 else { return };
        trail.finished(ok, url);
        // Said once for each outage, not once for each call.
        let fault = trail.take_fault();
        if !IS_FAILING.swap(fault.is_some(), Ordering::Relaxed)
            && let Some(fault) = fault
        {
            tracing::warn!("The audit log is not being kept, so red actions are refused: {fault}.");
        }
    }
}
