//! Packages the JavaScript SDK as a crate, because a published crate can read only its own files
//! and those of its dependencies.

/// The folder that holds the SDK, for the build script that embeds it.
pub const DIR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// The file that declares the WIT interfaces for TypeScript.
pub const INTERFACES: &str = concat!(env!("OUT_DIR"), "/interfaces.d.ts");
