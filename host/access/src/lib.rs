//! All of Tabwarden's enforcement.
//!
//! A capability holds an [`Access`]. [`Access::authorize`] decides, asks and audits, and the
//! [`Permit`] that it returns is the only way to a frame, a file or a saved login. Input also passes
//! the [`Gate`], and a process starts only in [`Access::run_command`]. What pages do by themselves is
//! judged by the [`CallHooks`] during a call, and by the [`IdleAuthorizer`] between calls.
//! Plugins' hooks are another thing, and come in through the [`HookRunner`].

pub mod changes;
pub mod emulate;
pub mod http;
pub mod pinned;
pub mod record;
pub mod route;
pub mod seen;
pub mod store;
pub mod workspace;

mod access;
mod call;
mod held;
mod hooks;
mod idle;
mod input;
mod pending_action;
mod permit;
mod plugin_hooks;
mod private;

pub use access::{Access, Intent, Reach, ValueFor};
pub use call::{CallAuthorizer, Client, HookCall, ToolRights};
pub use hooks::CallHooks;
pub use idle::{IdleAuthorizer, Traffic};
pub use input::{Gate, Input, InputTarget};
pub use pending_action::PendingAction;
pub use permit::Permit;
pub use plugin_hooks::{HookRunner, PendingWrite, WriteSource, run_after_load, take_hook_lines};
// Capabilities depend on none of these crates. They get the handles that a permit returns and the
// data around them, and nothing that makes a handle, opens a file or unseals a value.
pub use tabwarden_audit::{Action, TYPED_PASSWORD};
pub use tabwarden_browser::source_map::{self, Generated, Original, locate, served_source};
pub use tabwarden_browser::{
    Bodies, Body, CdpError, ConsoleMessage, Element, Error, Evaluated, Event, Frame, Headers, Line,
    Link, NodeId, Note, PAGE_TIMEOUT, PageInfo, Point, Rank, RemoteValue, RequestChange, Result,
    Routed, RunningScript, Sealed, SentRequest, Step, Subscriber, Tab, Thrown, Untyped, Upload,
    UploadFile,
};
pub use tabwarden_policy::{Gesture, Piece, Secrets, cap, parse_url};
pub use tabwarden_system::{
    Argument, ListedLogin, Listing, MAX_FOLDER_BYTES, MAX_UPLOAD_FILES, OpenFile,
};
