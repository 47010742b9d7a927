//! Runs Tabwarden's tools as sandboxed WebAssembly components.
//!
//! A [`Host`] takes a [`Call`] from a [`Principal`], and gives an [`Outcome`].
//! On the way the call gets a grant from the policy, a session and a fresh instance. What the
//! instance imports is in `tabwarden-capabilities`, and every check is in `tabwarden-access`.

mod api;
mod call;
mod component;
mod config;
mod error;
mod first_login;
pub mod heap;
mod hooks;
mod host;
mod plugins;
mod principal;
mod sandbox;
mod schema;
mod services;
mod sessions;
#[cfg(test)]
mod testing;

pub use api::{Annotations, Call, Connection, Content, Counts, Outcome, Status, Tool};
pub use component::{
    HookEvent, HookSpec, Inspection, ToolSpec, WIT_VERSION, digest, inspect, precompile, seal,
};
pub use config::{Config, PluginFile};
pub use error::{ComponentError, LoadError, StartError};
pub use host::Host;
pub use plugins::{PluginInfo, bundled};
pub use principal::{Principal, PrincipalConfig};
pub use tabwarden_access::Client;
pub use tabwarden_browser::HttpMock;
pub use tabwarden_browser::http::{HttpRequest, HttpResponse};
pub use tabwarden_policy::{Answer, Question};
use tabwarden_text as text;
