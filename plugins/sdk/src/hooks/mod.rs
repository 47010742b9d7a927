//! Reacting to what happens in a session.
//!
//! ```
//! use tabwarden_sdk::hooks::{Verdict, Write};
//! use tabwarden_sdk::{Result, hook};
//!
//! /// Keeps the agent from making administrators.
//! #[hook(before_write)]
//! fn no_admins(write: Write) -> Result<Verdict> {
//!     Ok(match write.values("role").any(|role| role == "admin") {
//!         true => Verdict::refuse("Only a person may make an administrator."),
//!         false => Verdict::Proceed,
//!     })
//! }
//!
//! tabwarden_sdk::export!(hooks = [no_admins]);
//! ```
//!
//! An error or a panic in a `before_action` or `before_write` hook refuses.

mod dispatch;
mod events;
mod signature;

#[doc(hidden)]
pub use dispatch::{Entry, Handler, Hook, Hooks};
pub use events::{Action, Load, Verdict, Write};
#[doc(hidden)]
pub use signature::{Argument, GuardAnswer, LoadAnswer};
