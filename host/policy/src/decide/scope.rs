//! Which origins, hosts, secrets, commands and scripts a call may use.
//!
//! Each plugin in the call must ask for the thing, and the policy's list must have it. Where the
//! policy has no list, what `plugin add` recorded stands in.

use super::call::Call;
use crate::capabilities::Capability;
use crate::config::Config;
use crate::origin::Origin;
use crate::refusal::{Cause, Refusal, Rule, ScopeLimit};
use crate::scope::{Scope, ScopeKey, Wanted};

pub(super) fn check(config: &Config, calls: &[Call], wanted: Wanted) -> Result<(), Refusal> {
    (calls.iter()).try_for_each(|call| check_one(config, call, &[wanted]))
}

/// What has no origin, such as an empty tab, is of no site.
pub(super) fn check_origin(
    config: &Config,
    calls: &[Call],
    at: Option<&Origin>,
) -> Result<(), Refusal> {
    at.map_or(Ok(()), |at| check(config, calls, Wanted::Origin(at)))
}

/// A bundled plugin's scripts are the host's own, so any caller may have them run.
pub(super) fn check_scripts(
    config: &Config,
    calls: &[Call],
    digests: &[String],
) -> Result<(), Refusal> {
    let wanted: Vec<_> = digests.iter().map(|it| Wanted::Script(it)).collect();
    let judged = match calls {
        [.., innermost] if innermost.bundled => std::slice::from_ref(innermost),
        all => all,
    };
    let checked = (judged.iter()).try_for_each(|call| check_one(config, call, &wanted));
    checked.map_err(|refusal| refusal.about(Capability::PinnedScript))
}

/// Refuses what would reach every site, unless the plugin has every origin.
pub(super) fn check_every_origin(
    config: &Config,
    call: &Call,
    capability: Capability,
) -> Result<(), Refusal> {
    let Some(rule) = origins_rule(config, call) else {
        return Ok(());
    };
    let plugin = call.plugin.clone();
    Err(Refusal::black(rule, Cause::EverySite { plugin, capability }).about(capability))
}

/// The list that keeps a plugin to some origins, if one does.
pub(super) fn origins_rule(config: &Config, call: &Call) -> Option<Rule> {
    let (plugin, key) = (|| call.plugin.clone(), ScopeKey::Origins);
    if !call.scope.asked.has_every_origin() {
        return Some(Rule::Manifest(plugin(), key));
    }
    let listed = listed(config, &call.plugin, key);
    let narrowing = listed.or(call.scope.accepted.as_ref())?;
    (!narrowing.has_every_origin()).then(|| Rule::PluginList(plugin(), key))
}

/// The lists of a plugin's table, if it has that one.
pub(super) fn listed<'a>(config: &'a Config, plugin: &str, key: ScopeKey) -> Option<&'a Scope> {
    let rule = config.plugins.get(plugin)?;
    rule.span_of(key).map(|_| rule.scope())
}

/// `wanted` are all of one list.
fn check_one(config: &Config, call: &Call, wanted: &[Wanted]) -> Result<(), Refusal> {
    let Some(key) = wanted.first().map(|first| first.key()) else {
        return Ok(());
    };
    let require = |scope: &Scope, rule: fn(String, ScopeKey) -> Rule, limit: ScopeLimit| {
        let outside = wanted.iter().filter(|it| !scope.covers(**it));
        let mut missing: Vec<_> = outside.map(|it| it.entry()).collect();
        missing.dedup();
        if missing.is_empty() {
            return Ok(());
        }
        let cause = Cause::OutOfScope {
            plugin: call.plugin.clone(),
            key,
            missing,
            listed: scope.list(key),
            limit,
        };
        Err(Refusal::black(rule(call.plugin.clone(), key), cause))
    };
    let own = match (call.bundled, call.scope.has_manifest) {
        (true, _) => ScopeLimit::Bundled,
        (_, true) => ScopeLimit::Manifest,
        (_, false) => ScopeLimit::NoManifest,
    };
    require(&call.scope.asked, Rule::Manifest, own)?;

    let unaccepted = ScopeLimit::Unaccepted {
        version: config.version,
    };
    match (listed(config, &call.plugin, key), &call.scope.accepted) {
        (Some(listed), _) => require(listed, Rule::PluginList, ScopeLimit::Policy),
        (None, Some(accepted)) => require(accepted, Rule::PluginList, unaccepted),
        // The other three lists only take away from what a plugin with no manifest has.
        (None, None) if !call.bundled && matches!(key, ScopeKey::Hosts | ScopeKey::Scripts) => {
            require(&Scope::default(), Rule::PluginList, unaccepted)
        }
        (None, None) => Ok(()),
    }
}
