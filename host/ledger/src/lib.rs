//! The keys and the usage ledger of a shared Tabwarden server.
//!
//! Every change is one SQLite transaction and nothing is cached, so a server and the `keys`
//! commands can share the file, and a killed process leaves it consistent.

mod error;
mod keys;
mod ledger;
mod meter;
mod store;

pub use error::Error;
pub use keys::{Key, KeyId, NewKey};
pub use ledger::Ledger;
pub use meter::{Charge, Usage};
