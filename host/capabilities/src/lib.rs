//! What plugins can import. Each capability is one folder, with its WIT glue, state, page script
//! and tests.
//!
//! A capability starts with an [`Access`](tabwarden_access::Access), and gets to the browser and the
//! machine only through the permits that it returns.
#![doc = include_str!("door.md")]
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

pub mod bindings;
mod element;
mod imports;

mod capture;
mod command;
pub mod console;
mod credentials;
mod emulate;
mod files;
mod http;
mod input;
mod inspect;
mod navigate;
mod network_read;
mod page_eval;
mod page_read;
mod page_source;
mod pinned_script;
mod record;
mod route;
mod session;
mod storage;
mod store;
mod workspace_pages;

use std::sync::Arc;

pub use imports::{ImportFault, Imports, Reply};
use tabwarden_access::Subscriber;

/// The function that installs the engine's and the capabilities' page scripts in a frame.
pub const PAGE_SCRIPT: &str = include_str!("../bundles/isolated.js");

/// The state that must follow a session's events from its start.
pub fn subscribers() -> Vec<Arc<dyn Subscriber>> {
    vec![
        Arc::new(console::ConsoleLog::default()),
        Arc::new(input::InputState::default()),
        Arc::new(network_read::RequestLog::default()),
    ]
}
