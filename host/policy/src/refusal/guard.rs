//! What a plugin's guard has against an action or a write, and its English.

use tabwarden_text::{line, sentence};

use super::Refusal;
use super::wording::plugin_header;
use crate::capabilities::Capability;
use crate::quote::quoted_value;

/// Of a guard's own words.
const MAX_WORDS_CHARS: usize = 300;

/// A guard's refusal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Veto {
    pub plugin: String,
    /// `PLUGIN.HOOK`, or the plugin alone if it did not load.
    pub guard: String,
    pub of: Guarded,
    pub objection: Objection,
}

/// What a guard was to judge, in words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Guarded {
    Action(String),
    Write(String),
}

/// Only the first is a guard's verdict. In the others it gave none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Objection {
    Refused(String),
    /// It returned this error.
    Failed(String),
    /// The sandbox ended it.
    Stopped {
        cause: String,
        advice: &'static str,
    },
    /// It lacks a right, or may not see the site.
    Denied(Refusal),
    /// It used a capability that no guard of its event has.
    Forbidden(Capability),
    /// With the sentences that say why.
    NotLoaded(String),
    /// Too many writes wait for it.
    Busy,
    /// It is waiting for the hook that sends this write.
    Running,
}

impl Veto {
    /// The reason, and how to run what was refused.
    pub(super) fn sentences(&self) -> (String, String) {
        let (what, verb) = match &self.of {
            Guarded::Action(action) => (action, "done"),
            Guarded::Write(request) => (request, "sent"),
        };
        let reason = sentence(&format!("{what} was not {verb}: {}", self.clause()));
        (reason, self.fix())
    }

    pub(super) fn clause(&self) -> String {
        let (guard, words) = (&self.guard, |text| quoted_value(text, MAX_WORDS_CHARS));
        let why = match &self.objection {
            Objection::Refused(reason) => {
                return format!("the guard {guard} refused it: {}", words(reason));
            }
            Objection::Failed(error) => format!("It failed with {}", words(error)),
            Objection::Stopped { cause, .. } => {
                format!("It was stopped: {}", line(cause, MAX_WORDS_CHARS))
            }
            Objection::Denied(refusal) => refusal.reason(),
            Objection::Forbidden(capability) => {
                format!("It used {capability}, which such a guard never has")
            }
            Objection::NotLoaded(why) => why.clone(),
            Objection::Busy => "Too many writes were waiting for it".into(),
            Objection::Running => "It was itself waiting for the hook that sent this".into(),
        };
        let why = why.trim_end_matches('.');
        format!("the guard {guard} could not judge it. {why}")
    }

    fn fix(&self) -> String {
        let plugin = &self.plugin;
        let table = plugin_header(plugin);
        let remove = format!("An operator can remove the plugin {plugin}");
        match &self.objection {
            Objection::Refused(_) => {
                "Force does not get past a guard, so tell the user if this is needed.".into()
            }
            Objection::Stopped { advice, .. } => (*advice).into(),
            Objection::Denied(refusal) if refusal.force_would_help() => format!(
                "A guard never has force. An operator can change that mode ({}), or list other `origins` under {table}.",
                refusal.rule
            ),
            Objection::Denied(refusal) => refusal.how_to_run(),
            Objection::Failed(_) => format!("{remove}, or check its settings under {table}."),
            Objection::Forbidden(_) => format!("{remove}, or report this to its author."),
            Objection::NotLoaded(_) => {
                format!("{remove} with `tabwarden plugin remove {plugin}`, and restart the server.")
            }
            Objection::Busy => "Try again once the page sends fewer.".into(),
            Objection::Running => {
                format!("An operator can list other `origins` under {table}.")
            }
        }
    }
}
