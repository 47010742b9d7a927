//! The audit log of Tabwarden: writing it, reading it and exporting it.
//!
//! The log is JSON Lines. A call opens a [`CallAudit`] on the [`AuditLog`], and
//! writes each decision to it before the action is dispatched.

mod action;
mod call;
mod export;
mod flood;
mod hiding;
mod log;
mod read;
mod record;
mod seen;
mod settings;
mod show;
mod steps;
mod varying;

pub use action::{Action, AuditedElement};
pub use call::{AuditSubject, CallAudit, MaskerSource};
pub use export::{Export, playwright_test};
pub use flood::PageRefusals;
pub use hiding::TYPED_PASSWORD;
pub use log::{AuditError, AuditLog};
pub use read::{Contents, read};
pub use record::{Caller, Event, OuterCall, Record, VERSION};
pub use seen::{By, Check, Search, Seen, Selection, Shown};
pub use settings::{Emulation, NetworkConditions, Route};
pub use steps::StepLog;
pub use varying::names_total;
