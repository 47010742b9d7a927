//! Deciding on a request: `[origins]`, `[[requests]]`, one red request per call, then `[writes]`.

use super::check::{Checker, firmest};
use super::hold::Hold;
use super::origins;
use super::usage::Usage;
use super::verdict::Decision;
use crate::config::Config;
use crate::origin::Origin;
use crate::refusal::{Attempted, Cause, Refusal, Rule, Unapproved};
use crate::request::Request;
use crate::request_rule::Match;
use crate::zone::{Mode, WriteMode, Zone};

pub(super) enum Checked {
    /// Nothing holds it back. The rule is the one that says so, if any does.
    Free(Option<Rule>),
    /// A rule puts it in a zone that asks for something.
    Ruled(Decision),
    Held(Hold),
}

/// Checks a request from a frame at `at`. The first rule that surely matches decides, or else
/// `[writes]` does. Each earlier rule that may match must let it through as well.
pub(super) fn check(
    checker: Checker,
    usage: &Usage,
    request: &Request,
    at: Option<&Origin>,
) -> Result<Checked, Refusal> {
    let config = checker.config;
    origins::check_request(config, &request.url)?;
    let (mut decisions, mut refusals, mut deciding) = (Vec::new(), Vec::new(), None);
    for (index, rule) in config.requests.iter().enumerate() {
        let matched = rule.matches(request, config.version);
        if matched != Match::No {
            match check_rule(checker, index, request, at) {
                Ok(decision) => decisions.extend(decision.map(|decision| (index, decision))),
                Err(refusal) => refusals.push(refusal),
            }
        }
        if matched == Match::Yes {
            deciding = Some(Rule::Request(index));
            break;
        }
    }
    let writes = request.is_write().then(|| write_mode(config, request, at));
    let hold = match &writes {
        Some((WriteMode::Deny, rule)) if deciding.is_none() => {
            refusals.push(Hold::write(config, request, rule.clone()).refusal(Unapproved::Denied));
            None
        }
        Some((WriteMode::Ask, rule)) if deciding.is_none() => Some(rule.clone()),
        _ => None,
    };
    firmest(refusals.into_iter()).map_or(Ok(()), Err)?;

    let takes_force = |it: &Decision| it.zone == Zone::Red && it.mode != Mode::Allow;
    let red = decisions.iter().find(|(_, decision)| takes_force(decision));
    if let Some((index, _)) = red.filter(|_| !usage.take_red_request()) {
        let cause = Cause::ForceUsed(attempted(request, *index));
        let refusal = Refusal::new(Zone::Red, Rule::OneRedRequest, cause);
        return Err(refusal.matched_by(Rule::Request(*index)));
    }
    let strictest = (decisions.into_iter().map(|(_, decision)| decision))
        .max_by_key(|decision| (decision.mode, decision.zone));
    // Where writes are held, a red control's approval does not cover a request that nobody has seen.
    let must_be_seen = (writes.as_ref()).is_some_and(|(mode, _)| *mode != WriteMode::Allow);
    Ok(match (strictest, hold) {
        (Some(decision), _) if decision.mode == Mode::Confirm && must_be_seen => {
            Checked::Held(Hold::write(config, request, decision.rule))
        }
        (_, Some(rule)) => Checked::Held(Hold::write(config, request, rule)),
        (Some(decision), None) => Checked::Ruled(Decision {
            approved: takes_force(&decision) && usage.covers_red_request(at),
            ..decision
        }),
        (None, None) => Checked::Free(deciding.or(writes.map(|(_, rule)| rule))),
    })
}

/// None if the rule's zone asks for nothing.
fn check_rule(
    checker: Checker,
    index: usize,
    request: &Request,
    at: Option<&Origin>,
) -> Result<Option<Decision>, Refusal> {
    let config = checker.config;
    let (zone, rule) = (config.requests[index].zone, Rule::Request(index));
    if zone == Zone::Black {
        return Err(Refusal::black(
            rule,
            Cause::BlackRule(attempted(request, index)),
        ));
    }
    // A site that is strict about red stays so when another page calls it.
    let own = config.setting(zone, at);
    let target = config.site_setting(zone, Origin::of(&request.url).as_ref());
    let setting = target
        .filter(|target| target.mode > own.mode)
        .unwrap_or(own);
    if zone < Zone::Red && setting.mode == Mode::Allow {
        return Ok(None);
    }
    let decision = checker
        .check(&attempted(request, index), None, zone, setting)
        .map_err(|refusal| refusal.matched_by(rule.clone()))?;
    Ok(Some(Decision {
        rule: rule.then(decision.rule),
        ..decision
    }))
}

fn attempted(request: &Request, index: usize) -> Attempted {
    Attempted::Request {
        method: request.method.clone(),
        url: request.url.origin().ascii_serialization() + request.url.path(),
        index,
    }
}

/// The mode at the request's origin, or that of the sender's site if it is stricter.
fn write_mode(config: &Config, request: &Request, at: Option<&Origin>) -> (WriteMode, Rule) {
    let of_site = |origin: Option<&Origin>| {
        let sites = config.sites.iter().enumerate();
        sites
            .filter(|(_, site)| origin.is_some_and(|origin| site.origin.matches(origin)))
            .filter_map(|(index, site)| Some((site.writes?, Rule::SiteWrites(index))))
            .max_by_key(|(mode, _)| *mode)
    };
    let target = of_site(Origin::of(&request.url).as_ref());
    let target = target.unwrap_or((config.writes, Rule::Writes));
    of_site(at).filter(|own| own.0 > target.0).unwrap_or(target)
}
