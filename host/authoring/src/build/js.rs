//! JavaScript: jco bundles the source and snapshots it inside QuickJS.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use serde_json::json;
use tabwarden_wit::{IMPORTS, VERSION};

use super::{command, find, jsdoc, output};
use crate::world::World;
use crate::{Error, Project, embedded, files};

/// The release that projects are tested with. The template's package.json pins it too.
const JCO: &str = "@bytecodealliance/jco@1.42.0";

pub fn compile(project: &Project) -> Result<Vec<u8>, Error> {
    let (node, jco) = toolchain(&project.folder)?;
    let tools = jsdoc::tools(&node, project)?;
    let declared = tools.iter().flat_map(|t| t.needs.iter().chain(&t.may_use));
    let world = World::of(declared.map(String::as_str))?;

    let generated = project.generated();
    world.write(&generated.join("build/wit"))?;
    let tools = json!(tools);
    let entry = format!(
        "import {{ exportTools }} from '../sdk/component.js';
import * as functions from '../../src/plugin.js';
export const tools = exportTools({tools}, functions);
"
    );
    files::refresh(&generated.join("build/entry.mjs"), &entry)?;
    let sdk = json!(generated.join("sdk").to_string_lossy());
    let imports = json!(world.imports().collect::<Vec<_>>());
    let versions = json!(compatible_versions(VERSION));
    let config = format!(
        "import {{ bundleConfig }} from '../sdk/bundle.js';
export default bundleConfig({sdk}, {imports}, {versions});
"
    );
    files::refresh(&generated.join("build/bundle.mjs"), &config)?;

    write_types(&jco, &generated)?;
    output(
        command(&jco, &project.folder)
            .args(["componentize", ".tabwarden/build/entry.mjs"])
            .args(["--wit", ".tabwarden/build/wit", "--world-name", "plugin"])
            .args(["--backend", "quickjs", "--backend-qjs-disable-async"])
            .args(["--bundle", "--bundle-config", ".tabwarden/build/bundle.mjs"])
            .args(["--out", ".tabwarden/build/component.wasm"]),
    )?;
    files::read(&generated.join("build/component.wasm"))
}

/// Writes the interfaces' types for editors and for tsc, unless they match the WIT already.
fn write_types(jco: &Path, generated: &Path) -> Result<(), Error> {
    let types = generated.join("types");
    let mut hasher = DefaultHasher::new();
    embedded::wit().for_each(|file| file.hash(&mut hasher));
    let stamp = types.join(format!("{:x}", hasher.finish()));
    if stamp.exists() {
        return Ok(());
    }
    files::clear(&types)?;
    output(command(jco, generated).args(["guest-types", "wit", "--out-dir", "types"]))?;
    files::refresh(&types.join("aliases.d.ts"), &type_aliases())?;
    files::refresh(&stamp, "")
}

/// jco declares each interface under the current version only. This adds the earlier versions,
/// and the name with no version.
fn type_aliases() -> String {
    let versions = compatible_versions(VERSION);
    let earlier = versions.iter().filter(|version| *version != VERSION);
    let mut suffixes: Vec<_> = earlier.map(|version| format!("@{version}")).collect();
    suffixes.push(String::new());
    let mut source = String::new();
    for name in IMPORTS.iter().map(|each| each.name).chain(["types"]) {
        let module = format!("tabwarden:plugin/{name}");
        for suffix in &suffixes {
            source += &format!(
                "declare module '{module}{suffix}' {{ export * from '{module}@{VERSION}'; }}\n"
            );
        }
    }
    source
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
