//! What `[[sites]]` and a plugin's origins withhold from a call. A decision is about one page, but
//! that page's frames and requests, and the other tabs, may be at other sites.

use super::check::Checker;
use super::usage::Usage;
use crate::capabilities::Capability;
use crate::origin::Origin;
use crate::refusal::{Cause, Refusal};
use crate::zone::{Mode, ModeSetting, Zone};

pub(super) fn reaches(
    checker: Checker,
    usage: &Usage,
    capability: Capability,
    url: &str,
) -> Result<(), Refusal> {
    if !checker.tells_sites_apart() {
        return Ok(());
    }
    let config = checker.config;
    let at = Origin::parse(url);
    checker.origin(capability, at.as_ref())?;
    if config.sites.is_empty() {
        return Ok(());
    }
    let setting = config.capability_setting(capability, at.as_ref());
    // An approval under the general mode covers the frames that no site sets apart.
    let covers = |approved: Capability, origin: Option<&Origin>| {
        (approved == capability || approved.comes_with() == Some(capability))
            && (origin == at.as_ref()
                || (setting.site.is_none()
                    && config.capability_setting(capability, origin) == setting))
    };
    if passes(checker, setting, || usage.any_approval(covers)) {
        return Ok(());
    }
    Err(withheld(checker, config.zone_of(capability), setting, at).about(capability))
}

pub(super) fn sees(checker: Checker, usage: &Usage, url: &str) -> Result<(), Refusal> {
    if !checker.tells_sites_apart() {
        return Ok(());
    }
    let config = checker.config;
    let at = Origin::parse(url);
    checker.origin(Capability::PageRead, at.as_ref())?;
    let Some(setting) = config.site_setting(config.reading_zone(), at.as_ref()) else {
        return Ok(());
    };
    let covers = |approved: Capability, origin: Option<&Origin>| {
        approved.sees_page() && origin == at.as_ref()
    };
    if passes(checker, setting, || usage.any_approval(covers)) {
        return Ok(());
    }
    Err(withheld(checker, setting.zone, setting, at).about(Capability::PageRead))
}

fn passes(checker: Checker, setting: ModeSetting, is_approved: impl FnOnce() -> bool) -> bool {
    match setting.mode {
        Mode::Allow => true,
        Mode::Force => checker.force,
        Mode::Confirm => is_approved(),
        Mode::Deny => false,
    }
}

fn withheld(checker: Checker, zone: Zone, setting: ModeSetting, at: Option<Origin>) -> Refusal {
    let cause = Cause::Withheld {
        origin: at.map(|origin| origin.to_string()),
        setting,
        site: checker.config.site_of(setting),
    };
    Refusal::new(zone, setting.into(), cause)
}
