//! A session's mocked, delayed and failed requests.
//!
//! A [`Rule`] says what to do with which requests, and the [`Guard`] that it was added with says
//! where it may. The network asks for a rule only once the policy has let a request through.
//! In a plugin's test, a [`MockNetwork`] gets what the routes let leave.

mod mock;
mod network;
mod pattern;
mod rule;
mod script;
mod table;

pub use mock::Mock;
pub use network::MockNetwork;
pub(crate) use network::Mocked;
pub use pattern::Pattern;
pub use rule::{Answer, Invalid, Rule};
pub use script::ScriptRisk;
pub(crate) use table::Pausing;
pub use table::{Declined, Entry, Guard, Routes, Usage};
