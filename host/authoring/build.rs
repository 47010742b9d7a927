//! Lists the files that the binary embeds for plugin projects: the WIT, the
//! three SDKs and the templates.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use toml::{Table, Value};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Each file's name in the binary, and where it is now.
type Listing = Vec<(String, PathBuf)>;

fn main() -> Result<()> {
    let here = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut files = Listing::new();
    list(&here.join("templates"), "templates", &mut files)?;
    list(Path::new(tabwarden_sdk_js::DIR), "sdk/js", &mut files)?;
    let interfaces = tabwarden_sdk_js::INTERFACES;
    files.push(("sdk/js/interfaces.d.ts".into(), interfaces.into()));
    list(
        Path::new(tabwarden_sdk_python::DIR),
        "sdk/python",
        &mut files,
    )?;
    // The crates that a Rust plugin needs. Each is written to a folder of its name.
    let sdk = env::var("DEP_TABWARDEN_SDK_DIR")?;
    let macros = env::var("DEP_TABWARDEN_SDK_MACROS_SOURCE")?;
    for (name, folder) in [
        ("tabwarden-wit", tabwarden_wit::DIR),
        ("tabwarden-sdk", &sdk),
        ("tabwarden-sdk-macros", &macros),
    ] {
        let prefix = format!("sdk/rust/{name}");
        let mut sources = Listing::new();
        list(Path::new(folder), &prefix, &mut sources)?;
        files.extend(sources.into_iter().filter(|(path, _)| {
            let path = &path[prefix.len()..];
            path.starts_with("/src/") || path == "/build.rs" || path.ends_with(".wit")
        }));
        let manifest = out.join(format!("{name}.toml"));
        fs::write(&manifest, standalone(Path::new(folder))?.to_string())?;
        files.push((format!("{prefix}/Cargo.toml"), manifest));
    }
    // The original bakes in its absolute folder. Cargo would not notice when a project moved, or
    // shared its target folder with another, and the SDK would look for the WIT in the old place.
    let relative = "pub const DIR: &str = \"../tabwarden-wit\";\n";
    replace(&mut files, "sdk/rust/tabwarden-wit/src/dir.rs", relative)?;
    let capabilities = "sdk/python/tabwarden/_capabilities.py";
    replace(&mut files, capabilities, &python_capabilities())?;

    files.sort();
    let mut table = String::from("&[\n");
    for (name, path) in files {
        writeln!(table, "({name:?}, include_str!({path:?})),")?;
    }
    Ok(fs::write(out.join("embedded.rs"), table + "]")?)
}

/// Embeds generated text in place of a listed file.
fn replace(files: &mut Listing, name: &str, text: &str) -> Result<()> {
    let (_, path) = files
        .iter_mut()
        .find(|(listed, _)| listed == name)
        .ok_or_else(|| format!("there is no {name}"))?;
    *path = Path::new(&env::var("OUT_DIR")?).join(name.replace('/', "-"));
    Ok(fs::write(path, text)?)
}

/// The type with which a Python type checker catches a misspelt capability.
fn python_capabilities() -> String {
    let names: Vec<_> = tabwarden_wit::CAPABILITIES.iter().map(|c| c.name).collect();
    format!("from typing import Literal\n\nCapability = Literal{names:?}\n")
}

fn list(folder: &Path, prefix: &str, files: &mut Listing) -> Result<()> {
    println!("cargo::rerun-if-changed={}", folder.display());
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        // Editors and linters leave these behind.
        if name.starts_with('.') || name == "__pycache__" {
            continue;
        }
        let name = format!("{prefix}/{name}");
        if entry.file_type()?.is_dir() {
            list(&entry.path(), &name, files)?;
        } else {
            files.push((name, entry.path()));
        }
    }
    Ok(())
}

/// A crate's manifest, made to work with no workspace and no registry copy of
/// its siblings. The crate is either in the repository or unpacked from a package.
fn standalone(folder: &Path) -> Result<Table> {
    let mut manifest: Table = fs::read_to_string(folder.join("Cargo.toml"))?.parse()?;
    let kept = [
        "package",
        "lib",
        "features",
        "dependencies",
        "build-dependencies",
    ];
    manifest.retain(|section, _| kept.contains(&section));
    for (section, entries) in &mut manifest {
        let entries = entries.as_table_mut().ok_or("a section is not a table")?;
        if section == "package" {
            let kept = [
                "name",
                "version",
                "edition",
                "rust-version",
                "license",
                "links",
            ];
            entries.retain(|key, _| kept.contains(&key));
        }
        for (key, value) in entries {
            if value.get("workspace").is_some() {
                let from = if section == "package" {
                    "package"
                } else {
                    "dependencies"
                };
                *value = merged(inherited(folder, from, key)?, value);
            }
            if key.starts_with("tabwarden-") {
                *value = Table::from_iter([("path".into(), format!("../{key}").into())]).into();
            }
        }
    }
    Ok(manifest)
}

fn inherited(folder: &Path, section: &str, key: &str) -> Result<Value> {
    for path in folder.ancestors().map(|folder| folder.join("Cargo.toml")) {
        let Ok(text) = fs::read_to_string(&path) else {
            continue;
        };
        if let Some(workspace) = text.parse::<Table>()?.get("workspace") {
            println!("cargo::rerun-if-changed={}", path.display());
            return Ok(workspace[section][key].clone());
        }
    }
    Err(format!("no workspace above {} defines {key}", folder.display()).into())
}

/// The workspace's entry, with what the crate adds to it.
fn merged(shared: Value, own: &Value) -> Value {
    let mut added = own.as_table().cloned().unwrap_or_default();
    added.remove("workspace");
    if added.is_empty() {
        return shared;
    }
    let mut entry = match shared {
        Value::Table(table) => table,
        version => Table::from_iter([("version".into(), version)]),
    };
    for (key, value) in added {
        match (entry.get_mut(&key), value) {
            (Some(Value::Array(features)), Value::Array(more)) => features.extend(more),
            (_, value) => drop(entry.insert(key, value)),
        }
    }
    entry.into()
}
