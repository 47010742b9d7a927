//! Deciding on input: `[[elements]]`, the built-in gate, and one red action per call.

use super::check::{Checker, firmest};
use super::usage::Usage;
use super::verdict::Decision;
use crate::capabilities::Capability;
use crate::config::Config;
use crate::gate::{self, Gesture, Subject};
use crate::origin::Origin;
use crate::refusal::{Attempted, Cause, Refusal, Rule};
use crate::zone::{Mode, Zone};

/// The zone that a rule or the gate puts some input in.
struct Finding {
    zone: Zone,
    rule: Rule,
    /// A clause, such as `its name says "delete", which destroys data`.
    evidence: String,
}

pub(super) fn check(
    checker: Checker,
    usage: &Usage,
    at: Option<&Origin>,
    gesture: Gesture,
    subject: &Subject,
) -> Result<Decision, Refusal> {
    usage.begin_input(gesture);
    let plain = checker.capability(Capability::Input, at);
    let Some(Finding {
        zone,
        rule,
        evidence,
    }) = classify(checker.config, at, gesture, subject)
    else {
        return plain;
    };
    let attempted = Attempted::Input {
        action: subject.describe(gesture),
        evidence: evidence.clone(),
    };
    let decision = match zone {
        Zone::Green | Zone::Yellow => plain?,
        Zone::Red => {
            let decision = check_red(checker, &attempted, &rule, at, plain)?;
            if decision.mode != Mode::Allow && !usage.take_red_action() {
                let refusal = Refusal::new(
                    decision.zone,
                    Rule::OneRedAction,
                    Cause::ForceUsed(attempted),
                );
                return Err(refusal.about(Capability::RiskyInput));
            }
            decision
        }
        Zone::Black => {
            return Err(
                Refusal::black(rule, Cause::BlackRule(attempted)).about(Capability::RiskyInput)
            );
        }
    };
    Ok(Decision {
        rule: rule.then(decision.rule),
        evidence: Some(evidence),
        ..decision
    })
}

/// Red input takes both `risky-input` and `input`, and the strictest mode applies.
fn check_red(
    checker: Checker,
    attempted: &Attempted,
    rule: &Rule,
    at: Option<&Origin>,
    plain: Result<Decision, Refusal>,
) -> Result<Decision, Refusal> {
    let capability = Some(Capability::RiskyInput);
    let mut checks = vec![checker.capability_for(attempted, Capability::RiskyInput, at)];
    if matches!(rule, Rule::Element(_)) {
        // A rule that says "red" means the red zone, wherever risky-input has been moved.
        checks.push(checker.check(
            attempted,
            capability,
            Zone::Red,
            checker.config.setting(Zone::Red, at),
        ));
    }
    checks.push(plain);
    if let Some(refusal) = firmest(checks.iter().filter_map(|check| check.clone().err())) {
        return Err(refusal.matched_by(rule.clone()));
    }
    let zone = checks
        .iter()
        .flatten()
        .fold(Zone::Green, |zone, each| zone.max(each.zone));
    let strictest = checks
        .into_iter()
        .flatten()
        .max_by_key(|each| (each.mode, each.zone));
    Ok(Decision {
        capability,
        zone,
        ..strictest.expect("no check refused")
    })
}

/// Applies `[[elements]]`, then the built-in gate.
fn classify(
    config: &Config,
    at: Option<&Origin>,
    gesture: Gesture,
    subject: &Subject,
) -> Option<Finding> {
    if matches!(gesture, Gesture::Hover | Gesture::Scroll) {
        return None;
    }
    let mut rules = config.elements.iter().enumerate();
    Some(match rules.find(|(_, rule)| rule.matches(subject, at)) {
        Some((index, rule)) => Finding {
            zone: rule.zone,
            rule: Rule::Element(index),
            evidence: rule.evidence(),
        },
        None => Finding {
            zone: Zone::Red,
            rule: Rule::Gate,
            evidence: gate::judge(subject)?,
        },
    })
}
