//! How a new version of a plugin differs from the installed one.

use std::cmp::Ordering;

use tabwarden_authoring::Record;
use tabwarden_policy::{PluginScope, ScopeKey};
use tabwarden_runtime::{HookSpec, Inspection};

use super::{join, lists, rights, text};

/// Sentences, in two kinds.
#[derive(Default)]
pub struct Change {
    /// What is only shown.
    notes: Vec<String>,
    /// What a person must accept.
    concerns: Vec<String>,
}

impl Change {
    pub fn between(old: &Inspection, record: &Record, new: &Inspection) -> Self {
        let mut change = Self::default();
        change.compare_versions(old, new);
        change.compare_tools(old, new);
        change.compare_capabilities(old, new);
        change.compare_hooks(old, new);
        change.compare_lists(old, record, new);
        change
    }

    pub fn needs_consent(&self) -> bool {
        !self.concerns.is_empty()
    }

    /// The concerns come last, next to the question.
    pub fn show(&self) {
        (self.notes.iter().chain(&self.concerns)).for_each(|line| outln!("{line}"));
        if !self.needs_consent() {
            outln!("It asks for nothing more.");
        }
    }

    fn compare_versions(&mut self, old: &Inspection, new: &Inspection) {
        let (before, after) = match (&old.manifest, &new.manifest) {
            (None, None) => return,
            (None, Some(after)) => {
                let note = format!("It now has a manifest, with version {}.", after.version);
                return self.notes.push(note);
            }
            (Some(_), None) => {
                let concern = "It has no manifest, although the installed version has one.";
                return self.concerns.push(concern.into());
            }
            (Some(before), Some(after)) => (before, after),
        };
        let (from, to) = (&before.version, &after.version);
        match to.cmp_precedence(from) {
            Ordering::Greater => self.notes.push(format!("Version {from} becomes {to}.")),
            Ordering::Equal if old.digest == new.digest => {}
            Ordering::Equal => (self.notes).push(format!("It is another file of version {to}.")),
            // An older version may have a fault that was since fixed.
            Ordering::Less => {
                (self.concerns).push(format!("It is a downgrade, from {from} to {to}."))
            }
        }
        if before.description != after.description {
            let description = super::visible::line(&after.description);
            (self.notes).push(format!("Its description is now: {description}"));
        }
    }

    fn compare_tools(&mut self, old: &Inspection, new: &Inspection) {
        for tool in &new.tools {
            let earlier = old.tools.iter().find(|it| it.name == tool.name);
            let before = earlier.map(text::tool_lines).unwrap_or_default();
            let after = text::tool_lines(tool);
            if before == after {
                continue;
            }
            if earlier.is_none() && is_bundled(&tool.name) {
                let name = &tool.name;
                (self.concerns).push(format!("It takes over the bundled tool {name}."));
            }
            self.notes.push(match earlier {
                Some(_) => format!("What the model reads of {} has changed:", tool.name),
                None => format!("The tool {} is new:", tool.name),
            });
            for (label, own, other) in [("was", &before, &after), ("now", &after, &before)] {
                let lines = own.iter().filter(|line| !other.contains(line));
                (self.notes).extend(lines.map(|line| format!("  {label}: {}", line.trim_start())));
            }
        }
        for tool in &old.tools {
            if !new.tools.iter().any(|it| it.name == tool.name) {
                self.notes.push(format!("The tool {} is gone.", tool.name));
            }
        }
    }

    fn compare_capabilities(&mut self, old: &Inspection, new: &Inspection) {
        // What the old one imported and never declared was shown as never granted.
        let more =
            (rights::asked(new) - rights::asked(old)) | (rights::usable(new) - rights::usable(old));
        if !more.is_empty() {
            let concern = format!("It asks for more than that one did: {}.", join(more));
            self.concerns.push(concern);
        }
    }

    fn compare_hooks(&mut self, old: &Inspection, new: &Inspection) {
        let is_same = |a: &HookSpec, b: &HookSpec| a.name == b.name && a.event == b.event;
        let named = |hook: &HookSpec| format!("{} ({})", hook.name, hook.event);
        for hook in &new.hooks {
            let Some(earlier) = old.hooks.iter().find(|it| is_same(it, hook)) else {
                (self.concerns).push(format!("It has a new hook: {}.", named(hook)));
                continue;
            };
            let more = hook.required(&new.capabilities) - earlier.required(&old.capabilities);
            if !more.is_empty() {
                let concern = format!("The hook {} now needs {}.", named(hook), join(more));
                self.concerns.push(concern);
            }
        }
        let is_gone = |hook: &&HookSpec| !new.hooks.iter().any(|it| is_same(it, hook));
        for hook in old.hooks.iter().filter(is_gone) {
            match hook.event.is_guard() {
                true => (self.concerns).push(format!("The guard {} is gone.", named(hook))),
                false => self
                    .notes
                    .push(format!("The hook {} is gone.", named(hook))),
            }
        }
    }

    fn compare_lists(&mut self, old: &Inspection, record: &Record, new: &Inspection) {
        // With nothing recorded, it had what a plugin with no manifest has.
        let accepted = (record.accepted.clone()).unwrap_or_else(|| PluginScope::default().asked);
        let asked = &new.scope.asked;
        let (more, fewer) = (asked.beyond(&accepted), accepted.beyond(asked));
        if old.hooks.iter().any(|hook| hook.event.is_guard())
            && !fewer.list(ScopeKey::Origins).is_empty()
        {
            (self.concerns).push("Its guards see fewer sites than before.".into());
        }
        for &key in ScopeKey::ALL {
            if !more.list(key).is_empty() {
                let words = lists::words(key, &more.list(key));
                (self.concerns).push(format!("It asks for more {key}: {words}."));
            }
            if !fewer.list(key).is_empty() {
                let words = lists::words(key, &fewer.list(key));
                (self.notes).push(format!("It no longer asks for these {key}: {words}."));
            }
        }
    }
}

fn is_bundled(tool: &str) -> bool {
    let bundled = tabwarden_runtime::bundled().unwrap_or_default();
    (bundled.iter()).any(|plugin| plugin.inspection.tools.iter().any(|it| it.name == tool))
}
