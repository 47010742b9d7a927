//! Running each language's toolchain.

pub mod js;
pub mod python;
pub mod rust;

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Error;

/// Finds a program in these folders, or else on the `PATH`.
fn find(program: &str, first: impl IntoIterator<Item = PathBuf>) -> Option<PathBuf> {
    first
        .into_iter()
        .find_map(|folder| which::which(folder.join(program)).ok())
        .or_else(|| which::which(program).ok())
}

/// Runs a step of the build and gives what it wrote to stdout. Its stderr is ours.
fn output(command: &mut Command) -> Result<String, Error> {
    let program = PathBuf::from(command.get_program());
    let output = command
        .stdin(Stdio::null())
        .stderr(Stdio::inherit())
        .output()
        .map_err(Error::io("run", &program))?;
    if !output.status.success() {
        let name = program.file_stem().unwrap_or_default();
        return Err(Error::BuildFailed(name.to_string_lossy().into()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// Runs a step whose stdout is for people. Ours is kept for the component's path.
fn run(command: &mut Command) -> Result<(), Error> {
    output(command.stdout(io::stderr())).map(drop)
}

fn command(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder);
    command
}
