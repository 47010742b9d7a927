//! Scaffolds, builds and installs Tabwarden plugins.
//!
//! Nothing here runs a component. The caller seals what [`Project::compile`]
//! returns, and the runtime checks the digests that the [`Store`] pins.

mod build;
mod embedded;
mod error;
mod files;
mod language;
mod manifest;
mod name;
mod project;
mod scaffold;
mod store;
mod transfer;
mod world;

pub use build::compile;
pub use error::Error;
pub use files::{read_decoded, write_atomically};
pub use language::Language;
pub use manifest::read_manifest;
pub use name::Name;
pub use project::Project;
pub use scaffold::scaffold;
pub use store::{Installed, Record, Store};
pub use transfer::{Artifact, Digest, Fetch, Source, TransferError, fetch, push};

/// Seeded, so that a failure can be repeated.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..Default::default()
    }
}
