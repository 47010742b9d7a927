//! What one call may do.

use std::sync::Arc;

use url::Url;

use super::call::Call;
use super::check::{Checker, firmest};
use super::policy::Policy;
use super::request::Checked;
use super::usage::Usage;
use super::verdict::{Decision, Pending, RequestVerdict, Verdict};
use super::{input, request, scope, sites};
use crate::approval::Question;
use crate::capabilities::Capability;
use crate::gate::{Gesture, Subject};
use crate::origin::Origin;
use crate::refusal::{Cause, Leak, Refusal, Rule};
use crate::request::Request;
use crate::scope::Wanted;
use crate::zone::Mode;

/// The rights of one call: what the policy grants the plugin, cut down to what
/// the tool declares, and to what the call's `force` unlocks. Clones share the
/// call's approvals, its one red action and its one red request.
#[derive(Debug, Clone)]
pub struct Grant {
    policy: Arc<Policy>,
    /// The tool that the client called, then each tool that runs inside it.
    calls: Arc<[Call]>,
    force: bool,
    usage: Arc<Usage>,
}

impl Grant {
    pub(super) fn new(policy: Arc<Policy>, call: Call, force: bool) -> Self {
        Self {
            policy,
            calls: [call].into(),
            force,
            usage: Arc::default(),
        }
    }

    pub fn policy(&self) -> &Arc<Policy> {
        &self.policy
    }

    pub fn forced(&self) -> bool {
        self.force && !self.usage.is_force_withdrawn()
    }

    /// Takes the call's force away, since it was given for another page.
    pub fn withdraw_force(&self) {
        self.usage.withdraw_force();
    }

    /// The grant for a tool that runs inside this call. It has only the rights
    /// that both have, and shares the one red action.
    #[must_use]
    pub fn nested(&self, call: Call) -> Self {
        Self {
            calls: self.calls.iter().cloned().chain([call]).collect(),
            ..self.clone()
        }
    }

    /// A new grant with the same force, as if every tool in the call had declared one more capability.
    #[must_use]
    pub fn declaring(&self, capability: Capability) -> Self {
        let declare = |call: &Call| Call {
            may_use: call.may_use | capability,
            ..call.clone()
        };
        Self {
            calls: self.calls.iter().map(declare).collect(),
            usage: Arc::default(),
            force: self.forced(),
            ..self.clone()
        }
    }

    /// The same call with its approvals, but no plugin's limits. It is for what only the client is shown.
    #[must_use]
    pub fn for_client(&self) -> Self {
        Self {
            usage: Arc::clone(&self.usage),
            ..self.policy.general_grant(&self.calls[0].tool, self.force)
        }
    }

    /// Refuses a call that could not do its job at any site, before anything starts.
    pub fn start(&self) -> Result<(), Refusal> {
        let needs = self.calls.last().map(|call| call.needs).unwrap_or_default();
        firmest(needs.iter().filter_map(|each| self.require(each).err())).map_or(Ok(()), Err)
    }

    /// Refuses a capability that the innermost tool has at no site.
    pub fn require(&self, capability: Capability) -> Result<(), Refusal> {
        self.checker().anywhere(capability)
    }

    /// Decides on a capability, on the page at `page_url`. `action` is what a
    /// person would be shown: the script, the command line, the file.
    ///
    /// Input that a page receives goes through [`Grant::input`] instead.
    pub fn decide(&self, capability: Capability, page_url: &str, action: &str) -> Verdict {
        // One look at a page takes many reads, so their approval lasts for the call.
        self.decide_with(capability, page_url, action, capability.only_reads())
    }

    /// Like [`Grant::decide`], for a use that an earlier approval in this call covers.
    pub fn decide_again(&self, capability: Capability, page_url: &str, action: &str) -> Verdict {
        self.decide_with(capability, page_url, action, true)
    }

    /// Refuses the scripts with these digests unless each is accepted.
    pub fn scripts(&self, digests: &[String]) -> Result<(), Refusal> {
        scope::check_scripts(&self.policy.config, &self.calls, digests)
    }

