//! One running browser, and the context that each session has in it.

mod browser;
mod context;
mod downloads;
mod files;
mod leave;
mod seats;
pub mod start;
mod uploads;

pub use browser::{BrowserInfo, Instance};
pub use context::{Context, Seat};
pub use start::Plan;
