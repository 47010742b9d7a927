//! The MCP server, whatever the transport.

mod approval;
mod call;
mod handler;
mod instructions;
pub mod message;
pub mod order;
mod parked;
mod prompt;
pub mod stdio;
mod tenant;

pub use handler::Handler;
pub use tenant::{Account, Tenant};
