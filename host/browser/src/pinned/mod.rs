//! The world in which plugins' own scripts run, and the page's code that they cannot see from there.

mod functions;
mod places;
mod run;
mod sampling;
mod worlds;

pub use places::{Code, Place, locate};
pub use run::{Completion, Invocation, MAX_JSON_BYTES, NodeFunctions, Script, run};
pub use sampling::{Sample, start_sampling, stop_sampling};
