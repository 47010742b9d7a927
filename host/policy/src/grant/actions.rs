//! The questions that the host puts to a grant.

use url::{Position, Url};

use super::{Allowed, Decision, Grant, Pending, Question, Verdict, activity};
use crate::gate::{self, Gesture, Subject};
use crate::origin::Origin;
use crate::refusal::quoted;
use crate::{Capability, FORCE_HINT, Kind, Mode, Permit, Policy, Refusal, Zone, cap};

impl Grant {
    /// Asks for capability `C` on the page at `page_url`. `action` is what a
    /// person would be shown: the script, the command line, the file.
    ///
    /// Input that a page receives goes through [`Grant::input`] instead.
    pub fn permit<C: Kind>(&self, page_url: &str, action: &str) -> Verdict<Permit<C>> {
        let (capability, at) = (C::CAPABILITY, Origin::parse(page_url));
        let mut decision = match self.clear(
            Some(capability),
            self.setting(capability, at.as_ref()),
            &activity(capability),
        ) {
            Ok(decision) => decision,
            Err(refusal) => return Verdict::Refuse(refusal),
        };
        // One look at a page takes many reads, so their approval lasts for the call.
        decision.approved =
            capability.only_reads() && self.spent().approved.contains(&(capability, at.clone()));
        let action = if action.is_empty() {
            capability.activity()
        } else {
            action
        };
        self.conclude(Permit::new(self), decision, at, action)
    }

    /// As [`Grant::permit`], for a function that changes nothing and shows
    /// nothing of the page, such as a syntax check. Nobody is asked about it.
    pub fn permit_inert<C: Kind>(&self, page_url: &str) -> Result<Allowed<Permit<C>>, Refusal> {
        match self.permit::<C>(page_url, "") {
            Verdict::Ask(pending) => Ok(pending.held),
            other => other.unasked(),
        }
    }

    /// Asks to open `to` from the page at `page_url`. A site's modes do not
    /// hold an agent captive, so leaving it is judged by the general ones.
    pub fn navigation(&self, page_url: &str, to: &Url) -> Verdict<Permit<cap::Navigate>> {
        if let Err(refusal) = self.policy.admits(to) {
            return Verdict::Refuse(Refusal {
                capability: Some(Capability::Navigate),
                ..refusal
            });
        }
        let destination = Origin::of(to);
        let stays = Origin::parse(page_url) == destination;
        let mut verdict = self.permit(if stays { page_url } else { "" }, &format!("Open {to}"));
        if let (Verdict::Ask(pending), Some(destination)) = (&mut verdict, destination) {
            pending.question.origin = destination.to_string();
        }
        verdict
    }

    /// The element gate. Asks to give input to `subject`, in a frame at `frame_url`.
    pub fn input(
        &self,
        frame_url: &str,
        gesture: Gesture,
        subject: &Subject,
    ) -> Verdict<Permit<cap::Input>> {
        let at = Origin::parse(frame_url);
        let action = subject.describe(gesture);
        let second_end = std::mem::take(&mut self.spent().red_drag) && gesture == Gesture::Drop;
        match self.clear_input(at.as_ref(), gesture, subject, &action, second_end) {
            Ok(decision) => self.conclude(Permit::new(self), decision, at, &action),
            Err(refusal) => Verdict::Refuse(refusal),
        }
    }

    fn clear_input(
        &self,
        at: Option<&Origin>,
        gesture: Gesture,
        subject: &Subject,
        action: &str,
        second_end: bool,
    ) -> Result<Decision, Refusal> {
        let plain = self.clear(
            Some(Capability::Input),
            self.setting(Capability::Input, at),
            &activity(Capability::Input),
        );
        let Some(finding) = gate::classify(&self.policy, at, gesture, subject) else {
            return plain;
        };
        let evidence = Some(finding.evidence.clone());
        if finding.zone < Zone::Red {
            return plain.map(|decision| Decision {
                rule: format!("{}, {}", finding.rule, decision.rule),
                evidence,
                ..decision
            });
        }
        let capability = Some(Capability::RiskyInput);
        if finding.zone == Zone::Black {
            let reason = format!("{action} is never allowed: {}.", finding.evidence);
            let how = format!(
                "An operator can change `zone` in that [[elements]] rule of the policy ({}).",
                finding.rule
            );
            return Err(Refusal {
                capability,
                ..Refusal::new(Zone::Black, finding.rule, reason, how)
            });
        }
        let what = format!(
            "{action} was not done: {}. That takes risky-input",
            finding.evidence
        );
        let name_both = |rule: &str| format!("{}, {rule}", finding.rule);
        let mut checks =
            vec![self.clear(capability, self.setting(Capability::RiskyInput, at), &what)];
        if finding.explicit {
            // A rule that says "red" means the red zone, wherever risky-input has been moved.
            checks.push(self.clear(capability, self.policy.setting(Zone::Red, at), &what));
        }
        checks.push(plain);
        let refusals = checks.iter().filter_map(|check| check.as_ref().err());
        if let Some(refusal) = refusals.min_by_key(|refusal| refusal.force_would_help()) {
            return Err(Refusal {
                rule: name_both(&refusal.rule),
                ..refusal.clone()
            });
        }
        let passed: Vec<_> = checks.into_iter().flatten().collect();
        let strictest = passed
            .iter()
            .max_by_key(|each| (each.mode, each.zone))
            .unwrap_or(&passed[0]);
        let zone = passed
            .iter()
            .map(|each| each.zone)
            .max()
            .unwrap_or(Zone::Red);
        let decision = Decision {
            capability,
            zone,
            rule: name_both(&strictest.rule),
            evidence,
            ..strictest.clone()
        };
        if decision.mode != Mode::Allow {
            let mut spent = self.spent();
            if std::mem::replace(&mut spent.red_input, true) && !second_end {
                let reason = format!(
                    "{action} was not done: {}. Force buys one red action, and this call has had it. Send what is left as a call of its own.",
                    finding.evidence
                );
                return Err(Refusal {
                    capability,
                    ..Refusal::new(zone, "built-in: one red action", reason, FORCE_HINT)
                });
            }
            spent.red_drag = gesture == Gesture::Drag;
        }
        Ok(decision)
    }

