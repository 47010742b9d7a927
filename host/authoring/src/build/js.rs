//! JavaScript: jco bundles the source and snapshots it inside QuickJS.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use heck::ToLowerCamelCase;
use serde_json::json;
use tabwarden_policy::Manifest;
use tabwarden_wit::{IMPORTS, VERSION};

use super::jsdoc::{self, Exports};
use super::{command, find, output};
use crate::world::World;
use crate::{Error, Project, embedded, files, manifest};

/// The release that projects are tested with. The template's package.json pins it too.
const JCO: &str = "@bytecodealliance/jco@1.42.0";

pub fn compile(project: &Project) -> Result<Vec<u8>, Error> {
    let (node, jco) = toolchain(&project.folder)?;
    let exports = jsdoc::exports(&node, project)?;
    let world = world_of(&exports)?;

    let generated = project.generated();
    let build = generated.join("build");
    world.write(&build.join("wit"))?;
    for (path, text) in embedded::under("sdk/js/wasi") {
        files::refresh(&build.join("wit").join(path), text)?;
    }
    let entry = entry(&exports, &scripts(project)?);
    files::refresh(&build.join("entry.mjs"), &entry)?;
    let config = bundle_config(&generated.join("sdk"), &world);
    files::refresh(&build.join("bundle.mjs"), &config)?;
    // Earlier releases wrote the interfaces' types here, and they would clash with the SDK's.
    files::clear(&generated.join("types"))?;

    output(
        command(&jco, &project.folder)
            .args(["componentize", ".tabwarden/build/entry.mjs"])
            .args(["--wit", ".tabwarden/build/wit", "--world-name", "guest"])
            .args(["--backend", "quickjs", "--backend-qjs-disable-async"])
            .args(["--bundle", "--bundle-config", ".tabwarden/build/bundle.mjs"])
            .args(["--out", ".tabwarden/build/component.wasm"]),
    )?;
    files::read(&build.join("component.wasm"))
}

fn world_of(Exports { tools, hooks }: &Exports) -> Result<World, Error> {
    let of_tools = tools.iter().flat_map(|t| t.needs.iter().chain(&t.may_use));
    let declared = of_tools.chain(hooks.iter().flat_map(|hook| &hook.needs));
    // These hooks may read the page without declaring it.
    let reads = hooks.iter().any(|hook| hook.event != "before-write");
    let implied = reads.then_some("page-read");
    let mut world = World::of(declared.map(String::as_str).chain(implied))?;
    world.has_hooks = !hooks.is_empty();
    Ok(world)
}

/// The name and the exact text of each file that the manifest lists.
fn scripts(project: &Project) -> Result<Vec<(String, String)>, Error> {
    // This reports a bad manifest or a missing script, before the slow part of the build.
    if project.manifest()?.is_none() {
        return Ok(Vec::new());
    }
    let path = project.folder.join(manifest::FILE);
    let text = tabwarden_text::decode(&files::read(&path)?).text;
    let mut names = Vec::new();
    let note = |name: &str| {
        names.push(name.to_owned());
        Ok(format!("sha256:{:064x}", names.len()))
    };
    Manifest::from_toml(&text, note).map_err(|problem| Error::bad_file(&path, problem))?;
    let read = |name: String| files::read_text(&project.folder.join(&name)).map(|it| (name, it));
    names.into_iter().map(read).collect()
}

/// The SDK comes first, because it installs the globals.
fn entry(Exports { tools, hooks }: &Exports, scripts: &[(String, String)]) -> String {
    let (tools, hooks, scripts) = (json!(tools), json!(hooks), json!(scripts));
    format!(
        "import {{ carryScripts, exportHooks, exportTools }} from '../sdk/component.js';
import * as functions from '../../src/plugin.js';
carryScripts({scripts});
export const tools = exportTools({tools}, functions);
export const hooks = exportHooks({hooks}, functions);
"
    )
}

fn bundle_config(sdk: &Path, world: &World) -> String {
    let functions = IMPORTS.iter().map(|interface| {
        let names = interface.functions.iter();
        let names: Vec<_> = names.map(|it| it.name.to_lower_camel_case()).collect();
        (interface.name, names)
    });
    let build = json!({
        "sdk": sdk.to_string_lossy(),
        "imports": world.imports().collect::<Vec<_>>(),
        "functions": functions.collect::<BTreeMap<_, _>>(),
        "versions": compatible_versions(VERSION),
    });
    format!(
        "import {{ bundleConfig }} from '../sdk/bundle.js';
export default bundleConfig({build});
"
    )
}

/// The versions whose source builds against `current`, oldest first: for 1.2.1, they are 1.0.0,
/// 1.1.0, 1.2.0 and 1.2.1.
fn compatible_versions(current: &str) -> Vec<String> {
    let mut numbers = current.split('.').map(|part| part.parse().unwrap_or(0_u32));
    let (major, minor) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
    let minors = (0..=minor).map(|minor| format!("{major}.{minor}.0"));
    let mut versions: Vec<_> = minors.chain([current.to_owned()]).collect();
    versions.dedup();
    versions
}

/// Finds Node.js and jco.
fn toolchain(folder: &Path) -> Result<(PathBuf, PathBuf), Error> {
    let local = folder.ancestors().map(|f| f.join("node_modules/.bin"));
    let jco = format!("npm install --global {JCO}");
    match (find("node", []), find("jco", local)) {
        (Some(node), Some(jco)) => Ok((node, jco)),
        (Some(_), None) => Err(Error::MissingToolchain {
            what: "jco",
            install: format!("{jco}    (or `npm install` in the project's folder)"),
        }),
        (None, _) => Err(Error::MissingToolchain {
            what: "Node.js, which jco runs on,",
            install: format!("the installer at https://nodejs.org, and then: {jco}"),
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_may_name_any_earlier_minor_version() {
        assert_eq!(compatible_versions("1.0.0"), ["1.0.0"]);
        assert_eq!(compatible_versions("1.1.2"), ["1.0.0", "1.1.0", "1.1.2"]);
    }

    #[test]
    fn the_template_pins_the_jco_that_errors_name() {
        let (_, text) = embedded::under("templates/js")
            .find(|(path, _)| path.starts_with("package.json"))
            .unwrap();
        let package: serde_json::Value = serde_json::from_str(text).unwrap();
        let (name, version) = JCO.rsplit_once('@').unwrap();
        assert_eq!(package["devDependencies"][name], version);
    }
}
