//! Chromium over CDP for Tabwarden: sessions, frames, input and capture.
//!
//! [`Browsers`] hands out [`Session`]s and starts a browser when one first
//! needs it. Every operation of a session takes a permit from the policy, or
//! asks the call's [`Warden`] for one just before it sends input.

mod cdp;
mod error;
mod events;
mod instance;
mod keys;
mod launch;
mod model;
mod nodes;
mod options;
mod permit;
mod pool;
mod remote;
mod session;
mod state;
mod storage_state;
mod warden;
mod wire;

pub use error::{Error, Result};
pub use launch::find_browser;
pub use model::*;
pub use nodes::{Node, Nodes};
pub use options::{Options, SessionOptions, Viewport};
pub use permit::Permit;
pub use pool::{BrowserInfo, Browsers};
pub use session::Session;
pub use storage_state::StorageState;
pub use warden::{Action, Attempt, Receiver, RequestAttempt, Warden};
