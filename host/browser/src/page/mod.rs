//! A session's tabs and frames: their state, the handles on them, and waiting for them.

pub mod cache;
mod cause;
pub mod cookies;
pub mod emulator;
mod error_body;
mod frame;
mod load_failure;
mod loops;
pub mod marks;
mod pages;
pub mod prompts;
mod readiness;
mod receivers;
pub mod recover;
mod refs;
mod remote_value;
mod requests;
mod screen;
pub mod seeds;
pub mod settle;
mod state;
mod survey;
mod tab;
mod targets;
pub mod track;
mod triggers;
mod visit;
mod world;
mod writes;

pub use frame::{Element, Frame, Point};
pub use load_failure::LoadFailure;
pub use pages::Pages;
pub use recover::RunningScript;
pub use remote_value::{Evaluated, RemoteValue, Thrown};
pub use screen::{Screen, VisibleArea};
pub use state::{
    BlockedLoad, Credentials, Loading, Loss, MAX_TABS, Opening, PagesState, PendingDownload,
};
pub use tab::{Dialog, PAGE_TIMEOUT, PageInfo, Tab};
pub use targets::{Route, TargetKind, Targets};
pub use triggers::{Hint, Timer, Timing};
pub use world::{OUTGOING_BINDING, World, value as argument};
pub use writes::{Outcome, Write, end_write};
