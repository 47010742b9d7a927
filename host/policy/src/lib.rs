//! Zones, rules and the element gate of Tabwarden, with no I/O.
//!
//! A [`Policy`] is parsed once. Each tool call gets a [`Grant`] from it, and
//! the grant answers every question with a [`Verdict`]: a [`Decision`] in
//! favour, a question for a person, or a [`Refusal`].
//!
//! `file` parses a policy into a `config`, `decide` makes the decisions from
//! that, and `refusal` puts the negative ones into words. Every capability is
//! one row in `capabilities`.

mod address;
mod approval;
mod capabilities;
mod command;
mod config;
mod decide;
mod digest;
mod echo;
mod file;
mod gate;
mod learn;
mod manifest;
mod masker;
mod mention;
mod origin;
mod presets;
mod quote;
mod refusal;
mod request;
mod request_rule;
mod reserved;
mod rules;
mod scope;
mod secrets;
mod suggest;
mod totp;
mod warnings;
mod words;
mod workspace;
mod zone;

pub use address::{UrlError, is_localhost, is_localhost_to_browser, parse_url};
pub use approval::{Answer, Question};
pub use capabilities::{Capabilities, Capability, Kind, cap};
pub use command::Command;
pub use config::{Limits, VERSION, Watch};
pub use decide::{
    Call, Decision, Explanation, Grant, Hold, Pending, Policy, PrivateOrigins, RequestVerdict,
    Verdict,
};
pub use digest::is_script_digest;
pub use echo::EchoMasker;
pub use file::{PolicyError, json_schema};
pub use gate::{Evidence, Gesture, Subject, Target};
pub use learn::learned_rules;
pub use manifest::{MANIFEST_VERSION, Manifest};
pub use masker::Masker;
pub use mention::Piece;
pub use presets::{PRESETS, Preset};
pub use quote::quoted_value;
pub use refusal::{
    Attempted, Cause, DROPPED_VARIABLES, FORCE_HINT, Guarded, Held, Leak, Objection, Refusal, Rule,
    ScopeLimit, SecretProblem, Unapproved, Veto,
};
pub use request::{Body, MAX_BODY_BYTES, Request, RequestKind, ToldWrite, WEBSOCKET};
pub use reserved::Reserved;
pub use scope::{PluginScope, Scope, ScopeKey};
pub use secrets::Secrets;
pub use suggest::UnknownName;
pub use totp::SeedError;
pub use url::Url;
pub use workspace::{WORKSPACE_ORIGIN, is_workspace_url};
pub use zone::{Mode, ModeSetting, Zone};
