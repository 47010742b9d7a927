/// The folder that holds the WIT files, for build scripts that generate bindings.
pub const DIR: &str = env!("CARGO_MANIFEST_DIR");
