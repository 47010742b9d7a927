//! Which plugin has which tool name, at one moment.

use std::sync::Arc;

use tabwarden_policy::{Capabilities, Policy, Watch};

use super::{Hook, LoadError, Plugin};
use crate::{HookEvent, ToolSpec, text};

pub(crate) struct Toolbox {
    pub plugins: Vec<Arc<Plugin>>,
    /// What is wrong with the plugins that are left out or out of date, by name.
    pub problems: Vec<(String, LoadError)>,
    entries: Vec<Entry>,
    /// In the order of the plugins.
    hooks: Vec<Hook>,
    /// The names that `--tools` leaves, if it was given.
    offered: Option<Arc<[String]>>,
}

/// One tool of one plugin.
#[derive(Clone)]
pub(crate) struct Entry {
    pub plugin: Arc<Plugin>,
    index: usize,
}

impl Toolbox {
    pub(super) fn new(
        plugins: Vec<Arc<Plugin>>,
        policy: &Policy,
        offered: Option<Arc<[String]>>,
    ) -> Result<Self, LoadError> {
        let mut entries: Vec<Entry> = Vec::new();
        for plugin in &plugins {
            for (index, tool) in plugin.info.inspection.tools.iter().enumerate() {
                let entry = Entry {
                    plugin: plugin.clone(),
                    index,
                };
                // An older plugin's `_name` stands beside an internal tool, so neither replaces the other.
                let Some(holder) = entries.iter_mut().find(|other| {
                    other.spec().name == tool.name && other.is_internal() == entry.is_internal()
                }) else {
                    entries.push(entry);
                    continue;
                };
                if policy.may_override(plugin.name(), &tool.name) {
                    *holder = entry;
                } else if holder.is_newer_than(plugin) {
                    tracing::warn!(
                        "The plugin {} keeps its tool {}, which hides the bundled tool of that name.",
                        plugin.name(),
                        tool.name
                    );
                    *holder = entry;
                } else if holder.plugin.is_bundled()
                    || !policy.may_override(holder.plugin.name(), &tool.name)
                {
                    return Err(LoadError::Taken {
                        plugin: plugin.name().into(),
                        tool: tool.name.clone(),
                        owner: holder.plugin.name().into(),
                    });
                }
            }
        }
        Ok(Self {
            hooks: plugins.iter().flat_map(Hook::all_of).collect(),
            plugins,
            problems: Vec::new(),
            entries,
            offered,
        })
    }

    /// The tools that are listed and can be called.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        let is_offered = |entry: &&Entry| {
            self.offered
                .as_ref()
                .is_none_or(|names| names.contains(&entry.spec().name))
        };
        self.public().filter(is_offered)
    }

    fn public(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !entry.is_internal())
    }

    /// The error is a message that names the fix.
    pub fn find(&self, name: &str) -> Result<&Entry, String> {
        if let Some(entry) = self.entries().find(|entry| entry.spec().name == name) {
            return Ok(entry);
        }
        if self.any(name).is_some() {
            return Err(format!(
                "The tool {name} is turned off. An operator can add it to --tools."
            ));
        }
        let mut message = format!(
            "There is no tool {:?}. {}",
            text::line(name, 80),
            suggest(name, self.entries())
        );
        for (plugin, _) in &self.problems {
            message +=
                &format!(" The plugin {plugin} did not load, and the server's log says why.");
        }
        Err(message)
    }

    /// Also finds a tool that `--tools` hides from clients.
    pub fn any(&self, name: &str) -> Option<&Entry> {
        self.public().find(|entry| entry.spec().name == name)
    }

    /// The tool that a plugin means by a name. It may be internal, or hidden by `--tools`, since
    /// calling it gives the plugin no right that it lacks.
    pub fn find_for(&self, caller: &str, name: &str) -> Result<&Entry, String> {
        let wants_internal = (self.plugins.iter())
            .any(|plugin| plugin.name() == caller && plugin.info.is_internal(name));
        (self.entries.iter())
            .filter(|entry| entry.spec().name == name)
            .max_by_key(|entry| entry.is_internal() == wants_internal)
            .map_or_else(|| self.find(name), Ok)
    }

    pub fn hooks(&self, event: HookEvent) -> impl Iterator<Item = &Hook> {
        (self.hooks.iter()).filter(move |hook| hook.spec().event == event)
    }

    /// What its plugins need judged under a policy.
    pub fn watch(&self, policy: &Policy) -> Watch {
        let writes = self.hooks(HookEvent::BeforeWrite).next().is_some();
        let pages = self.plugins.iter().any(|plugin| {
            let all = plugin
                .info
                .call("", &[], &plugin.info.inspection.capabilities);
            all.causes_requests() && policy.limits_origins(&all)
        });
        Watch { writes, pages }
    }

    /// A hint for a name that no plugin has.
    pub fn suggest(&self, name: &str) -> String {
        suggest(name, self.public())
    }
}

fn suggest<'a>(name: &str, entries: impl Iterator<Item = &'a Entry>) -> String {
    let names: Vec<_> = entries.map(|entry| entry.spec().name.as_str()).collect();
    match text::closest(name, names.iter().copied()) {
        Some(near) => format!("Did you mean {near}?"),
        None if names.is_empty() => "There are no tools.".into(),
        None => format!("The tools are: {}.", names.join(", ")),
    }
}

impl Entry {
    pub fn spec(&self) -> &ToolSpec {
        &self.plugin.info.inspection.tools[self.index]
    }

    fn is_internal(&self) -> bool {
        self.plugin.info.is_internal(&self.spec().name)
    }

    /// Whether it is a bundled tool that did not exist when `plugin` was built. A name that was
    /// free then must not stop the server now.
    fn is_newer_than(&self, plugin: &Plugin) -> bool {
        self.plugin.is_bundled()
            && self.spec().needs.iter().any(|needed| needed.since() > 1)
            && plugin.info.is_of_first_wit()
    }

    /// The tool as its plugin describes it.
    pub fn declared(&self) -> tabwarden_policy::Call {
        let spec = self.spec();
        self.plugin
            .info
            .call(&spec.name, &spec.needs, &spec.may_use)
    }

    /// The tool cut down to what its plugin imports. The imports are what an
    /// operator was shown, so `call-tool` must not be a way to more.
    pub fn requested(&self) -> tabwarden_policy::Call {
        let imported = &self.plugin.info.inspection.capabilities;
        let imported: Capabilities = imported.iter().copied().collect();
        let declared = self.declared();
        tabwarden_policy::Call {
            needs: declared.needs & imported,
            may_use: declared.may_use & imported,
            ..declared
        }
    }
}
