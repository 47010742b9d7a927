//! Recordings of a session, which go on between calls, and printing.
//!
//! A recording keeps what it collects in memory. Its file is made and masked only when it is
//! saved, so a secret that is typed late is hidden in what came before it too.

mod har;
mod pdf;
mod recorder;
mod redact;
mod source;
mod trace;
mod video;

pub use pdf::print;
pub use recorder::{Recorder, Recording, Status};
pub use source::{Content, Kind, Rules};
