//! What describes a request that the host sends or answers by itself, with no browser.

mod message;
mod notes;
mod ports;

pub use message::{HttpRequest, HttpResponse, Progress, SendError};
pub use notes::HttpNotes;
pub(crate) use ports::unsafe_port;
