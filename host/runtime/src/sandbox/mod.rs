//! wasmtime: compiling, linking and running a component within its limits.

pub(crate) mod bindings;
mod cache;
mod clock;
mod engine;
mod fault;
mod guest;
mod run;
mod ticker;

pub(crate) use self::cache::Cache;
pub(crate) use self::clock::Clock;
pub(crate) use self::engine::{Linked, compile, link, prepare};
pub(crate) use self::fault::Fault;
pub(crate) use self::guest::Guest;
pub(crate) use self::run::{call, describe};
