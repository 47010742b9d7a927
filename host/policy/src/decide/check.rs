//! The check that every decision goes through: the zone, the plugin, then the mode.

use super::call::Call;
use super::verdict::Decision;
use super::{plugin, scope};
use crate::capabilities::Capability;
use crate::config::Config;
use crate::origin::Origin;
use crate::refusal::{Attempted, Cause, Refusal, Rule};
use crate::zone::{Mode, ModeSetting, Zone};

/// Checks what a call may do. It asks nobody and uses nothing up, so a
/// decision whose mode is `confirm` still needs its approval.
#[derive(Clone, Copy)]
pub(super) struct Checker<'a> {
    pub config: &'a Config,
    /// The tool that the client called, then each tool that runs inside it.
    pub calls: &'a [Call],
    pub force: bool,
}

impl Checker<'_> {
    /// Checks a capability at an origin.
    pub fn capability(
        self,
        capability: Capability,
        at: Option<&Origin>,
    ) -> Result<Decision, Refusal> {
        self.capability_for(&Attempted::Use(capability), capability, at)
    }

    /// Like [`Checker::capability`], where a refusal is to say more about what was attempted.
    pub fn capability_for(
        self,
        attempted: &Attempted,
        capability: Capability,
        at: Option<&Origin>,
    ) -> Result<Decision, Refusal> {
        let setting = self.config.capability_setting(capability, at);
        let zone = self.config.zone_of(capability);
        let checked = self.check(attempted, Some(capability), zone, setting);
        let is_of_page = capability.sees_page() || capability.causes_requests();
        match self.origin(capability, at.filter(|_| is_of_page)) {
            Ok(()) => checked,
            Err(outside) => Err(checked
                .err()
                .filter(|it| !it.force_would_help())
                .unwrap_or(outside)),
        }
    }

    /// Refuses a capability at an origin that is not among those of every plugin in the call.
    pub fn origin(self, capability: Capability, at: Option<&Origin>) -> Result<(), Refusal> {
        scope::check_origin(self.config, self.calls, at).map_err(|it| it.about(capability))
    }

    /// Whether any site is set apart from the others, by `[[sites]]` or by a plugin's origins.
    pub fn tells_sites_apart(self) -> bool {
        let is_narrowed = |call| scope::origins_rule(self.config, call).is_some();
        !self.config.sites.is_empty() || self.calls.iter().any(is_narrowed)
    }

    /// Checks a capability at the site where its mode is loosest.
    pub fn anywhere(self, capability: Capability) -> Result<(), Refusal> {
        let zone = self.config.zone_of(capability);
        let loosest = self
            .config
            .settings(zone)
            .min_by_key(|setting| setting.mode);
        let loosest = loosest.expect("every zone has a general mode");
        self.check(&Attempted::Use(capability), Some(capability), zone, loosest)
            .map(drop)
    }

    /// Checks something in `zone`, under the mode of `setting`. A request has no capability.
    pub fn check(
        self,
        attempted: &Attempted,
        capability: Option<Capability>,
        zone: Zone,
        setting: ModeSetting,
    ) -> Result<Decision, Refusal> {
        if let Some(capability) = capability.filter(|_| zone == Zone::Black) {
            return Err(self.black(attempted.clone(), capability));
        }
        for call in self.calls {
            plugin::check(self.config, call, attempted, capability, zone)?;
        }
        if capability == Some(Capability::Store) {
            plugin::check_store(self.calls)?;
        }
        let passes = match setting.mode {
            Mode::Allow => true,
            Mode::Force | Mode::Confirm => self.force,
            Mode::Deny => false,
        };
        if !passes {
            let cause = Cause::Mode {
                attempted: attempted.clone(),
                setting,
                site: self.config.site_of(setting),
            };
            return Err(Refusal::new(zone, setting.into(), cause).about(capability));
        }
        Ok(Decision {
            capability,
            zone,
            mode: setting.mode,
            rule: setting.into(),
            evidence: None,
            approved: false,
        })
    }

    fn black(self, attempted: Attempted, capability: Capability) -> Refusal {
        let refusal = if self.config.predates(capability) {
            let listed = self
                .config
                .listed
                .iter()
                .filter(|(_, zone)| **zone == capability.default_zone());
            let cause = Cause::NewerThanPolicy {
                attempted,
                capability,
                version: self.config.version,
                listed: listed.map(|(listed, _)| *listed).collect(),
            };
            Refusal::black(Rule::Version, cause)
        } else {
            Refusal::black(
                Rule::Zone(Zone::Black),
                Cause::BlackCapability {
                    attempted,
                    capability,
                },
            )
        };
        refusal.about(capability)
    }
}

/// The refusal to report among several. Asking for force is no help while something else refuses.
pub(super) fn firmest(refusals: impl Iterator<Item = Refusal>) -> Option<Refusal> {
    refusals.min_by_key(Refusal::force_would_help)
}
