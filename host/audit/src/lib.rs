//! The audit log of Tabwarden: writing it, reading it and exporting it.
//!
//! The log is JSON Lines. A call opens a [`Trail`] on the [`AuditLog`], and
//! writes each decision to it before the action is dispatched.

mod action;
mod export;
mod log;
mod read;
mod record;
mod show;
mod trail;

pub use action::{Action, Place};
pub use export::playwright_test;
pub use log::{AuditError, AuditLog};
pub use read::{Contents, read};
pub use record::{Caller, Event, Record, VERSION};
pub use trail::Trail;
