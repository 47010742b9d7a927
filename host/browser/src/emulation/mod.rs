//! Reading and changing what a session emulates.

mod change;
mod check;

pub use change::{apply, resolve_names, settings_of};
pub use check::check;

pub use crate::page::emulator::{
    ColorScheme, Device, Network, Permission, Place, Settings, Throttle,
};
pub use crate::page::{Screen, VisibleArea};
