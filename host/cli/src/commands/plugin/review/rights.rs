//! The capabilities that a plugin asks for, and how each stands under a policy.

use tabwarden_policy::{Call, Capabilities, Capability, Mode};
use tabwarden_runtime::{HookSpec, Inspection};

use super::Subject;

/// What its imports ask for and what comes with its hooks. It gets no more, whatever it declares.
pub fn asked(inspection: &Inspection) -> Capabilities {
    let implied = inspection.hooks.iter().map(|hook| hook.event.implied());
    imported(inspection) | implied.collect::<Capabilities>()
}

/// The part of that which a tool or a hook declares by name.
pub fn usable(inspection: &Inspection) -> Capabilities {
    (calls("", inspection).iter()).fold(Capabilities::empty(), |all, call| {
        all | call.needs | call.may_use
    })
}

pub fn is_granted(subject: &Subject, capability: Capability) -> bool {
    let calls = calls(subject.name, subject.inspection);
    (calls.iter()).any(|call| subject.file.policy.granted(call).contains(capability))
}

pub fn standing(subject: &Subject, capability: Capability) -> &'static str {
    let calls = calls(subject.name, subject.inspection);
    if !calls.iter().any(|it| it.declared().contains(capability)) {
        return "imported, but no tool declares it, so never granted";
    }
    if !is_granted(subject, capability) {
        return "not granted";
    }
    let policy = &subject.file.policy;
    match policy.mode_of(policy.zone_of(capability)) {
        Mode::Allow => "granted",
        Mode::Force => "granted with force",
        Mode::Confirm => "granted with approval",
        Mode::Deny => "granted at some sites",
    }
}

/// What a hook needs and does not get. A hook has no force, so its zones must be in mode `allow`.
pub fn hook_lacks(subject: &Subject, hook: &HookSpec) -> Capabilities {
    let (call, policy) = (
        hook_call(subject.name, subject.inspection, hook),
        &subject.file.policy,
    );
    let granted = policy.granted(&call);
    let is_free = |it| granted.contains(it) && policy.mode_of(policy.zone_of(it)) == Mode::Allow;
    call.needs.iter().filter(|it| !is_free(*it)).collect()
}

/// Its tools and hooks, cut down to what it imports.
fn calls(name: &str, inspection: &Inspection) -> Vec<Call> {
    let imported = imported(inspection);
    let tools = inspection.tools.iter().map(|tool| Call {
        may_use: set(&tool.may_use) & imported,
        ..call(name, inspection, &tool.name, set(&tool.needs) & imported)
    });
    let hooks = (inspection.hooks.iter()).map(|hook| hook_call(name, inspection, hook));
    tools.chain(hooks).collect()
}

fn hook_call(plugin: &str, inspection: &Inspection, hook: &HookSpec) -> Call {
    call(
        plugin,
        inspection,
        &hook.name,
        hook.required(&inspection.capabilities),
    )
}

fn call(plugin: &str, inspection: &Inspection, name: &str, needs: Capabilities) -> Call {
    Call {
        plugin: plugin.into(),
        bundled: false,
        tool: name.into(),
        needs,
        may_use: Capabilities::empty(),
        scope: inspection.scope.clone().into(),
    }
}

fn imported(inspection: &Inspection) -> Capabilities {
    set(&inspection.capabilities)
}

fn set(capabilities: &[Capability]) -> Capabilities {
    capabilities.iter().copied().collect()
}