    /// Refuses a plugin's own request unless every plugin in the call has the URL's origin among its hosts.
    pub fn host(&self, url: &Url) -> Result<(), Refusal> {
        let origin = Origin::of(url).filter(|_| matches!(url.scheme(), "http" | "https"));
        let scheme = || Refusal::black(Rule::Schemes, Cause::Scheme(url.scheme().into()));
        (origin.ok_or_else(scheme))
            .and_then(|origin| self.in_scope(Wanted::Host(&origin)))
            .map_err(|refusal| refusal.about(Capability::Http))
    }

    /// Refuses a page unless every plugin in the call has its origin. `[[sites]]` has no say.
    pub fn origin(&self, url: &str) -> Result<(), Refusal> {
        scope::check_origin(
            &self.policy.config,
            &self.calls,
            Origin::parse(url).as_ref(),
        )
    }

    /// Refuses a use of a capability that would reach every site, unless every plugin in the call has them all.
    pub fn every_origin(&self, capability: Capability) -> Result<(), Refusal> {
        let config = &self.policy.config;
        (self.calls.iter()).try_for_each(|call| scope::check_every_origin(config, call, capability))
    }

    /// Refuses a secret unless every plugin in the call may use it.
    pub fn secret(&self, name: &str) -> Result<(), Refusal> {
        self.in_scope(Wanted::Secret(name))
    }

    /// The same for a command.
    pub fn command(&self, name: &str) -> Result<(), Refusal> {
        (self.in_scope(Wanted::Command(name))).map_err(|it| it.about(Capability::Command))
    }

