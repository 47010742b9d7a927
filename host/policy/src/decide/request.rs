//! Deciding on a request: `[origins]`, `[[requests]]`, and one red request per call.

use url::Url;

use super::check::Checker;
use super::origins;
use super::usage::Usage;
use super::verdict::Decision;
use crate::origin::Origin;
use crate::refusal::{Attempted, Cause, Refusal, Rule};
use crate::zone::{Mode, Zone};

/// Checks a request from a frame at `at`. None means that no rule holds it back.
pub(super) fn check(
    checker: Checker,
    usage: &Usage,
    method: &str,
    url: &Url,
    at: Option<&Origin>,
) -> Result<Option<Decision>, Refusal> {
    let config = checker.config;
    origins::check_url(config, url)?;
    let Some(index) = config
        .requests
        .iter()
        .position(|rule| rule.matches(method, url))
    else {
        return Ok(None);
    };
    let (zone, rule) = (config.requests[index].zone, Rule::Request(index));
    let attempted = Attempted::Request {
        method: method.to_owned(),
        url: url.origin().ascii_serialization() + url.path(),
        index,
    };
    if zone == Zone::Black {
        return Err(Refusal::black(rule, Cause::BlackRule(attempted)));
    }
    // A site that is strict about red stays so when another page calls it.
    let own = config.setting(zone, at);
    let target = config.site_setting(zone, Origin::of(url).as_ref());
    let setting = target
        .filter(|target| target.mode > own.mode)
        .unwrap_or(own);
    if zone < Zone::Red && setting.mode == Mode::Allow {
        return Ok(None);
    }
    let mut decision = checker
        .check(&attempted, None, zone, setting)
        .map_err(|refusal| refusal.matched_by(rule.clone()))?;
    if zone == Zone::Red && decision.mode != Mode::Allow {
        if !usage.take_red_request() {
            return Err(
                Refusal::new(zone, Rule::OneRedRequest, Cause::ForceUsed(attempted))
                    .matched_by(rule),
            );
        }
        decision.approved = usage.covers_red_request(at);
    }
    decision.rule = rule.then(decision.rule);
    Ok(Some(decision))
}
