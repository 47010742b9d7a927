//! The decisions. They return typed verdicts, and `refusal` has their wording.
//!
//! [`Policy`] and [`Grant`] are the entry points. Every decision about a
//! capability or a zone ends in `check`.

mod call;
mod check;
mod commands;
mod explain;
mod grant;
mod hold;
mod input;
mod origins;
mod plugin;
mod policy;
mod private;
mod request;
mod scope;
mod sites;
mod usage;
mod verdict;

pub use call::Call;
pub use explain::Explanation;
pub use grant::Grant;
pub use hold::Hold;
pub use policy::Policy;
pub use private::PrivateOrigins;
pub use verdict::{Decision, Pending, RequestVerdict, Verdict};
