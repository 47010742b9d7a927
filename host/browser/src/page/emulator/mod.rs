//! What a session emulates, and the commands that put it into effect in each target.

mod commands;
mod renewal;
mod settings;
mod targets;
mod user_agent;

pub use commands::Kind;
pub use settings::{ColorScheme, Device, Network, Permission, Place, Settings, Throttle};
pub use targets::{Emulator, Target};
