//! Running each language's toolchain.

mod js;
mod jsdoc;
mod python;
mod rust;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::{Error, Language, Project};

/// Runs the language's toolchain, whose messages go to stderr. Returns a core
/// module or a component, which is not yet sealed.
pub fn compile(project: &Project) -> Result<Vec<u8>, Error> {
    project.write_sdk()?;
    match project.language {
        Language::Rust => rust::compile(project),
        Language::JavaScript => js::compile(project),
        Language::Python => python::compile(project),
    }
}

/// Finds a program in these folders, or else on the `PATH`.
fn find(program: &str, first: impl IntoIterator<Item = PathBuf>) -> Option<PathBuf> {
    first
        .into_iter()
        .find_map(|folder| which::which(folder.join(program)).ok())
        .or_else(|| which::which(program).ok())
}

/// Runs a step of the build and returns what it wrote to stdout. Its stderr is ours.
fn output(command: &mut Command) -> Result<String, Error> {
    let program = PathBuf::from(command.get_program());
    let output = command
        .stdin(Stdio::null())
        .stderr(Stdio::inherit())
        .output()
        .map_err(Error::io("run", &program))?;
    if !output.status.success() {
        // Cargo's stdout is JSON, and its stderr already has the messages for a person.
        let said = String::from_utf8_lossy(&output.stdout);
        for line in said.lines().filter(|line| !line.starts_with("{\"reason\"")) {
            _ = writeln!(std::io::stderr(), "{line}");
        }
        let name = program.file_stem().unwrap_or_default();
        return Err(Error::BuildFailed(name.to_string_lossy().into()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

fn command(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder);
    command
}
