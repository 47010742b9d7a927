//! Taking a login out of a session and putting one in.

mod cookies;
mod profile;
mod session_storage;
mod spare_tab;
mod transfer;

pub use profile::ProfileCookies;
pub use transfer::{export, import, note_contents};
