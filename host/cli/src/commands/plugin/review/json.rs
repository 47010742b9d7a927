//! The review, for a program.

use serde_json::{Map, Value, json};
use tabwarden_policy::ScopeKey;
use tabwarden_runtime::{HookSpec, ToolSpec};

use super::{Subject, lists, rights, text};

pub fn json(subject: &Subject) -> String {
    let (inspection, policy) = (subject.inspection, &subject.file.policy);
    let capability = |capability| {
        let granted = rights::is_granted(subject, capability);
        json!({ "name": capability, "zone": policy.zone_of(capability), "granted": granted })
    };
    let tool = |tool: &ToolSpec| {
        json!({
            "name": tool.name,
            "description": tool.description,
            "inputSchema": tool.input_schema,
            "needs": tool.needs,
            "mayUse": tool.may_use,
        })
    };
    let hook = |hook: &HookSpec| {
        json!({
            "name": hook.name,
            "description": hook.description,
            "event": hook.event,
            "needs": Vec::from_iter(hook.required(&inspection.capabilities)),
            "lacks": Vec::from_iter(rights::hook_lacks(subject, hook)),
        })
    };
    let list = |&key: &ScopeKey| {
        let asked = inspection.scope.asked.list(key);
        let listed = policy.plugin_list(subject.name, key);
        (key.to_string(), json!({ "asked": asked, "policy": listed }))
    };
    let mut warnings = text::warnings(subject);
    if !inspection.scope.asked.list(ScopeKey::Scripts).is_empty() {
        warnings.push(lists::SCRIPT_WARNING.into());
    }
    let edits = (text::edits(subject).into_iter())
        .map(|edit| json!({ "lines": edit.lines, "tableExists": edit.is_in_file }));
    let manifest = inspection.manifest.as_ref();
    let whole = json!({
        "name": subject.name,
        "version": manifest.map(|it| it.version.to_string()),
        "description": manifest.map(|it| &it.description),
        "digest": inspection.digest,
        "tools": inspection.tools.iter().map(tool).collect::<Value>(),
        "hooks": inspection.hooks.iter().map(hook).collect::<Value>(),
        "capabilities": rights::asked(inspection).iter().map(capability).collect::<Value>(),
        "scope": ScopeKey::ALL.iter().map(list).collect::<Map<_, _>>(),
        "warnings": warnings,
        "policyEdits": edits.collect::<Value>(),
        "imports": inspection.imports,
    });
    tabwarden_text::escaped_json(&format!("{whole:#}")).into_owned()
}
