//! Browsers that this process did not start: the user's own, and a Selenium Grid's.

pub mod attach;
mod callback;
mod endpoint;
pub mod fetch_file;
mod grid;
mod lease;
mod socket;
mod source;
pub mod tls;

pub use endpoint::Endpoint;
pub use grid::{Grid, Room};
pub use lease::Lease;
pub use source::Source;
