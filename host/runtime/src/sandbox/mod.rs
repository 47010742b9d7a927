//! wasmtime: compiling, linking and running a component within its limits.

mod cache;
mod call_host;
mod engine;
mod fault;
mod guest;
mod run;
mod ticker;

pub(crate) use self::cache::Cache;
pub(crate) use self::call_host::CallHost;
pub(crate) use self::engine::{Linked, compile, link, prepare};
pub(crate) use self::fault::Fault;
pub(crate) use self::run::{HookInput, call, call_hook, describe};
pub(crate) use tabwarden_capabilities::bindings::exports::tabwarden::plugin::tools::Tool as Described;
pub(crate) use tabwarden_capabilities::bindings::hooked::exports::tabwarden::plugin::hooks::{
    Action as HookAction, Event as DescribedEvent, Hook as DescribedHook, Load as HookLoad,
    Verdict as HookVerdict, Write as HookWrite,
};
pub(crate) use tabwarden_capabilities::bindings::wit::types::Content as Block;
