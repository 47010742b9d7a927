//! Types for the commands in `protocol.pdl`, with a module for each domain.
//!
//! The whole protocol is over 100,000 generated lines, which take minutes to compile.

pub use chromiumoxide_types::{Command, Method, MethodId};
pub use generated::protocol::*;

#[allow(unused, unreachable_patterns, clippy::all)]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/cdp.rs"));
}
