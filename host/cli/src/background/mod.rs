//! The server behind `tabwarden call`: one for each user and working folder.

mod client;
mod connection;
mod folder;
mod label;
mod lifecycle;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod protocol;
mod server;
mod settings;

pub use client::call;
pub use folder::ServerFolder;
pub use label::Label;
pub use lifecycle::{Stopped, stop};
pub use protocol::Invocation;
pub use server::serve;
pub use settings::Flags;

/// The hidden command that runs the server.
pub const COMMAND: &str = "background";
/// The session of a call that names none.
pub const DEFAULT_SESSION: &str = "default";

/// Runs a client on this thread alone, since each call pays for starting it.
pub fn block_on<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    crate::block_on_runtime(builder.enable_all().build()?, work)
}
