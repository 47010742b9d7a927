//! Python: componentize-py snapshots the source inside CPython.

use std::path::Path;
use std::process::Command;

use super::{command, find, output};
use crate::world::World;
use crate::{Error, Project, files};

/// The release that projects are tested with.
const INSTALL: &str = "pip install componentize-py==0.25.1";

/// Where the project's modules and the SDK are, from the project's folder.
const PYTHON_PATH: [&str; 2] = ["src", ".tabwarden/sdk"];

pub fn compile(project: &Project) -> Result<Vec<u8>, Error> {
    let venv = project.folder.join(".venv");
    let scripts = venv.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let componentize =
        find("componentize-py", [scripts.clone()]).ok_or(Error::MissingToolchain {
            what: "componentize-py",
            install: INSTALL.into(),
        })?;
    let step = |program: &Path| {
        let mut step = command(program, &project.folder);
        step.env("PYTHONDONTWRITEBYTECODE", "1");
        if venv.is_dir() {
            step.env("VIRTUAL_ENV", &venv);
        }
        step
    };

    // The Python beside componentize-py is known to work, and has the project's packages.
    let beside = componentize.parent().map(Path::to_owned);
    let folders = || [scripts.clone()].into_iter().chain(beside.clone());
    let names = if cfg!(windows) {
        ["python", "py"]
    } else {
        ["python3", "python"]
    };
    let python = names
        .into_iter()
        .find_map(|name| find(name, folders()))
        .ok_or_else(|| Error::MissingToolchain {
            what: "Python 3.11 or later",
            install: format!("the installer at https://www.python.org, and then: {INSTALL}"),
        })?;

    let generated = project.generated();
    write_bindings(step(&componentize), &generated)?;
    let declared = output(step(&python).arg(".tabwarden/sdk/tabwarden_declared.py"))?;
    World::of(declared.split_whitespace())?.write(&generated.join("build/wit"))?;
    output(
        step(&componentize)
            .args(["--wit-path", ".tabwarden/build/wit", "--world", "plugin"])
            .args(["componentize", "tabwarden_entry"])
            .args(PYTHON_PATH.iter().flat_map(|path| ["--python-path", path]))
            .args(["--output", ".tabwarden/build/component.wasm"]),
    )?;
    files::read(&generated.join("build/component.wasm"))
}

/// Typed stubs of every interface: for editors, and so that the plugin can be
/// imported outside WebAssembly to see what it declares.
fn write_bindings(mut componentize: Command, generated: &Path) -> Result<(), Error> {
    // componentize-py will not overwrite them.
    files::clear(&generated.join("bindings"))?;
    output(
        componentize
            .args(["--wit-path", ".tabwarden/wit", "--world", "plugin"])
            .args(["bindings", ".tabwarden/bindings"]),
    )?;
    Ok(())
}
