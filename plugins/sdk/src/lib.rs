//! Write Tabwarden tools in Rust.
//!
//! A tool is a function with a doc comment. Its arguments are one struct, and
//! the capabilities that it uses are declared beside it:
//!
//! ```
//! use tabwarden_sdk::{Result, args, page_read, tool};
//!
//! #[args]
//! struct Count {
//!     /// An ARIA role, such as link.
//!     role: String,
//! }
//!
//! /// Counts the elements that have a role.
//! #[tool(needs = [PageRead])]
//! fn count_role(args: Count) -> Result<String> {
//!     let tree = page_read::read(None, false)?;
//!     let count = tree.nodes.iter().filter(|node| node.role == args.role).count();
//!     Ok(format!("{count} of role {}", args.role))
//! }
//!
//! tabwarden_sdk::export!(count_role);
//! ```
//!
//! The modules named after WIT interfaces call the host. A component imports
//! only those that its code reaches, and that list is its request for rights.
//!
//! [`target`], [`wait`] and [`state`] are the targeting, waiting and page state
//! of the bundled tools. [`pinned`] runs a script that the plugin carries,
//! [`store`] keeps values between calls, [`http`] calls an API, and [`hooks`] react to what
//! happens in a session.

#![cfg(feature = "guest")]

// Lets this crate use its own macros.
extern crate self as tabwarden_sdk;

pub mod budget;
pub mod hooks;
pub mod http;
pub mod pinned;
pub mod state;
pub mod store;
pub mod target;
pub mod text;
pub mod tree;
mod unseen;
pub mod wait;

mod attributes;
mod capability;
mod error;
mod export;
mod reply;
mod schema;
#[cfg(test)]
mod testing;
mod tool;

#[doc(hidden)]
#[allow(unsafe_code, clippy::all)]
pub mod bindings {
    include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
}

// A plugin may import `*` from here, so new types belong in modules, where no name of its own
// can clash with them.
pub use attributes::Attributes;
pub use bindings::tabwarden::plugin::*;
pub use capability::Capability;
pub use error::{Error, Result};
pub use reply::Reply;
pub use schema::schema_of;
pub use serde_json::json;
pub use tabwarden_sdk_macros::{args, hook, script, tool};
pub use tool::{NoArguments, Tool, omit_empty, parse_arguments};
#[doc(hidden)]
pub use tool::{describe, run};
pub use {schemars, serde, serde_json};
