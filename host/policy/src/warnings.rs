//! What is valid in a policy, and probably not what its author wants.

use crate::origin::OriginPattern;
use crate::{Capability, Mode, Policy, Zone};

impl Policy {
    /// One sentence or two for each doubt, with its fix.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::from_iter(self.command_warning());
        for (name, rule) in &self.secrets {
            if rule.origins.iter().any(OriginPattern::matches_every_host) {
                warnings.push(format!("The secret {name} may be typed into any site. List its own in secrets.{name}.origins."));
            }
        }
        if self.origins.allow.as_ref().is_some_and(Vec::is_empty) {
            warnings.push("origins.allow is empty, so the browser can open nothing. Remove it to allow every origin.".into());
        }
        if self.zone_of(Capability::RiskyInput) < self.zone_of(Capability::Input) {
            warnings.push("risky-input is in a milder zone than input. That has no effect, since it needs input as well.".into());
        }
        let catches_all = |rule: &crate::file::RequestRule| {
            rule.methods.is_none() && rule.url.as_ref().is_none_or(|url| url.text == "*")
        };
        if let Some(index) = self
            .requests
            .iter()
            .position(catches_all)
            .filter(|index| index + 1 < self.requests.len())
        {
            warnings.push(format!("requests[{}] matches every request, so the rules after it never apply. Move it to the end.", index + 1));
        }
        for (index, site) in self.sites.iter().enumerate() {
            if Zone::ALL.iter().all(|zone| site.mode(*zone).is_none()) {
                warnings.push(format!(
                    "sites[{}] sets no mode. Add green, yellow or red to it.",
                    index + 1
                ));
            }
        }
        let usable = |capability| {
            self.settings(self.zone_of(capability))
                .any(|each| each.mode == Mode::Force)
        };
        if !self.secrets.is_empty() && usable(Capability::PageEval) {
            warnings.push(
                "A forced script can read a secret from its field and encode it, which masking does not catch. \
                 Move page-eval to [zones.black], or make the red zone \"confirm\"."
                    .into(),
            );
        }
        warnings
    }

    fn command_warning(&self) -> Option<String> {
        let unguarded = self
            .settings(self.zone_of(Capability::Command))
            .any(|each| each.mode <= Mode::Force);
        let limits = [
            (
                self.origins.allow.is_some() || !self.origins.block.is_empty(),
                "[origins]",
            ),
            (
                self.requests.iter().any(|rule| rule.zone >= Zone::Red),
                "[[requests]]",
            ),
            (
                self.elements.iter().any(|rule| rule.zone >= Zone::Red),
                "[[elements]]",
            ),
            (!self.sites.is_empty(), "[[sites]]"),
            (!self.secrets.is_empty(), "[secrets]"),
            (
                self.mode_of(Zone::Red) >= Mode::Confirm,
                "the red zone's mode",
            ),
            (
                self.moved.values().any(|zone| *zone == Zone::Black),
                "[zones.black]",
            ),
        ];
        let undone: Vec<_> = limits
            .iter()
            .filter(|(set, _)| *set)
            .map(|(_, name)| *name)
            .collect();
        (unguarded && !undone.is_empty()).then(|| {
            format!(
                "The command capability runs the workspace's code outside every browser rule, so it undoes {}. \
                 To close that gap, add \"command\" to `capabilities` under [zones.black].",
                undone.join(", ")
            )
        })
    }
}
