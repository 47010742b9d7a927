//! Runs Tabwarden's tools as sandboxed WebAssembly components.
