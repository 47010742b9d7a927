//! What a plugin and its tool hold, whatever the site and the force.

use crate::{Capabilities, Capability, Mode, Policy, Refusal, Zone};

/// A tool, as its plugin describes it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    pub plugin: String,
    /// A bundled plugin has every zone by default, and any other has green.
    pub bundled: bool,
    pub tool: String,
    /// Without these the call is refused before it starts.
    pub needs: Capabilities,
    /// The tool gets no others. `input` brings `risky-input` with it.
    pub may_use: Capabilities,
}

impl Call {
    /// Everything that the tool asks for.
    pub fn declared(&self) -> Capabilities {
        let declared = self.needs.union(self.may_use);
        if declared.contains(Capability::Input) {
            declared.with(Capability::RiskyInput)
        } else {
            declared
        }
    }

    /// Whether the tool can make a page send a request.
    pub(crate) fn causes_requests(&self) -> bool {
        [
            Capability::Navigate,
            Capability::Input,
            Capability::PageEval,
        ]
        .iter()
        .any(|each| self.declared().contains(*each))
    }
}

impl Policy {
    /// What the tool can be granted at some site, with force and approval if need be.
    pub fn granted(&self, call: &Call) -> Capabilities {
        let possible = |capability: Capability| {
            let zone = self.zone_of(capability);
            self.holds(call, Some(capability), zone, "").is_ok()
                && self.settings(zone).any(|each| each.mode != Mode::Deny)
        };
        let usable = |each: &Capability| {
            possible(*each) && (*each != Capability::RiskyInput || possible(Capability::Input))
        };
        call.declared().iter().filter(usable).collect()
    }

    /// Whether the policy could ask this tool for `force`, so that its schema should offer it.
    pub fn may_ask_force(&self, call: &Call) -> bool {
        let granted = self.granted(call);
        let elements = self
            .elements
            .iter()
            .map(|rule| rule.zone)
            .filter(|zone| *zone == Zone::Red && granted.contains(Capability::RiskyInput));
        let requests = self
            .requests
            .iter()
            .map(|rule| rule.zone)
            .filter(|_| call.causes_requests());
        let mut zones = granted
            .iter()
            .map(|each| self.zone_of(each))
            .chain(elements)
            .chain(requests);
        zones.any(|zone| {
            self.zones_of(call).contains(&zone)
                && self
                    .settings(zone)
                    .any(|each| matches!(each.mode, Mode::Force | Mode::Confirm))
        })
    }

    /// The lines that would give a plugin the zones of these capabilities, or
    /// None if it has them all.
    pub fn lines_to_grant(
        &self,
        plugin: &str,
        bundled: bool,
        wanted: Capabilities,
    ) -> Option<String> {
        let call = Call {
            plugin: plugin.to_owned(),
            bundled,
            tool: String::new(),
            needs: wanted,
            may_use: Capabilities::NONE,
        };
        self.lines_to_add(&call, wanted.iter().map(|each| self.zone_of(each)))
    }

    pub(crate) fn zones_of(&self, call: &Call) -> Vec<Zone> {
        match self
            .plugins
            .get(&call.plugin)
            .and_then(|rule| rule.zones.as_ref())
        {
            Some(zones) => zones.iter().map(|zone| *zone.get_ref()).collect(),
            None if call.bundled => vec![Zone::Green, Zone::Yellow, Zone::Red],
            None => vec![Zone::Green],
        }
    }

    /// Checks the declaration and the plugin's table. A request has a zone and no capability.
    pub(crate) fn holds(
        &self,
        call: &Call,
        capability: Option<Capability>,
        zone: Zone,
        what: &str,
    ) -> Result<(), Refusal> {
        let Call { plugin, tool, .. } = call;
        let refuse = |rule: String, reason: String, how: String| {
            Err(Refusal {
                capability,
                ..Refusal::new(zone, rule, reason, how)
            })
        };
        if let Some(capability) = capability {
            if !call.declared().contains(capability) {
                return refuse(
                    "built-in: declared capabilities".into(),
                    format!("{what}, which the tool {tool} does not declare."),
                    format!(
                        "No policy setting allows this: the author of the plugin {plugin} must declare \"{capability}\" for the tool."
                    ),
                );
            }
            if self
                .plugins
                .get(plugin)
                .is_some_and(|rule| rule.without.contains(&capability))
            {
                return refuse(
                    format!("plugins.{plugin}.without"),
                    format!("{what}, which the policy withholds from the plugin {plugin}."),
                    format!(
                        "An operator can remove \"{capability}\" from `without` under [plugins.{plugin}] in the policy."
                    ),
                );
            }
            if let Some(refusal) = self
                .commands_off()
                .filter(|_| capability == Capability::Command)
            {
                return Err(refusal);
            }
        }
        if self.zones_of(call).contains(&zone) {
            return Ok(());
        }
        // The lines cover all that the tool needs, so that one edit is enough.
        let wanted = call
            .needs
            .iter()
            .map(|each| self.zone_of(each))
            .chain([zone]);
        let lines = self.lines_to_add(call, wanted).unwrap_or_default();
        let verb = if self.plugins.contains_key(plugin) {
            "change the plugin's table in the policy to"
        } else {
            "add these lines to the policy"
        };
        refuse(
            format!("plugins.{plugin}.zones"),
            format!(
                "{what}, which is in the {zone} zone, and the plugin {plugin} is not granted that zone."
            ),
            format!("An operator can {verb}:\n{lines}"),
        )
    }

    fn lines_to_add(&self, call: &Call, wanted: impl Iterator<Item = Zone>) -> Option<String> {
        let held = self.zones_of(call);
        let mut zones: Vec<_> = wanted
            .filter(|zone| *zone != Zone::Black && !held.contains(zone))
            .collect();
        if zones.is_empty() {
            return None;
        }
        zones.extend(held);
        zones.sort();
        zones.dedup();
        let names: Vec<_> = zones.iter().map(|zone| format!("\"{zone}\"")).collect();
        let bare = call
            .plugin
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        let key = if bare {
            call.plugin.clone()
        } else {
            toml::Value::from(call.plugin.as_str()).to_string()
        };
        Some(format!("[plugins.{key}]\nzones = [{}]", names.join(", ")))
    }
}
