//! What a client is told when the policy says no.

use std::fmt;

use serde_json::{Value, json};

use crate::{Capability, Zone};

/// The `howToRun` of every refusal that force would lift.
pub const FORCE_HINT: &str =
    "Re-run with force: true (the MCP tool parameter; --force is the CLI flag).";

/// A decision against something. It is shown as its [`Refusal::message`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal {
    /// The zone that refused.
    pub zone: Zone,
    /// None where an address, a request or a secret was refused.
    pub capability: Option<Capability>,
    /// Why, in whole sentences.
    pub reason: String,
    /// [`FORCE_HINT`], or the setting that an operator would change.
    pub how_to_run: String,
    /// The rule that decided, such as `zones.red.mode` or `sites[1].yellow`.
    pub rule: String,
}

impl Refusal {
    pub(crate) fn new(
        zone: Zone,
        rule: impl Into<String>,
        reason: impl Into<String>,
        how_to_run: impl Into<String>,
    ) -> Self {
        Self {
            zone,
            capability: None,
            reason: reason.into(),
            how_to_run: how_to_run.into(),
            rule: rule.into(),
        }
    }

    /// The refusal of a red action that could not be recorded.
    pub fn unaudited(cause: &dyn fmt::Display) -> Self {
        Self::new(
            Zone::Red,
            "built-in: audit",
            format!("Red actions do not run while the audit log cannot be written ({cause})."),
            "An operator can fix that, or name another file with --audit.",
        )
    }

    /// The reason, then how to run it.
    pub fn message(&self) -> String {
        format!("{} {}", self.reason, self.how_to_run)
    }

    pub fn force_would_help(&self) -> bool {
        self.how_to_run == FORCE_HINT
    }

    /// The tool result. `result` is null, or the earlier steps that did run.
    pub fn to_json(&self, tool: &str, result: Value) -> Value {
        json!({
            "success": false,
            "tool": tool,
            "zone": self.zone,
            "result": result,
            "message": self.message(),
            "howToRun": self.how_to_run,
        })
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.reason, self.how_to_run)
    }
}

impl std::error::Error for Refusal {}

/// Text from a page or a model, quoted so that it stays on one short line.
pub(crate) fn quoted(text: &str) -> String {
    // The cut falls between words, so that a secret without spaces is either
    // whole, and masked later, or absent.
    const LONGEST: usize = 160;
    let mut kept = String::new();
    for word in text.split_whitespace() {
        if !kept.is_empty() {
            kept.push(' ');
        }
        if kept.chars().count() + word.chars().count()
            > LONGEST * if kept.is_empty() { 4 } else { 1 }
        {
            kept.push('…');
            break;
        }
        kept.extend(word.chars().filter(|c| !c.is_control()));
    }
    Value::String(kept).to_string()
}
