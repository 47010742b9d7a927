//! Python: componentize-py snapshots the source inside CPython.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use serde::Deserialize;
use tabwarden_policy::is_script_digest;
use tabwarden_wit::CAPABILITIES;

use super::{command, find, output};
use crate::world::World;
use crate::{Error, Project, files, manifest};

/// The release that projects are tested with.
const INSTALL: &str = "pip install componentize-py==0.25.1";

/// Where the project's modules and the SDK are, from the project's folder.
const PYTHON_PATH: [&str; 2] = ["src", ".tabwarden/sdk"];

/// What `tabwarden_declared.py` prints.
#[derive(Deserialize)]
struct Declared {
    capabilities: Vec<String>,
    has_hooks: bool,
}

/// The part of `plugin.toml` that a `Manifest` keeps only as digests.
#[derive(Deserialize)]
struct Listed {
    #[serde(default)]
    scripts: Vec<String>,
}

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
    write_scripts(project)?;
    write_bindings(step(&componentize), &generated)?;
    let printed = output(step(&python).arg(".tabwarden/sdk/tabwarden_declared.py"))?;
    let declared: Declared = serde_json::from_str(printed.lines().last().unwrap_or_default())
        .map_err(|_| {
            Error::BadDeclaration(
                "src/plugin.py ended Python when it was imported. Move that code into a tool."
                    .into(),
            )
        })?;
    let mut world = World::of(declared.capabilities.iter().map(String::as_str))?;
    world.has_hooks = declared.has_hooks;
    world.write(&generated.join("build/wit"))?;
    output(
        step(&componentize)
            .args(["--wit-path", ".tabwarden/build/wit", "--world", "plugin"])
            .args(["componentize", "tabwarden_entry"])
            .args(PYTHON_PATH.iter().flat_map(|path| ["--python-path", path]))
            .args(["--output", ".tabwarden/build/component.wasm"]),
    )?;
    files::read(&generated.join("build/component.wasm"))
}

/// Gives the SDK the text of each script that the manifest lists.
fn write_scripts(project: &Project) -> Result<(), Error> {
    let mut scripts = BTreeMap::new();
    // This reports whatever is wrong with the manifest or with a script's file.
    if project.manifest()?.is_some() {
        let path = project.folder.join(manifest::FILE);
        let Listed { scripts: names } =
            toml::from_str(&tabwarden_text::decode(&files::read(&path)?).text)
                .map_err(|error| Error::bad_file(&path, error))?;
        for name in names.into_iter().filter(|name| !is_script_digest(name)) {
            let text = files::read_text(&project.folder.join(&name))?;
            scripts.insert(name, text);
        }
    }
    // A JSON object of strings is a Python literal too. Its escapes keep line endings as they are.
    let source = format!("SCRIPTS: dict[str, str] = {}\n", serde_json::json!(scripts));
    files::refresh(
        &project.generated().join("sdk/tabwarden/_scripts.py"),
        &source,
    )
}

/// Typed stubs of every interface: for editors, and so that the plugin can be
/// imported outside WebAssembly to see what it declares.
fn write_bindings(mut componentize: Command, generated: &Path) -> Result<(), Error> {
    let mut everything = World::of(CAPABILITIES.iter().map(|capability| capability.name))?;
    everything.has_hooks = true;
    everything.write(&generated.join("build/wit"))?;
    // componentize-py will not overwrite them.
    files::clear(&generated.join("bindings"))?;
    output(
        componentize
            .args(["--wit-path", ".tabwarden/build/wit", "--world", "plugin"])
            .args(["bindings", ".tabwarden/bindings"]),
    )?;
    Ok(())
}
