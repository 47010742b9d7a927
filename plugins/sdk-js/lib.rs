//! Packages the JavaScript SDK as a crate, because a published crate can read only its own files
//! and those of its dependencies.

/// The folder that holds the SDK, for the build script that embeds it.
pub const DIR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");
