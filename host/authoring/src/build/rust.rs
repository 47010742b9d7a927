//! Rust: Cargo makes a core module, which carries its WIT in a custom section.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{command, find, output};
use crate::{Error, Project, files};

/// It has no WASI, so the module needs no adapter and imports only Tabwarden's interfaces.
const TARGET: &str = "wasm32-unknown-unknown";

/// The part of Cargo's `compiler-artifact` message that says what was written.
#[derive(Deserialize)]
struct Artifact {
    filenames: Vec<PathBuf>,
}

pub fn compile(project: &Project) -> Result<Vec<u8>, Error> {
    let cargo = find("cargo", []).ok_or_else(|| Error::MissingToolchain {
        what: "Rust (cargo)",
        install: format!(
            "curl -sSf https://sh.rustup.rs | sh -s -- --target {TARGET}    (on Windows, see https://rustup.rs)"
        ),
    })?;
    check_target(&project.folder)?;
    let messages = output(
        command(&cargo, &project.folder)
            .args(["build", "--release", "--lib", "--target", TARGET])
            .arg("--message-format=json-render-diagnostics"),
    )?;
    // The project's own crate is the last to be built.
    let module = messages
        .lines()
        .filter_map(|line| serde_json::from_str::<Artifact>(line).ok())
        .flat_map(|artifact| artifact.filenames)
        .rfind(|path| path.extension().is_some_and(|ending| ending == "wasm"))
        .ok_or_else(|| {
            Error::bad_file(
                &project.folder.join("Cargo.toml"),
                "Cargo made no WebAssembly module. Set `crate-type = [\"cdylib\"]` under [lib].",
            )
        })?;
    files::read(&module)
}

/// Without this check, the problem shows as an error in some dependency, after a long wait.
fn check_target(folder: &Path) -> Result<(), Error> {
    let rustc = std::env::var_os("RUSTC").map(PathBuf::from);
    let Some(rustc) = rustc.or_else(|| find("rustc", [])) else {
        return Ok(());
    };
    let library =
        output(command(&rustc, folder).args(["--print", "target-libdir", "--target", TARGET]))?;
    if Path::new(library.trim_end()).is_dir() {
        return Ok(());
    }
    Err(Error::MissingToolchain {
        what: "Rust's WebAssembly target",
        install: format!("rustup target add {TARGET}"),
    })
}
