//! The review, for a person.

use tabwarden_policy::ScopeKey;
use tabwarden_runtime::{HookEvent, HookSpec, Inspection, ToolSpec};

use super::policy_file::Edit;
use super::{Subject, join, lists, rights, schema, visible};

/// `place` is the line that says where the file is.
pub fn show(subject: &Subject, place: &str) {
    let inspection = subject.inspection;
    outln!("Plugin: {}", subject.name);
    if let Some(manifest) = &inspection.manifest {
        outln!("Version: {}", manifest.version);
        outln!("Description: {}", visible::line(&manifest.description));
    }
    outln!("{place}\nDigest: {}", inspection.digest);
    heading("Tools", inspection.tools.is_empty());
    inspection.tools.iter().for_each(show_tool);
    if !inspection.hooks.is_empty() {
        outln!("\nHooks:");
        (inspection.hooks.iter()).for_each(|hook| show_hook(inspection, hook));
    }

    // The rights come last, next to the question, where no description can push them off the screen.
    show_capabilities(subject);
    show_lists(subject);
    for warning in warnings(subject) {
        outln!("\n{warning}");
    }
    show_edits(subject);
}

/// What a person must not overlook.
pub fn warnings(subject: &Subject) -> Vec<String> {
    let mut warnings = Vec::new();
    for tool in &subject.inspection.tools {
        let schema = serde_json::to_string(&tool.input_schema).unwrap_or_default();
        let words = format!("{} {schema}", tool.description.replace(['\n', '\t'], " "));
        if visible::escaped(&words) != words {
            warnings.push(format!(
                "The text of {} has invisible characters, shown here as \\u escapes. The model can read them.",
                tool.name
            ));
        }
    }
    for hook in &subject.inspection.hooks {
        let lacks = rights::hook_lacks(subject, hook);
        if lacks.is_empty() {
            continue;
        }
        let result = match hook.event {
            HookEvent::AfterLoad => "not work",
            HookEvent::BeforeAction => "refuse every action at its sites",
            HookEvent::BeforeWrite => "refuse every write at its sites",
        };
        let has_lines = !subject.file.edits_to_grant(subject.name, lacks).is_empty();
        warnings.push(format!(
            "The {} {} lacks {}, so it will {result} until {}.",
            if hook.event.is_guard() {
                "guard"
            } else {
                "hook"
            },
            hook.name,
            join(lacks),
            match has_lines {
                true => "the policy grants that with the lines below",
                false => "the policy allows that with no force",
            }
        ));
    }
    warnings
}

/// `input` brings `risky-input` along, but the advice leaves out a red zone that nothing named.
pub fn edits(subject: &Subject) -> Vec<Edit> {
    (subject.file).edits_to_grant(subject.name, rights::usable(subject.inspection))
}

/// All of a tool that the model reads.
pub fn tool_lines(tool: &ToolSpec) -> Vec<String> {
    let mut lines = vec![visible::line(&tool.description)];
    lines.extend(schema::lines(&tool.input_schema));
    lines
}

fn heading(title: &str, is_empty: bool) {
    outln!("\n{title}:{}", if is_empty { " none" } else { "" });
}

fn show_tool(tool: &ToolSpec) {
    outln!("  {}", tool.name);
    let mut lines = tool_lines(tool);
    for (label, capabilities) in [("May use", &tool.may_use), ("Needs", &tool.needs)] {
        if !capabilities.is_empty() {
            lines.insert(1, format!("{label}: {}", join(capabilities)));
        }
    }
    lines.iter().for_each(|line| outln!("    {line}"));
}

fn show_hook(inspection: &Inspection, hook: &HookSpec) {
    let when = match hook.event {
        HookEvent::AfterLoad => "runs by itself after a page of its origins loads",
        HookEvent::BeforeAction => {
            "sees each click and keystroke at its origins first, and may refuse it"
        }
        HookEvent::BeforeWrite => {
            "sees each write of its origins with its fields first, and may refuse it"
        }
    };
    outln!("  {} ({}: {when})", hook.name, hook.event);
    outln!("    {}", visible::line(&hook.description));
    outln!(
        "    Needs: {}",
        join(hook.required(&inspection.capabilities))
    );
}

fn show_capabilities(subject: &Subject) {
    let asked = rights::asked(subject.inspection);
    heading("Capabilities", asked.is_empty());
    let width = asked.iter().map(|it| it.name().len()).fold(12, usize::max);
    for capability in asked {
        outln!(
            "  {capability:<width$}  {:<6}  {}: {}",
            subject.file.policy.zone_of(capability),
            rights::standing(subject, capability),
            capability.summary()
        );
    }
}

fn show_lists(subject: &Subject) {
    match subject.inspection.manifest {
        Some(_) => outln!("\nIts manifest keeps those to:"),
        None => outln!(
            "\nIt has no manifest, so those reach every site and command, and it may type secrets:"
        ),
    }
    for &key in ScopeKey::ALL {
        for (index, line) in lists::lines(subject, key).iter().enumerate() {
            outln!("  {:<8}  {line}", if index == 0 { key.name() } else { "" });
        }
    }
}

fn show_edits(subject: &Subject) {
    let (changed, added): (Vec<_>, Vec<_>) =
        edits(subject).into_iter().partition(|it| it.is_in_file);
    let path = subject.file.path.display();
    let show = |sentence: String, edits: &[Edit]| {
        if !edits.is_empty() {
            outln!("\n{sentence}");
            edits.iter().for_each(|edit| outln!("\n{}", edit.lines));
        }
    };
    let verb = match subject.file.exists() {
        true => "add this at the end of",
        false => "save this as",
    };
    show(format!("To grant what it declares, {verb} {path}:"), &added);
    let start = match added.is_empty() {
        true => "To grant what it declares, set",
        false => "Also set",
    };
    show(
        format!("{start} each of these keys in the table that {path} already has:"),
        &changed,
    );
}
