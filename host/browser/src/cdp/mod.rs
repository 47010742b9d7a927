//! A small connection to Chromium's debugging protocol, with flat sessions.

mod collector;
mod connection;
mod error;
mod fired;
mod incoming;
mod pipe;
mod surrogates;
mod untyped;

pub use connection::{CdpEvent, Connection, Link};
pub use error::CdpError;
pub use incoming::Incoming;
pub use pipe::over_pipes;
pub use surrogates::repair;
pub use untyped::Untyped;
