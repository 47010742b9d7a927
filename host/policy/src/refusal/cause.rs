//! Why something was refused.

use super::guard::Veto;
use crate::approval::Answer;
use crate::capabilities::Capability;
use crate::scope::ScopeKey;
use crate::totp::SeedError;
use crate::zone::{Mode, ModeSetting, Zone};

/// What a call tried to do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Attempted {
    Use(Capability),
    /// Input on an element that the gate or an `[[elements]]` rule guards.
    Input {
        action: String,
        evidence: String,
    },
    /// A request that the `[[requests]]` entry at `index` matches. The URL has no query.
    Request {
        method: String,
        url: String,
        index: usize,
    },
}

/// Why something was refused. A `site` is the origin pattern of a `[[sites]]` entry.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cause {
    /// The file lists the capability under the black zone.
    BlackCapability {
        attempted: Attempted,
        capability: Capability,
    },
    /// The capability is newer than the file's `version`. `listed` is what the
    /// file has under the capability's default zone.
    NewerThanPolicy {
        attempted: Attempted,
        capability: Capability,
        version: u32,
        listed: Vec<Capability>,
    },
    /// An `[[elements]]` or `[[requests]]` rule says black.
    BlackRule(Attempted),
    /// The mode is `deny`, or needs force that the call does not have.
    Mode {
        attempted: Attempted,
        setting: ModeSetting,
        site: Option<String>,
    },
    /// A frame, a tab or a request at `origin` is out of this call's reach.
    Withheld {
        origin: Option<String>,
        setting: ModeSetting,
        site: Option<String>,
    },
    /// The call has already had its one red action, or its one red request.
    ForceUsed(Attempted),

    Undeclared {
        attempted: Attempted,
        capability: Capability,
        plugin: String,
        tool: String,
    },
    NotImported {
        capability: Capability,
        plugin: String,
    },
    /// The plugin's `without` lists the capability.
    Without {
        attempted: Attempted,
        capability: Capability,
        plugin: String,
    },
    /// The plugin lacks the zone. `zones` is what its table would have to say.
    ZoneNotGranted {
        attempted: Attempted,
        plugin: String,
        zones: Vec<Zone>,
        has_table: bool,
    },
    /// One of a plugin's lists has `listed`, and lacks what is `missing`.
    OutOfScope {
        plugin: String,
        key: ScopeKey,
        missing: Vec<String>,
        listed: Vec<String>,
        limit: ScopeLimit,
    },
    /// The plugin is kept to some origins, and this use of the capability would reach all.
    EverySite {
        plugin: String,
        capability: Capability,
    },
    /// The store of the plugin `owner`, in a tool that the plugin `caller` called.
    ForeignStore {
        owner: String,
        caller: String,
    },

    Guard(Veto),

    Declined,
    ApprovalCancelled,
    ApprovalTimedOut,
    /// Nobody could be asked, for this cause if it is known.
    CannotAsk(Option<String>),

    /// A request that `[writes]` or a private site holds back. `request` is its method and URL.
    NotSent {
        request: String,
        why: Unapproved,
        held: Held,
    },
    /// What the model supplied was not given to another origin.
    NotShared {
        why: Unapproved,
        leak: Leak,
    },

    Scheme(String),
    LinkLocal {
        origin: String,
    },
    ReservedEndpoint {
        origin: String,
        what: String,
    },
    /// A plugin's own request is for the origin of the workspace's pages.
    WorkspaceHost,
    PrivateAddress {
        origin: String,
    },
    OriginNotAllowed {
        origin: String,
    },
    OriginBlocked {
        origin: String,
        pattern: String,
    },

    UnknownCommand(String),
    UnknownOption {
        command: String,
        option: String,
    },
    /// The command lacks `with_keys`, on a server with keys.
    CommandOffWithKeys(String),

    /// `pasted` is true for a paste or a drop, and false for typing.
    Secret {
        name: String,
        problem: SecretProblem,
        pasted: bool,
    },
    /// The same in a plugin's own request, where only a header counts as a password field.
    SecretInRequest {
        name: String,
        problem: SecretProblem,
    },

    Path {
        reason: String,
        fix: String,
    },
    /// The audit log could not be written, with this error.
    Unaudited(String),
    /// This many blocked requests have no audit record of their own.
    Omitted(u64),
    NoCall,
}

/// Whose list left something out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ScopeLimit {
    /// A bundled plugin's own.
    Bundled,
    Manifest,
    /// The plugin has no manifest, and so no hosts or scripts.
    NoManifest,
    /// The plugin's table in the policy.
    Policy,
    /// The plugin asks for it, and nobody has accepted that. `version` is the policy's.
    Unaccepted {
        version: u32,
    },
}

/// Why a request waits.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Held {
    /// With a sentence on the rule that would allow it, if one can.
    Write(Option<String>),
    Leak(Leak),
}

/// What was read at the origin `from` could reach the origin `to`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Leak {
    pub from: String,
    /// None for what has no origin, such as a blank page or a command.
    pub to: Option<String>,
    /// The index of the `[[sites]]` entry that makes `from` private.
    pub site: usize,
}

/// Why something that needs a person's approval does not have it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unapproved {
    /// The policy lets nobody approve it.
    Denied,
    Declined,
    Cancelled,
    TimedOut,
    /// Nobody could be asked, for this cause if it is known.
    CannotAsk(Option<String>),
    /// The page sends it by itself, and a person has had that question.
    AskedBefore,
    /// It would load a page, and its action has had all its questions.
    OutOfQuestions,
    /// A question lists no more than this many requests.
    TooMany(usize),
}

impl Unapproved {
    /// None if the answer approves.
    pub fn of(answer: &Answer) -> Option<Self> {
        match answer {
            Answer::Approved | Answer::Remembered => None,
            Answer::Declined => Some(Self::Declined),
            Answer::Cancelled => Some(Self::Cancelled),
            Answer::TimedOut => Some(Self::TimedOut),
            Answer::Unavailable(cause) => Some(Self::CannotAsk(cause.clone())),
        }
    }
}

/// Why a secret may not go into a field.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SecretProblem {
    Unknown { nearest: Option<String> },
    WrongOrigin { origin: Option<String> },
    NotPasswordField,
    Unset { variable: String },
    BadSeed { variable: String, error: SeedError },
}

impl Cause {
    pub(super) fn force_would_help(&self) -> bool {
        match self {
            Self::Mode { setting, .. } => setting.mode != Mode::Deny,
            // Nobody is asked about a frame, so force alone does not satisfy `confirm`.
            Self::Withheld { setting, .. } => setting.mode == Mode::Force,
            cause => matches!(cause, Self::ForceUsed(_)),
        }
    }
}
