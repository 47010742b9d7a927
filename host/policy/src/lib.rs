//! Zones, rules and the element gate of Tabwarden, with no I/O.
//!
//! A [`Policy`] is parsed once. Each tool call gets a [`Grant`] from it, and
//! the grant answers every question with a [`Verdict`]: a [`Permit`], a
//! question for a person, or a [`Refusal`]. Only this crate can make a permit.

mod address;
mod command;
mod explain;
mod file;
mod gate;
mod grant;
mod masker;
mod origin;
mod permit;
mod policy;
mod presets;
mod reach;
mod refusal;
mod rules;
mod secrets;
mod suggest;
mod warnings;
mod zone;

pub use address::{UrlError, parse_url};
pub use command::Command;
pub use explain::Explanation;
pub use file::{PolicyError, json_schema};
pub use gate::{Evidence, Gesture, Subject, Target};
pub use grant::{Allowed, Answer, Call, Decision, Grant, Pending, Question, Verdict};
pub use masker::Masker;
pub use permit::{Kind, Permit, cap};
pub use policy::{Limits, Policy};
pub use presets::PRESETS;
pub use reach::Reserved;
pub use refusal::{FORCE_HINT, Refusal};
pub use secrets::{Piece, Secrets};
pub use suggest::{UnknownName, nearest};
pub use url::Url;
pub use zone::{Capabilities, Capability, Mode, Zone};
