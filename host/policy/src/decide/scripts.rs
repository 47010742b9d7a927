//! Which of a plugin's scripts may run.

use super::call::Call;
use crate::capabilities::Capability;
use crate::config::Config;
use crate::refusal::{Cause, Refusal, Rule};

/// A bundled plugin runs what it declares. Any other runs what the policy lists, whatever its name.
pub(super) fn check(
    config: &Config,
    call: &Call,
    digests: &[String],
    declared: &[String],
) -> Result<(), Refusal> {
    let rule = config.plugins.get(&call.plugin).filter(|_| !call.bundled);
    let listed = rule.and_then(|rule| rule.scripts.as_ref());
    let listed: Vec<String> = (listed.iter().flat_map(|list| list.get_ref()))
        .map(|digest| digest.get_ref().clone())
        .collect();
    let accepted = if call.bundled { declared } else { &listed };
    let mut missing: Vec<String> = Vec::new();
    for digest in digests {
        if !accepted.contains(digest) && !missing.contains(digest) {
            missing.push(digest.clone());
        }
    }
    if missing.is_empty() {
        return Ok(());
    }
    let plugin = call.plugin.clone();
    let refusal = match call.bundled {
        true => Refusal::black(
            Rule::DeclaredScripts,
            Cause::UndeclaredScripts { plugin, missing },
        ),
        false => Refusal::black(
            Rule::PluginScripts(plugin.clone()),
            Cause::UnacceptedScripts {
                plugin,
                missing,
                listed,
                version: config.version,
            },
        ),
    };
    Err(refusal.about(Capability::PinnedScript))
}
