//! Files, processes, saved logins and plugins' stores on the machine that runs Tabwarden.
//!
//! This crate keeps a path inside its folders and a process inside its limits. Whether a call may
//! use them at all is for `tabwarden-access` to say.

mod clock;
mod command;
pub mod environment;
mod error;
mod files;
#[cfg(windows)]
mod job_object;
mod logins;
mod placeholders;
pub mod private;
pub mod random;
mod stores;
#[cfg(test)]
mod testing;

pub use clock::Clock;
pub use command::{Argument, Finished, Job};
pub use error::SystemError;
pub use files::{
    Files, Folders, ListedFile, Listing, MAX_FOLDER_BYTES, MAX_UPLOAD_FILES, OpenFile, Output,
    PageFile, Protected, Root, SESSION_ID_BYTES,
};
#[cfg(windows)]
pub use job_object::JobObject;
pub use logins::{ListedLogin, LoginError, Logins, login_name, parse_login};
pub use placeholders::Placeholders;
pub use stores::{FileProblem, PluginStore, PluginStores, StoreError, StoreReply, StoreUsage};
