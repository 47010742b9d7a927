//! What input is aimed at.

use tabwarden_audit::{Action, AuditSubject};
use tabwarden_browser::{Result, Tab};
use tabwarden_policy::{Gesture, Subject};

use crate::access::Access;
use crate::pending_action::{PendingAction, entered_by, facts_of, kind_of};

/// What will receive input. Only the gate can read what the page script found out about it.
#[derive(Clone, PartialEq)]
pub struct InputTarget {
    pub gesture: Gesture,
    pub is_password: bool,
    /// By which the policy judges its frame.
    pub(super) url: String,
    /// The same, but empty in a frame that has no origin of its own. No secret goes there.
    pub(super) own_url: String,
    pub(super) subject: Subject,
    pub(super) element: AimedAt,
}

/// The document and the id of the element that input is for. It has no part in what is judged.
#[derive(Clone, Copy, Default)]
pub(super) struct AimedAt(pub Option<(u64, u32)>);

impl PartialEq for AimedAt {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl InputTarget {
    pub(super) fn audited(&self, action: Action) -> AuditSubject {
        AuditSubject::input(&self.url, &self.subject, action)
    }

    /// Ends the call in a guard's refusal, if there is one.
    pub(super) async fn put_to_guards(
        &self,
        access: &Access,
        tab: &Tab,
        action: &Action,
        typed: &str,
    ) -> Result<()> {
        let call = &access.call;
        // A target with no URL only gets rid of a withheld site's dialog.
        let Some(runner) = call.idle.hook_runner().filter(|_| !self.url.is_empty()) else {
            return Ok(());
        };
        let reference = (self.element.0).and_then(|(document, id)| tab.mint(document, id));
        let mut facts = Vec::from_iter(reference.map(|it| ("ref", it)));
        facts.extend(facts_of(action, &self.subject));
        facts.extend(self.is_password.then(|| ("password", "true".into())));
        let target = self.subject.target().cloned().unwrap_or_default();
        let pending = PendingAction {
            kind: kind_of(action),
            url: self.url.clone(),
            role: target.role,
            name: target.name,
            value: entered_by(action, typed, self.is_password),
            facts,
            words: self.subject.describe(self.gesture),
        };
        let verdict = runner.before_action(call, pending).await;
        Ok(verdict.map_err(|refusal| call.deny(refusal, self.audited(action.clone())))?)
    }
}