    /// Judges a request that the call's own tab makes, from a frame at
    /// `frame_url`. None means that no rule is about it, and it may go.
    pub fn request(&self, method: &str, url: &Url, frame_url: &str) -> Option<Verdict<()>> {
        let at = Origin::parse(frame_url);
        match self.clear_request(method, url, at.as_ref()) {
            Ok(decision) => Some(self.conclude((), decision?, at, &format!("Send {method} {url}"))),
            Err(refusal) => Some(Verdict::Refuse(refusal)),
        }
    }

    fn clear_request(
        &self,
        method: &str,
        url: &Url,
        at: Option<&Origin>,
    ) -> Result<Option<Decision>, Refusal> {
        self.policy.admits(url)?;
        let Some(index) = self
            .policy
            .requests
            .iter()
            .position(|rule| rule.matches(method, url))
        else {
            return Ok(None);
        };
        let zone = self.policy.requests[index].zone;
        let rule = format!("requests[{}]", index + 1);
        let request = format!(
            "{method} {}",
            quoted(&format!(
                "{}{}",
                url.origin().ascii_serialization(),
                &url[Position::BeforePath..Position::AfterPath]
            ))
            .trim_matches('"')
        );
        if zone == Zone::Black {
            let reason = format!(
                "The request {request} was blocked: the rule {rule} puts it in the black zone."
            );
            let how = format!(
                "An operator can change `zone` in that [[requests]] rule of the policy ({rule})."
            );
            return Err(Refusal::new(zone, rule, reason, how));
        }
        // A site that is strict about red stays so when another page calls it.
        let target = self.policy.setting(zone, Origin::of(url).as_ref());
        let setting = Some(self.policy.setting(zone, at))
            .filter(|own| target.site.is_none() || own.mode >= target.mode)
            .unwrap_or(target);
        if zone < Zone::Red && setting.mode == Mode::Allow {
            return Ok(None);
        }
        let what = format!("The request {request} was blocked: it matches the rule {rule}");
        let name_both = |other: &str| format!("{rule}, {other}");
        let mut decision = self
            .clear(None, setting, &what)
            .map_err(|refusal| Refusal {
                rule: name_both(&refusal.rule),
                ..refusal
            })?;
        if zone == Zone::Red && decision.mode != Mode::Allow {
            let mut spent = self.spent();
            if std::mem::replace(&mut spent.red_request, true) {
                let reason =
                    format!("{what}. Force buys one red request, and this call has had it.");
                return Err(Refusal::new(
                    zone,
                    name_both("built-in: one red request"),
                    reason,
                    FORCE_HINT,
                ));
            }
            decision.approved = spent.red_approved
                && spent
                    .approved
                    .last()
                    .is_some_and(|(_, place)| place.as_ref() == at);
        }
        decision.rule = name_both(&decision.rule);
        Ok(Some(decision))
    }

    fn conclude<T>(
        &self,
        permit: T,
        decision: Decision,
        at: Option<Origin>,
        action: &str,
    ) -> Verdict<T> {
        if decision.mode != Mode::Confirm || decision.approved {
            return Verdict::Allow(Allowed { permit, decision });
        }
        let question = Box::new(Question {
            tool: self
                .calls
                .first()
                .map(|call| call.tool.clone())
                .unwrap_or_default(),
            origin: at.as_ref().map_or("about:blank".into(), Origin::to_string),
            action: action.to_owned(),
            zone: decision.zone,
            evidence: decision.evidence.clone(),
        });
        Verdict::Ask(Pending {
            question,
            held: Allowed { permit, decision },
            grant: self.clone(),
            at,
        })
    }
}

impl Policy {
    /// Judges a request that no running call accounts for: one made between
    /// calls, or by another tab. Nothing forces it.
    pub fn idle_request(
        self: &std::sync::Arc<Self>,
        method: &str,
        url: &Url,
        frame_url: &str,
    ) -> Result<Option<Decision>, Refusal> {
        let nobody = Grant {
            policy: self.clone(),
            calls: [].into(),
            force: false,
            spent: Default::default(),
        };
        nobody.clear_request(method, url, Origin::parse(frame_url).as_ref())
    }
}
