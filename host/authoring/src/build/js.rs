//! JavaScript: jco bundles the source and snapshots it inside QuickJS.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{command, find, output};
use crate::world::World;
use crate::{Error, Language, Project, files, jsdoc};

/// The release that projects are tested with. The template's package.json pins it too.
const JCO: &str = "@bytecodealliance/jco@1.42.0";

pub fn compile(project: &Project) -> Result<Vec<u8>, Error> {
    let jco = toolchain(&project.folder)?;
    let entry = project.folder.join(Language::JavaScript.entry());
    let tools = jsdoc::tools(&files::read_text(&entry)?).map_err(|fault| Error::BadSource {
        path: entry,
        line: fault.line,
        problem: fault.problem,
    })?;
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
    let config = format!(
        "import {{ bundleConfig }} from '../sdk/bundle.js';
export default bundleConfig({sdk}, {imports});
"
    );
    files::refresh(&generated.join("build/bundle.mjs"), &config)?;

    // These are for editors and for tsc. They change only with Tabwarden's version.
    let types = generated.join("types");
    let stamp = types.join(env!("CARGO_PKG_VERSION"));
    if !stamp.exists() {
        output(command(&jco, &generated).args(["guest-types", "wit", "--out-dir", "types"]))?;
        files::refresh(&stamp, "")?;
    }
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

fn toolchain(folder: &Path) -> Result<PathBuf, Error> {
    let local = folder.ancestors().map(|f| f.join("node_modules/.bin"));
    let jco = format!("npm install --global {JCO}");
    match (find("node", []), find("jco", local)) {
        (Some(_), Some(jco)) => Ok(jco),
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
    fn the_template_pins_the_jco_that_errors_name() {
        let (_, text) = crate::carried::under("templates/js")
            .find(|(path, _)| path.starts_with("package.json"))
            .unwrap();
        let package: serde_json::Value = serde_json::from_str(text).unwrap();
        let (name, version) = JCO.rsplit_once('@').unwrap();
        assert_eq!(package["devDependencies"][name], version);
    }
}
