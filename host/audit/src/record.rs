//! One line of the log.

use serde::{Deserialize, Serialize};
use tabwarden_policy::{Capability, Mode, RequestKind, Zone};

use crate::{Action, AuditedElement, Check, Seen};

/// The format that this release writes, and the newest that it reads.
pub const VERSION: u32 = 1;

/// Whose call it is.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caller {
    /// A name for the session that is unique across servers and runs. Never its token.
    pub session: String,
    /// The name of the key, on a server with keys.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    pub plugin: String,
    /// The digest of the plugin's component.
    pub digest: String,
    pub tool: String,
    pub force: bool,
    /// The event, such as `before-write`, if `tool` is the name of a hook.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hook: Option<String>,
    /// The tools and hooks that this one runs inside, from the one that the client called.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub callers: Vec<OuterCall>,
}

/// A tool or a hook that another runs inside.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OuterCall {
    /// The number that its own records have.
    pub call: u64,
    pub plugin: String,
    pub digest: String,
    pub tool: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hook: Option<String>,
}

impl Caller {
    /// Whether it, or one that it runs inside, has a plugin, a tool or a hook of this name.
    pub fn involves(&self, name: &str) -> bool {
        let outer = self.callers.iter().map(|it| [&it.plugin, &it.tool]);
        let all = outer.chain([[&self.plugin, &self.tool]]);
        all.flatten().any(|it| it == name)
    }

    /// Whether it is a hook, or runs inside one.
    pub(crate) fn is_in_hook(&self) -> bool {
        self.hook.is_some() || self.callers.iter().any(|it| it.hook.is_some())
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    pub time: jiff::Timestamp,
    /// Counts the calls of one server.
    pub call: u64,
    #[serde(flatten)]
    pub caller: Caller,
    #[serde(flatten)]
    pub event: Event,
    /// The page or frame that it is about.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub url: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub action: Option<Action>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub element: Option<AuditedElement>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    /// Written before the action is dispatched.
    Allowed {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        capability: Option<Capability>,
        zone: Zone,
        mode: Mode,
        rule: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        evidence: Option<String>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        approved: bool,
    },
    Refused {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        capability: Option<Capability>,
        zone: Zone,
        rule: String,
        reason: String,
    },
    /// A write has left the browser. It has no status if no answer had come when its call ended.
    Sent {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        status: Option<u16>,
        kind: Box<RequestKind>,
    },
    /// A route applied to a request. Only a delayed one can have left the browser.
    Routed {
        /// The id in the `route` action that added it.
        route: u32,
        /// `mocked`, `delayed` or `aborted`.
        effect: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        status: Option<u16>,
    },
    /// A tool was shown the page, and this much of it was new.
    Saw(Box<Seen>),
    /// The host checked a condition for a tool.
    Checked { check: Box<Check>, holds: bool },
    /// The session was changed in a way that takes no decision. The action says how.
    Changed,
    /// The call's last allowed action ended in an error.
    Failed,
    /// The call's last allowed action was carried out only in part.
    Interrupted,
    /// The call is over. The record's URL is where it left the page.
    Finished { ok: bool },
}
