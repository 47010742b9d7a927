//! Parses the WIT files into the constants of `src/lib.rs`.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use wit_parser::{Interface, PackageId, Resolve, SourceMap};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// In an interface's doc comment, `@capability NAME DESCRIPTION` declares a capability that has
/// no interface of its own and uses this one's functions.
const CAPABILITY_TAG: &str = "@capability ";

fn main() -> Result<()> {
    let (resolve, package) = parse()?;
    let package = &resolve.packages[package];
    let version = package.name.version.as_ref();
    let version = version.ok_or("the package has no version")?.to_string();
    let mut interfaces: Vec<_> = package.interfaces.iter().collect();
    interfaces.sort();

    let (mut imports, mut capabilities) = (String::new(), String::new());
    for (name, &id) in interfaces {
        if ["types", "tools", "hooks"].contains(&name.as_str()) {
            continue;
        }
        let interface = &resolve.interfaces[id];
        let identifier = identifier(name);
        let functions = functions(&resolve, interface);
        writeln!(
            imports,
            "Interface {{ name: {name:?}, identifier: {identifier:?}, functions: &[{functions}] }},"
        )?;
        for (capability, description) in capabilities_of(name, interface) {
            writeln!(
                capabilities,
                "Capability {{ name: {capability:?}, interface: {name:?}, description: {description:?} }},"
            )?;
        }
    }
    let source = format!(
        "/// The version of the WIT package.
pub const VERSION: &str = {version:?};
/// Every interface that a plugin may import, sorted by name.
pub const IMPORTS: &[Interface] = &[\n{imports}];
/// Every capability that a tool may declare.
pub const CAPABILITIES: &[Capability] = &[\n{capabilities}];
"
    );
    let out = env::var("OUT_DIR")?;
    Ok(fs::write(Path::new(&out).join("package.rs"), source)?)
}

/// Skips `world.wit`, which is generated from the result and may be out of date.
fn parse() -> Result<(Resolve, PackageId)> {
    println!("cargo::rerun-if-changed=.");
    let mut sources = SourceMap::new();
    for entry in fs::read_dir(".")? {
        let path = entry?.path();
        if path.extension().is_some_and(|ending| ending == "wit") && !path.ends_with("world.wit") {
            sources.push_file(&path)?;
        }
    }
    let group = sources
        .parse()
        .map_err(|(sources, error)| error.render(&sources))?;
    let mut resolve = Resolve::new();
    let package = resolve.push_group(group)?;
    Ok((resolve, package))
}

/// The name as WIT source spells it: a keyword, such as `record`, takes a `%`.
fn identifier(name: &str) -> String {
    match wit_parser::parse_use_path(name) {
        Ok(_) => name.to_owned(),
        Err(_) => format!("%{name}"),
    }
}

fn functions(resolve: &Resolve, interface: &Interface) -> String {
    let entries = interface.functions.values().map(|function| {
        let resource = function.kind.resource();
        let resource = resource.and_then(|id| resolve.types[id].name.as_deref());
        let name = function.item_name();
        format!("Function {{ resource: {resource:?}, name: {name:?} }}")
    });
    entries.collect::<Vec<_>>().join(", ")
}

/// The name and the description of each capability that an interface serves.
fn capabilities_of<'a>(name: &'a str, interface: &'a Interface) -> Vec<(&'a str, &'a str)> {
    let docs = interface.docs.contents.as_deref().unwrap_or_default();
    let summary = docs.split("\n\n").next().unwrap_or_default();
    let own = (name != "host").then_some((name, summary));
    let tagged = docs
        .lines()
        .filter_map(|line| line.trim().strip_prefix(CAPABILITY_TAG))
        .map(|tag| tag.split_once(' ').unwrap_or((tag, "")));
    own.into_iter().chain(tagged).collect()
}
