//! Runs Tabwarden's tools as sandboxed WebAssembly components.
//!
//! A [`Host`] takes a [`Call`] from a [`Principal`], and gives an [`Outcome`].
//! On the way the call gets a grant from the policy, a session and a fresh
//! instance, whose imports each ask for a permit. Those checks are in
//! `call/authority.rs`, `call/warden.rs` and `files/`.

mod api;
mod call;
mod command;
mod component;
mod config;
mod files;
pub mod heap;
mod host;
mod imports;
mod plugins;
mod principal;
mod private;
mod random;
mod sandbox;
mod schema;
mod sessions;
#[cfg(test)]
mod testing;

use tabwarden_text as text;

pub use api::{
    Annotations, Answer, Call, Client, Connection, Content, Counts, Outcome, Status, Tool,
};
pub use component::{
    ComponentError, Inspection, ToolSpec, WIT_VERSION, digest, inspect, precompile, seal,
};
pub use config::{Config, PluginFile, StartError};
pub use host::Host;
pub use plugins::{LoadError, PluginInfo, bundled};
pub use principal::{Principal, PrincipalConfig};
pub use tabwarden_policy::Question;
