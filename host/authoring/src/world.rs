//! The WIT world of one JavaScript or Python plugin.
//!
//! Those toolchains keep every import of the world, used or not. A world with
//! only the declared interfaces makes the import list a true request for rights.

use std::collections::BTreeSet;
use std::path::Path;

use tabwarden_wit::{CAPABILITIES, IMPORTS};

use crate::{Error, embedded, files};

/// The file of the WIT package that holds its world.
const WORLD: &str = "world.wit";

/// Every plugin has this interface, and it is not a capability.
const HOST: &str = "host";

#[derive(Debug)]
pub struct World {
    imports: BTreeSet<&'static str>,
    /// Whether it exports `hooks`.
    pub has_hooks: bool,
}

impl World {
    /// The world for tools that declare these capabilities.
    pub fn of<'a>(capabilities: impl IntoIterator<Item = &'a str>) -> Result<Self, Error> {
        let mut imports = BTreeSet::from([HOST]);
        for capability in capabilities {
            let found = CAPABILITIES.iter().find(|known| known.name == capability);
            imports.insert(found.ok_or_else(|| unknown(capability))?.interface);
        }
        Ok(Self {
            imports,
            has_hooks: false,
        })
    }

    pub fn imports(&self) -> impl Iterator<Item = &'static str> {
        self.imports.iter().copied()
    }

    /// Writes the WIT package, with this world as `plugin`.
    pub fn write(&self, folder: &Path) -> Result<(), Error> {
        // jco adds to the package when the source uses a part of Node.js.
        files::clear(folder)?;
        for (file, text) in embedded::wit().filter(|(file, _)| *file != WORLD) {
            files::refresh(&folder.join(file), text)?;
        }
        let imports = IMPORTS
            .iter()
            .filter(|each| self.imports.contains(each.name));
        files::refresh(
            &folder.join(WORLD),
            &tabwarden_wit::world(imports, self.has_hooks),
        )
    }
}

fn unknown(capability: &str) -> Error {
    let known: Vec<_> = CAPABILITIES.iter().map(|known| known.name).collect();
    Error::BadDeclaration(format!(
        "A tool declares {capability:?}, which is not a capability. Use one of {}.",
        known.join(", ")
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_world_imports_only_what_is_declared() {
        let folder = tempfile::tempdir().unwrap();
        let world = World::of(["page-read", "risky-input"]).unwrap();
        world.write(folder.path()).unwrap();
        let mut resolve = wit_parser::Resolve::new();
        let (package, _) = resolve.push_dir(folder.path()).unwrap();
        let written = &resolve.worlds[resolve.packages[package].worlds["plugin"]];
        let imports = written
            .imports
            .keys()
            .map(|key| resolve.name_world_key(key));
        let expected = ["host", "input", "page-read", "types"]
            .map(|name| format!("tabwarden:plugin/{name}@{}", tabwarden_wit::VERSION));
        assert_eq!(BTreeSet::from_iter(imports), expected.into());
    }

    #[test]
    fn an_unknown_capability_is_named_with_the_real_ones() {
        let message = World::of(["pageread"]).unwrap_err().to_string();
        assert!(message.contains("\"pageread\"") && message.contains("page-read"));
    }
}
