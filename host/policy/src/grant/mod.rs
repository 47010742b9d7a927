//! What one call may do.

mod actions;
mod holder;
mod verdict;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use holder::Call;
pub use verdict::{Allowed, Answer, Decision, Pending, Question, Verdict};

use crate::origin::Origin;
use crate::policy::Setting;
use crate::{Capability, FORCE_HINT, Mode, Policy, Refusal, Zone};

/// The rights of one call: what the policy gives the plugin, cut down to what
/// the tool declares, and to what the call's `force` unlocks. Clones share
/// what force has bought.
#[derive(Debug, Clone)]
pub struct Grant {
    policy: Arc<Policy>,
    /// The tool that the client called, then each tool that runs inside it.
    calls: Arc<[Call]>,
    force: bool,
    spent: Arc<Mutex<Spent>>,
}

/// What a call has used up or been given so far.
#[derive(Debug, Default)]
struct Spent {
    red_input: bool,
    red_request: bool,
    /// The last input was the red start of a drag, whose end is the same action.
    red_drag: bool,
    /// A person approved a red action, and with it the one request that it makes.
    red_approved: bool,
    /// Origins where a person approved a capability for this call.
    approved: Vec<(Capability, Option<Origin>)>,
}

impl Policy {
    /// The grant for one call.
    pub fn grant(self: &Arc<Self>, call: Call, force: bool) -> Grant {
        Grant {
            policy: Arc::clone(self),
            calls: [call].into(),
            force,
            spent: Arc::default(),
        }
    }
}

impl Grant {
    pub fn policy(&self) -> &Arc<Policy> {
        &self.policy
    }

    pub fn forced(&self) -> bool {
        self.force
    }

    /// The grant for a tool that runs inside this call. It has only the rights
    /// that both have, and force buys no more than it would have.
    #[must_use]
    pub fn nested(&self, call: Call) -> Self {
        Self {
            calls: self.calls.iter().cloned().chain([call]).collect(),
            ..self.clone()
        }
    }

    /// Refuses a call that could not do its job at any site, before anything starts.
    pub fn start(&self) -> Result<(), Refusal> {
        let needs = self.calls.last().map(|call| call.needs).unwrap_or_default();
        let refusals = needs.iter().filter_map(|capability| {
            let settings = self.policy.settings(self.policy.zone_of(capability));
            let loosest = settings.min_by_key(|setting| setting.mode)?;
            self.clear(Some(capability), loosest, &activity(capability))
                .err()
        });
        // Asking for force is no help if something else would still refuse.
        refusals
            .min_by_key(Refusal::force_would_help)
            .map_or(Ok(()), Err)
    }

    /// Gives back the red action of a decision whose input the page never saw.
    pub fn withdraw(&self, decision: &Decision) {
        if decision.capability == Some(Capability::RiskyInput) {
            let mut spent = self.spent();
            (spent.red_input, spent.red_drag, spent.red_approved) = (false, false, false);
        }
    }

    pub(crate) fn reaches(&self, capability: Capability, frame_url: &str) -> bool {
        if self.policy.sites.is_empty() {
            return true;
        }
        let at = Origin::parse(frame_url);
        let setting = self.setting(capability, at.as_ref());
        match setting.mode {
            Mode::Allow => true,
            Mode::Force => self.force,
            // An approval under the general mode covers the frames that no site sets apart.
            Mode::Confirm => self.spent().approved.iter().any(|(approved, place)| {
                *approved == capability
                    && (*place == at
                        || (setting.site.is_none()
                            && self.setting(capability, place.as_ref()) == setting))
            }),
            Mode::Deny => false,
        }
    }

    /// How a capability stands at a URL, with nothing asked and nothing spent.
    pub(crate) fn standing(&self, capability: Capability, url: &str) -> Result<Decision, Refusal> {
        self.clear(
            Some(capability),
            self.setting(capability, Origin::parse(url).as_ref()),
            &activity(capability),
        )
    }

    fn setting(&self, capability: Capability, at: Option<&Origin>) -> Setting {
        self.policy.setting(self.policy.zone_of(capability), at)
    }

    fn spent(&self) -> MutexGuard<'_, Spent> {
        self.spent.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The one check that every decision goes through. `what` is a sentence,
    /// without its full stop, that says what is being tried. A decision whose
    /// mode is `confirm` still needs its approval.
    fn clear(
        &self,
        capability: Option<Capability>,
        setting: Setting,
        what: &str,
    ) -> Result<Decision, Refusal> {
        let Setting { zone, mode, .. } = setting;
        let refuse = |reason: String, how: String| Refusal {
            capability,
            ..Refusal::new(zone, setting.rule(), reason, how)
        };
        if let Some(capability) = capability.filter(|_| zone == Zone::Black) {
            let usual = capability.default_zone();
            return Err(refuse(
                format!("{what}, which is in the black zone and never granted."),
                format!(
                    "An operator can move \"{capability}\" from `capabilities` under [zones.black] to [zones.{usual}] in the policy."
                ),
            ));
        }
        for call in self.calls.iter() {
            self.policy.holds(call, capability, zone, what)?;
        }
        let site = setting.site.map(|index| &self.policy.sites[index].origin);
        let place = site
            .map(|origin| format!(" at {origin}"))
            .unwrap_or_default();
        match mode {
            Mode::Deny => {
                let key = match site {
                    Some(origin) => format!("`{zone}` in the [[sites]] entry for \"{origin}\""),
                    None => format!("`mode` under [zones.{zone}]"),
                };
                Err(refuse(
                    format!(
                        "{what}, which is in the {zone} zone, and the policy denies that zone{place}."
                    ),
                    format!(
                        "An operator can change {key} in the policy ({}).",
                        setting.rule()
                    ),
                ))
            }
            Mode::Force if !self.force => Err(refuse(
                format!("{what}, which is in the {zone} zone and needs force{place}."),
                FORCE_HINT.into(),
            )),
            Mode::Confirm if !self.force => Err(refuse(
                format!(
                    "{what}, which is in the {zone} zone and needs force and a person's approval{place}."
                ),
                FORCE_HINT.into(),
            )),
            _ => Ok(Decision {
                capability,
                zone,
                mode,
                rule: setting.rule(),
                evidence: None,
                approved: false,
            }),
        }
    }
}

fn activity(capability: Capability) -> String {
    format!("{} takes {capability}", capability.activity())
}
