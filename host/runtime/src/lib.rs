//! Runs Tabwarden's tools as sandboxed WebAssembly components.

// Calls arrive with the browser crate. Until then only sealing uses the sandbox.
#![allow(dead_code, unused_imports)]

mod component;
mod private;
mod sandbox;
mod schema;
#[cfg(test)]
mod testing;
mod text;

pub use component::{
    ComponentError, Inspection, ToolSpec, WIT_VERSION, digest, inspect, precompile, seal,
};

mod call {
    #[derive(Clone)]
    pub(crate) struct Scope(String);

    impl Scope {
        pub fn tool_name(&self) -> &str {
            &self.0
        }

        pub fn log_printed(&self, _: &str) {}
    }
}
