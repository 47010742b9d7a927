//! The WIT world of one JavaScript or Python plugin.
//!
//! Those toolchains keep every import of the world, used or not. A world with
//! only the declared interfaces makes the import list a true request for rights.

use std::collections::BTreeSet;
use std::path::Path;

use crate::{Error, carried, files};

/// The file of the WIT package that holds its name and its world.
const WORLD: &str = "world.wit";

/// Every plugin has this interface, and it is not a capability.
const HOST: &str = "host";

#[derive(Debug)]
pub struct World {
    imports: BTreeSet<&'static str>,
}

impl World {
    /// The world for tools that declare these capabilities.
    pub fn of<'a>(capabilities: impl IntoIterator<Item = &'a str>) -> Result<Self, Error> {
        let mut imports = BTreeSet::from([HOST]);
        for capability in capabilities {
            let wanted = match capability {
                "risky-input" => "input",
                other => other,
            };
            let interface = gated().find(|name| *name == wanted).ok_or_else(|| {
                let known = gated().collect::<Vec<_>>().join(", ");
                Error::BadDeclaration(format!(
                    "A tool declares {capability:?}, which is not a capability. Use {known} or risky-input."
                ))
            })?;
            imports.insert(interface);
        }
        Ok(Self { imports })
    }

    pub fn imports(&self) -> impl Iterator<Item = &'static str> {
        self.imports.iter().copied()
    }

    /// Writes the WIT package, with this world as `plugin`.
    pub fn write(&self, folder: &Path) -> Result<(), Error> {
        // jco adds to the package when the source uses a part of Node.js.
        files::clear(folder)?;
        for (file, text) in carried::wit() {
            let text = if file == WORLD {
                &self.narrow(text)
            } else {
                text
            };
            files::refresh(&folder.join(file), text)?;
        }
        Ok(())
    }

    fn narrow(&self, world: &str) -> String {
        world
            .split_inclusive('\n')
            .filter(|line| imported(line).is_none_or(|name| self.imports.contains(name)))
            .collect()
    }
}

fn imported(line: &str) -> Option<&str> {
    line.trim().strip_prefix("import ")?.strip_suffix(';')
}

/// The interfaces that stand for a capability of the same name.
fn gated() -> impl Iterator<Item = &'static str> {
    carried::wit()
        .filter(|(file, _)| *file == WORLD)
        .flat_map(|(_, text)| text.lines().filter_map(imported))
        .filter(|name| *name != HOST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_world_imports_only_what_is_declared() {
        let folder = tempfile::tempdir().unwrap();
        let world = World::of(["page-read", "risky-input"]).unwrap();
        world.write(folder.path()).unwrap();
        let text = files::read_text(&folder.path().join(WORLD)).unwrap();
        let imports: Vec<_> = text.lines().filter_map(imported).collect();
        assert_eq!(imports, ["host", "page-read", "input"]);
    }

    #[test]
    fn an_unknown_capability_is_named_with_the_real_ones() {
        let message = World::of(["pageread"]).unwrap_err().to_string();
        assert!(message.contains("\"pageread\"") && message.contains("page-read"));
    }
}
