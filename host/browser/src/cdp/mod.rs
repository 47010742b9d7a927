//! A small connection to Chromium's debugging protocol, with flat sessions.

mod collector;
mod connection;
mod pipe;
mod surrogates;
mod untyped;

pub use connection::{CdpError, CdpEvent, Connection, Link};
pub use pipe::over_pipes;
pub use surrogates::repair;
pub use untyped::Untyped;
