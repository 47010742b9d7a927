//! Input that has been authorized, until it is known whether the page got it.

use tabwarden_audit::Action;
use tabwarden_browser::{Link, Result, Tab, Upload, origin_of};
use tabwarden_policy::{Decision, Verdict};

use super::target::InputTarget;
use crate::access::Access;

/// The right to send one piece of input. Dropped before it is sent, it gives back the call's force.
pub struct Input {
    pub(super) access: Access,
    pub(super) link: Link,
    /// Those of its parts.
    pub(super) origins: Vec<String>,
    /// The tab, and the parts that guards have had, if there are guards.
    pub(super) guarded: Option<(Tab, Vec<InputTarget>)>,
    /// Until it is known whether the page got it.
    pub(super) decisions: Option<Vec<Decision>>,
    /// Input that was sent counts as delivered, unless the page is known not to have seen it.
    pub is_sent: bool,
}

impl Input {
    /// Where its events are sent.
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// Copies files to where the browser can read them, and returns their paths there.
    pub async fn stage(&self, uploads: Vec<Upload>) -> Result<Vec<String>> {
        self.access.session.stage(uploads).await
    }

    /// Judges what a drag is about to drop on, since the page may have changed it.
    pub async fn authorize_drop(&mut self, on: &InputTarget) -> Result<()> {
        self.authorize_again(on, Action::Drop).await
    }

    /// Judges a later part of this input, whose receiver the page may have changed.
    pub async fn authorize_again(&mut self, on: &InputTarget, action: Action) -> Result<()> {
        let (access, decisions) = (&self.access, self.decisions.get_or_insert_default());
        let (grant, origin) = (&access.tool.grant, origin_of(&on.url));
        let mut verdict = grant.input_again(&on.url, on.gesture, &on.subject, decisions);
        if let Some(leak) =
            (access.call.leak_to(&on.url)).filter(|_| !self.origins.contains(&origin))
        {
            let plain = verdict.unwrap_or_else(|| grant.input(&on.url, on.gesture, &on.subject));
            let words = on.subject.describe_in_context(on.gesture);
            verdict = Some(grant.with_leak(plain, leak, &words));
            self.origins.push(origin);
        }
        if let Some((tab, guarded)) = &mut self.guarded
            && !guarded.contains(on)
            && !matches!(verdict, Some(Verdict::Refuse(_)))
        {
            on.put_to_guards(access, tab, &action, "").await?;
            guarded.push(on.clone());
        }
        if let Some(verdict) = verdict {
            let outcome = access.call.resolve(verdict).await;
            decisions.extend(outcome.clone());
            access.call.conclude(outcome, on.audited(action))?;
        }
        Ok(())
    }

    pub fn delivered(&mut self) {
        if self.decisions.take().is_some() {
            self.access.call.steps.lock().end_done();
        }
    }

    /// Only `part` of it was carried out. The call's force stays used.
    pub fn delivered_in_part(&mut self, part: &str) {
        if self.decisions.take().is_some() {
            self.access.tool.audit.interrupted();
            let mut steps = self.access.call.steps.lock();
            steps.end_undone();
            steps.add_effect(part);
        }
    }

    /// Records that the page got some of its keys, and will not get the rest.
    pub fn note_interruption(&self) {
        self.access.tool.audit.interrupted();
    }

    /// It was not carried out. `instead` says what the page did get, if anything.
    pub fn withdraw(&mut self, instead: Option<&str>) {
        let Some(decisions) = self.decisions.take() else {
            return;
        };
        decisions
            .iter()
            .for_each(|decision| self.access.tool.grant.withdraw(decision));
        self.access.tool.audit.failed();
        let mut steps = self.access.call.steps.lock();
        steps.end_undone();
        instead.inspect(|step| steps.add_effect(step));
    }
}

impl Drop for Input {
    fn drop(&mut self) {
        if self.is_sent {
            self.delivered()
        } else {
            self.withdraw(None)
        }
    }
}
