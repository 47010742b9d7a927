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
//! of the bundled tools. [`pinned`] runs a script that the plugin carries.

#![cfg(feature = "guest")]

// Lets this crate use its own macros.
extern crate self as tabwarden_sdk;

pub mod budget;
pub mod pinned;
pub mod state;
pub mod target;
pub mod text;
pub mod tree;
mod unseen;
pub mod wait;

mod attributes;
mod error;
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

pub use attributes::Attributes;
pub use bindings::tabwarden::plugin::*;
pub use error::{Error, Result};
pub use reply::Reply;
pub use schema::schema_of;
pub use serde_json::json;
pub use tabwarden_sdk_macros::{args, script, tool};
pub use tool::{Capability, NoArguments, Tool, omit_empty, parse_arguments};
#[doc(hidden)]
pub use tool::{describe, run};
pub use {schemars, serde, serde_json};
