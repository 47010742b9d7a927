//! Requests that the host sends by itself, with no browser.

mod client;
mod exchange;
mod message;
mod notes;
mod ports;

pub use client::{HttpClient, HttpMock};
pub(crate) use exchange::{Route, exchange};
pub use message::{HttpRequest, HttpResponse, Progress, SendError};
pub use notes::HttpNotes;
pub(crate) use ports::unsafe_port;
