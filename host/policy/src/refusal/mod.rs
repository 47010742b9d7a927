//! A decision against something, as data. The sentences are in `wording`.

mod cause;
mod guard;
mod held;
mod rule;
mod scope;
mod wording;

use std::fmt;

use serde_json::{Value, json};

pub use cause::{Attempted, Cause, Held, Leak, ScopeLimit, SecretProblem, Unapproved};
pub use guard::{Guarded, Objection, Veto};
pub use rule::Rule;
pub(crate) use wording::plugin_table;
pub use wording::{DROPPED_VARIABLES, FORCE_HINT};

use crate::capabilities::Capability;
use crate::zone::Zone;

/// A decision against something. It is displayed as its [`Refusal::message`],
/// which may quote the page and so must be masked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal {
    /// The zone of what was refused.
    pub zone: Zone,
    /// None where an address, a request or a secret was refused.
    pub capability: Option<Capability>,
    /// The rule that decided.
    pub rule: Rule,
    pub cause: Box<Cause>,
}

impl Refusal {
    /// The refusal of a red action that could not be recorded.
    pub fn unaudited(cause: &dyn fmt::Display) -> Self {
        Self::new(Zone::Red, Rule::Audit, Cause::Unaudited(cause.to_string()))
    }

    /// The refusal of a path outside the folders that a plugin may use.
    pub fn path(reason: String, fix: String) -> Self {
        Self::black(Rule::Folders, Cause::Path { reason, fix }).about(Capability::Files)
    }

    /// A refusal by a plugin's guard, or for want of its verdict.
    pub fn of_guard(veto: Veto) -> Self {
        Self::black(Rule::Hook(veto.guard.clone()), Cause::Guard(veto))
    }

    /// Stands for `count` blocked requests that have no audit record of their own.
    pub fn omitted(count: u64) -> Self {
        Self::black(Rule::AuditLimit, Cause::Omitted(count))
    }

    /// The refusal of input while no call is running.
    pub fn no_call() -> Self {
        Self::black(Rule::NoCall, Cause::NoCall).about(Capability::Input)
    }

    /// Blames a plugin that declares the refused capability and does not import it.
    /// A grant sees only what is both declared and imported, so it cannot tell.
    #[must_use]
    pub fn not_imported(mut self, plugin: &str) -> Self {
        if let Some(capability) = self.capability {
            *self.cause = Cause::NotImported {
                capability,
                plugin: plugin.to_owned(),
            };
        }
        self
    }

    /// Why, in whole sentences.
    pub fn reason(&self) -> String {
        wording::of(&self.cause, self.zone, &self.rule).0
    }

    /// [`FORCE_HINT`], or the setting that an operator would change.
    pub fn how_to_run(&self) -> String {
        wording::of(&self.cause, self.zone, &self.rule).1
    }

    /// The reason, then how to run it.
    pub fn message(&self) -> String {
        self.to_string()
    }

    /// Whether a new call with `force` would get past this refusal.
    pub fn force_would_help(&self) -> bool {
        self.cause.force_would_help()
    }

    /// Whether blocking a request with this method stops what an action set out to do. A blocked
    /// picture, advert or beacon does not. Nor does a held write, which may be telemetry.
    pub fn stops_action(&self, method: &str) -> bool {
        let only_reads = matches!(method, "GET" | "HEAD" | "OPTIONS");
        if self.why_not_sent().is_some() {
            return false;
        }
        self.zone != Zone::Black || (self.rule.is_request_rule() && !only_reads)
    }

    /// For a request that was held back, why, as a clause.
    pub fn why_not_sent(&self) -> Option<String> {
        match &*self.cause {
            Cause::NotSent { why, held, .. } => Some(held::clause(why, held, &self.rule)),
            Cause::Guard(veto) if matches!(veto.of, Guarded::Write(_)) => Some(veto.clause()),
            _ => None,
        }
    }

    /// The tool result. `result` is null, or the earlier steps that did run.
    /// `reason` is [`Refusal::reason`], masked and perhaps shortened.
    pub fn to_json(&self, tool: &str, result: Value, reason: &str) -> Value {
        let how_to_run = self.how_to_run();
        json!({
            "success": false,
            "tool": tool,
            "zone": self.zone,
            "result": result,
            "message": format!("{reason} {how_to_run}"),
            "howToRun": how_to_run,
        })
    }

    pub(crate) fn new(zone: Zone, rule: Rule, cause: Cause) -> Self {
        Self {
            zone,
            capability: None,
            rule,
            cause: Box::new(cause),
        }
    }

    pub(crate) fn black(rule: Rule, cause: Cause) -> Self {
        Self::new(Zone::Black, rule, cause)
    }

    pub(crate) fn about(self, capability: impl Into<Option<Capability>>) -> Self {
        Self {
            capability: capability.into(),
            ..self
        }
    }

    /// Names the rule that put the element or the request in its zone as well.
    pub(crate) fn matched_by(self, rule: Rule) -> Self {
        Self {
            rule: rule.then(self.rule),
            ..self
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (reason, how_to_run) = wording::of(&self.cause, self.zone, &self.rule);
        write!(f, "{reason} {how_to_run}")
    }
}

impl std::error::Error for Refusal {}
