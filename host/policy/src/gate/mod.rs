//! The built-in element gate: which input is red, and why.

mod admin;
mod evidence;
mod judge;
mod phrase;
mod request;
mod sql;
mod summary;
mod surroundings;
mod text;
mod vocabulary;

pub use evidence::{Evidence, Gesture, Subject, Target};
pub(crate) use judge::judge;
pub(crate) use text::plain;
