//! Which events a guard gets, and what it is told of them.

use std::sync::Arc;

use tabwarden_access::{PendingAction, PendingWrite, WriteSource};
use tabwarden_browser::{SharedMasker, Trigger};
use tabwarden_policy::{Call, Capability, Policy, Refusal, Url};

use crate::sandbox::{HookAction, HookInput, HookWrite};

/// Input to a page with no origin is for the guards that have every origin.
pub(super) fn gets_action(policy: &Policy, guard: &Call, action: &PendingAction) -> bool {
    is_at_origins(policy, guard, &action.url) || !policy.limits_origins(guard)
}

/// A guard gets what goes to its sites, and what their pages send. Another site chooses where a
/// redirect leads, and the agent which URL is opened, so neither is a page's to tell.
pub(super) fn gets_write(policy: &Policy, guard: &Call, write: PendingWrite) -> bool {
    is_at_origins(policy, guard, write.request.url.as_str())
        || matches!(write.source, WriteSource::Browser(it)
            if !it.is_redirect && !it.is_requested && is_at_origins(policy, guard, it.sender()))
}

/// The sites whose content a write may hold.
pub(super) fn sites_of(write: PendingWrite<'_>) -> Vec<&str> {
    let sender = match write.source {
        WriteSource::Browser(it) if !it.is_requested => it.frame_url.as_deref(),
        _ => None,
    };
    let target = write.request.url.as_str();
    [target].into_iter().chain(sender).collect()
}

/// Refuses unless a guard has all its rights, and may see each of the sites.
pub(super) fn require_sight(
    policy: &Arc<Policy>,
    guard: &Call,
    capability: Capability,
    sites: &[&str],
) -> Result<(), Refusal> {
    let grant = policy.grant(guard.clone(), false);
    grant.start()?;
    (sites.iter()).try_for_each(|site| match policy.is_in_origins(guard, site) {
        true => grant.decide_inert(capability, site),
        false => policy.general_grant("", false).reaches(capability, site),
    })
}

pub(super) fn of_action(action: &PendingAction, masker: &SharedMasker) -> HookInput {
    let mut facts = action.facts.clone();
    // An agent could type a control's name into a password field, to have it hidden from a guard.
    let told = [("(url)", &action.url), ("(name)", &action.name)].into_iter();
    let told = told.chain(action.value.iter().map(|value| ("(value)", value)));
    let told = told.chain(action.facts.iter().map(|(name, value)| (*name, value)));
    let hidden = told.filter(|(_, text)| masker.mask(text) != **text);
    facts.extend(hidden.map(|(name, _)| ("masked", name.to_owned())));
    let facts = facts.iter();
    HookInput::Action(HookAction {
        kind: action.kind.into(),
        url: masker.mask(&action.url),
        role: masker.mask(&action.role),
        name: masker.mask(&action.name),
        value: action.value.as_ref().map(|value| masker.mask(value)),
        facts: Vec::from_iter(facts.map(|(name, value)| ((*name).into(), masker.mask(value)))),
    })
}

pub(super) fn of_write(
    policy: &Policy,
    guard: &Call,
    write: PendingWrite,
    masker: &SharedMasker,
) -> HookInput {
    let (mut facts, mut page_url) = (Vec::new(), String::new());
    match write.source {
        WriteSource::Plugin(name) => facts.extend([("cause", "plugin"), ("plugin", name)]),
        WriteSource::Browser(outgoing) => {
            let cause = match outgoing.trigger {
                Trigger::Input | Trigger::EarlierInput => "action",
                Trigger::Load => "load",
                Trigger::Page => "page",
            };
            facts.push(("cause", cause));
            facts.extend(outgoing.is_redirect.then_some(("redirect", "true")));
            if !outgoing.is_requested && is_at_origins(policy, guard, outgoing.sender()) {
                page_url = masker.mask(outgoing.sender());
                let is_masked = page_url.split('?').next() != outgoing.sender().split('?').next();
                facts.extend(is_masked.then_some(("masked", "(page-url)")));
            }
        }
    }
    let told = write.request.for_guard(&masker.current());
    let is_complete = told.is_complete && !facts.iter().any(|(name, _)| *name == "masked");
    let facts = facts.into_iter().map(|(name, it)| (name, it.to_owned()));
    HookInput::Write(HookWrite {
        method: write.request.method.clone(),
        url: told.url,
        page_url,
        fields: told.fields,
        is_complete,
        facts: Vec::from_iter(facts.chain(told.facts).map(|(name, it)| (name.into(), it))),
    })
}

fn is_at_origins(policy: &Policy, guard: &Call, url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| url.origin().is_tuple()) && policy.is_in_origins(guard, url)
}