    /// The tool that the client called, then each tool that runs inside it.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    fn in_scope(&self, wanted: Wanted) -> Result<(), Refusal> {
        scope::check(&self.policy.config, &self.calls, wanted)
    }

    fn decide_with(
        &self,
        capability: Capability,
        page_url: &str,
        action: &str,
        approval_lasts: bool,
    ) -> Verdict {
        let at = Origin::parse(page_url);
        let approved = approval_lasts
            && self
                .usage
                .any_approval(|approved, origin| approved == capability && origin == at.as_ref());
        let checked = self
            .checker()
            .capability(capability, at.as_ref())
            .map(|decision| Decision {
                approved,
                ..decision
            });
        let action = if action.is_empty() {
            capability.activity()
        } else {
            action
        };
        self.verdict(checked, at, || action.to_owned())
    }

    /// Like [`Grant::decide`], for a function that changes nothing and shows
    /// nothing of the page, such as a syntax check. Nobody is asked about it.
    pub fn decide_inert(&self, capability: Capability, page_url: &str) -> Result<(), Refusal> {
        self.checker()
            .capability(capability, Origin::parse(page_url).as_ref())
            .map(drop)
    }

    /// Decides on opening `to` from the page at `page_url`. A site's modes must
    /// not trap an agent there, so leaving it is judged by the general ones.
    pub fn navigation(&self, page_url: &str, to: &Url) -> Verdict {
        if let Err(refusal) = (self.policy.admits_page(to)).and_then(|()| self.origin(to.as_str()))
        {
            return Verdict::Refuse(refusal.about(Capability::Navigate));
        }
        let destination = Origin::of(to);
        let stays = Origin::parse(page_url) == destination;
        let mut verdict = self.decide(
            Capability::Navigate,
            if stays { page_url } else { "" },
            &format!("Open {to}"),
        );
        if let (Verdict::Ask(pending), Some(destination)) = (&mut verdict, destination) {
            pending.question.origin = destination.to_string();
        }
        verdict
    }

    /// Decides on input to `subject`, in a frame at `frame_url`.
    ///
    /// A [`Gesture::Drag`] and every [`Gesture::Drop`] that directly follows it
    /// count as one red action, so a drop can be judged again if its target changes.
    pub fn input(&self, frame_url: &str, gesture: Gesture, subject: &Subject) -> Verdict {
        let at = Origin::parse(frame_url);
        let checked = input::check(self.checker(), &self.usage, at.as_ref(), gesture, subject);
        self.verdict(checked, at, || subject.describe_in_context(gesture))
    }

    /// Judges a later part of some input, such as a drag's drop. None unless it is red for a reason
    /// that the input's `earlier` decisions do not cover.
    pub fn input_again(
        &self,
        frame_url: &str,
        gesture: Gesture,
        subject: &Subject,
        earlier: &[Decision],
    ) -> Option<Verdict> {
        let verdict = self.input(frame_url, gesture, subject);
        let decision = match &verdict {
            Verdict::Allow(decision) => decision,
            Verdict::Ask(pending) => &pending.decision,
            Verdict::Refuse(_) => return Some(verdict),
        };
        let is_covered = earlier
            .iter()
            .any(|earlier| earlier.evidence == decision.evidence);
        (decision.is_red() && !is_covered).then_some(verdict)
    }

    /// Frees the red action that a decision took, if the page never saw its input.
    /// For a drag, pass any of its red decisions.
    pub fn withdraw(&self, decision: &Decision) {
        if decision.capability == Some(Capability::RiskyInput) && decision.mode != Mode::Allow {
            self.usage.release_red_action();
        }
    }

    /// Decides on a request that the call's own tab makes, from a frame at `frame_url`.
    pub fn request(&self, request: &Request, frame_url: &str) -> RequestVerdict {
        let at = Origin::parse(frame_url);
        let checked = match request::check(self.checker(), &self.usage, request, at.as_ref()) {
            Ok(Checked::Free(rule)) => return RequestVerdict::Free(rule),
            Ok(Checked::Held(hold)) => return RequestVerdict::Held(hold),
            Ok(Checked::Ruled(decision)) => Ok(decision),
            Err(refusal) => Err(refusal),
        };
        let action = || format!("Send {} {}", request.method, request.url);
        RequestVerdict::Judged(self.verdict(checked, at, action))
    }

    /// Makes an action that is not refused need a person, since it could carry what was read on a
    /// private site. They get one question, about `action`, whatever else it needs them for.
    pub fn with_leak(&self, verdict: Verdict, leak: Leak, action: &str) -> Verdict {
        let mut pending = match verdict {
            Verdict::Allow(decision) => {
                let at = leak.to.as_deref().and_then(Origin::parse);
                self.pending(decision, at, String::new())
            }
            Verdict::Ask(pending) => pending,
            refused => return refused,
        };
        let decision = &mut pending.decision;
        let evidence = decision.evidence.iter().cloned().chain([leak.to_string()]);
        decision.evidence = Some(evidence.collect::<Vec<_>>().join("; "));
        decision.rule = decision.rule.clone().then(Rule::SitePrivate(leak.site));
        pending.question.evidence.clone_from(&decision.evidence);
        pending.question.action = action.into();
        pending.leak = Some(leak);
        Verdict::Ask(pending)
    }

    /// Refuses where `[[sites]]` withholds, at a frame's origin, a capability
    /// that was allowed for its page. Nobody is asked.
    pub fn reaches(&self, capability: Capability, frame_url: &str) -> Result<(), Refusal> {
        sites::reaches(self.checker(), &self.usage, capability, frame_url)
    }

    /// Refuses where a `[[sites]]` entry withholds reading at an origin from
    /// this call, whatever the tool declares. Nobody is asked.
    pub fn sees(&self, frame_url: &str) -> Result<(), Refusal> {
        sites::sees(self.checker(), &self.usage, frame_url)
    }

    fn checker(&self) -> Checker<'_> {
        Checker {
            config: &self.policy.config,
            calls: &self.calls,
            force: self.forced(),
        }
    }

    /// Turns a decision that still needs approval into a question about `action`.
    fn verdict(
        &self,
        checked: Result<Decision, Refusal>,
        at: Option<Origin>,
        action: impl FnOnce() -> String,
    ) -> Verdict {
        match checked {
            Ok(decision) if decision.mode == Mode::Confirm && !decision.approved => {
                Verdict::Ask(self.pending(decision, at, action()))
            }
            Ok(decision) => Verdict::Allow(decision),
            Err(refusal) => Verdict::Refuse(refusal),
        }
    }

    fn pending(&self, decision: Decision, at: Option<Origin>, action: String) -> Pending {
        let question = Box::new(Question {
            tool: self.calls[0].tool.clone(),
            origin: at.as_ref().map_or("about:blank".into(), Origin::to_string),
            action,
            zone: decision.zone,
            evidence: decision.evidence.clone(),
            requests: Vec::new(),
            kinds: Vec::new(),
            approves_by_default: self.policy.version() == 1,
        });
        Pending {
            question,
            decision,
            usage: Arc::clone(&self.usage),
            at,
            leak: None,
        }
    }
}
