//! A component's top level: its imports, its exports, its stored tools, its manifest and its scripts.
//!
//! The code inside is stepped over, so the cost does not grow with its size.

use std::ops::Range;

use tabwarden_policy::Capability;
use wasmparser::{
    BinaryReader, BinaryReaderError, ComponentExportSectionReader, ComponentImportSectionReader,
    ComponentTypeRef, Parser,
};

use super::{ComponentError, WIT_VERSION, scripts, tools};

const HEADER_BYTES: usize = 8;
const CUSTOM_SECTION: u8 = 0;
const MODULE_SECTION: u8 = 1;
const IMPORT_SECTION: u8 = 10;
const EXPORT_SECTION: u8 = 11;

pub(super) const MANIFEST_SECTION: &str = "tabwarden:manifest";
const PACKAGE: &str = "tabwarden:plugin/";
/// Language runtimes need these. They are linked with nothing behind them.
const WASI_PACKAGES: [&str; 6] = ["cli", "clocks", "filesystem", "io", "random", "sockets"];

#[derive(Default)]
pub(super) struct Outline<'a> {
    pub imports: Vec<String>,
    pub exports: Vec<String>,
    pub tools: Option<&'a [u8]>,
    pub manifest: Option<&'a [u8]>,
    /// The sections of its modules that declare scripts.
    pub scripts: Vec<&'a [u8]>,
    /// Where each section lies, except the stored tools and the manifest.
    sections: Vec<Range<usize>>,
}

impl<'a> Outline<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, ComponentError> {
        if Parser::is_core_wasm(bytes) {
            return Err(ComponentError::CoreModule);
        }
        if !Parser::is_component(bytes) {
            let magic = b"\0asm";
            return Err(match bytes.starts_with(magic) || magic.starts_with(bytes) {
                true => ComponentError::Damaged("its header is incomplete or unknown".into()),
                false => ComponentError::NotWasm,
            });
        }
        Self::walk(bytes).map_err(|error| ComponentError::Damaged(error.to_string()))
    }

    fn walk(bytes: &'a [u8]) -> Result<Self, BinaryReaderError> {
        let mut outline = Self::default();
        let mut reader = BinaryReader::new(bytes, 0);
        reader.read_bytes(HEADER_BYTES)?;
        while !reader.eof() {
            let start = reader.current_position();
            let id = reader.read_u8()?;
            let mut section = reader.read_reader()?;
            match id {
                CUSTOM_SECTION => {
                    let own = match section.read_string()? {
                        tools::SECTION => Some(&mut outline.tools),
                        MANIFEST_SECTION => Some(&mut outline.manifest),
                        _ => None,
                    };
                    if let Some(own) = own {
                        *own = Some(section.read_bytes(section.bytes_remaining())?);
                        continue;
                    }
                }
                MODULE_SECTION => outline.scripts.extend(script_sections(section)?),
                IMPORT_SECTION => {
                    for import in ComponentImportSectionReader::new(section)? {
                        let import = import?;
                        if !matches!(import.ty, ComponentTypeRef::Type(_)) {
                            outline.imports.push(import.name.name.into());
                        }
                    }
                }
                EXPORT_SECTION => {
                    for export in ComponentExportSectionReader::new(section)? {
                        outline.exports.push(export?.name.name.into());
                    }
                }
                _ => {}
            }
            outline.sections.push(start..reader.current_position());
        }
        Ok(outline)
    }

    /// The component less its stored tools and its manifest, so that sealing twice changes nothing.
    pub fn unsealed(&self, bytes: &[u8]) -> Vec<u8> {
        let mut copy = bytes[..HEADER_BYTES].to_vec();
        for section in &self.sections {
            copy.extend_from_slice(&bytes[section.clone()]);
        }
        copy
    }

    pub fn exports_hooks(&self) -> bool {
        let is_hooks = |name: &String| matches!(own_interface(name), Ok(Some("hooks")));
        self.exports.iter().any(is_hooks)
    }

    /// Checks that this host can link the component, and gives the rights that it asks for.
    pub fn capabilities(&self) -> Result<Vec<Capability>, ComponentError> {
        let mut is_plugin = false;
        for export in &self.exports {
            is_plugin |= own_interface(export)? == Some("tools");
        }
        if !is_plugin {
            return Err(ComponentError::NotAPlugin);
        }

        let mut capabilities = Vec::new();
        for import in &self.imports {
            let unknown = || ComponentError::UnknownImport(crate::text::line(import, 120));
            match own_interface(import)? {
                Some("types" | "host") => {}
                Some(interface) => {
                    capabilities.extend(Capability::imported_by(interface).ok_or_else(unknown)?)
                }
                None if is_empty_wasi(import) => {}
                None => return Err(unknown()),
            }
        }
        capabilities.sort();
        capabilities.dedup();
        Ok(capabilities)
    }
}

/// A compiler can write a custom section only into a core module.
fn script_sections(mut module: BinaryReader<'_>) -> Result<Vec<&[u8]>, BinaryReaderError> {
    let mut found = Vec::new();
    module.read_bytes(HEADER_BYTES)?;
    while !module.eof() {
        let id = module.read_u8()?;
        let mut section = module.read_reader()?;
        if id == CUSTOM_SECTION && section.read_unlimited_string()? == scripts::SECTION {
            found.push(section.read_bytes(section.bytes_remaining())?);
        }
    }
    Ok(found)
}

/// Gives the interface's short name, if it is one of Tabwarden's in a version that this host has.
fn own_interface(name: &str) -> Result<Option<&str>, ComponentError> {
    let Some(rest) = name.strip_prefix(PACKAGE) else {
        return Ok(None);
    };
    let (interface, version) = rest.split_once('@').unwrap_or((rest, ""));
    let shown = || crate::text::line(name, 120);
    match (major_minor(version), major_minor(WIT_VERSION)) {
        (Some(theirs), Some(ours)) if theirs > ours => Err(ComponentError::NewerWit(shown())),
        (Some(theirs), Some(ours)) if theirs.0 == ours.0 => Ok(Some(interface)),
        _ => Err(ComponentError::Mismatch(format!("it uses {}", shown()))),
    }
}

fn major_minor(version: &str) -> Option<(u64, u64)> {
    let mut parts = version.split('.').map(|part| part.parse().ok());
    Some((parts.next()??, parts.next()??))
}

fn is_empty_wasi(name: &str) -> bool {
    name.strip_prefix("wasi:")
        .and_then(|rest| rest.split_once('/'))
        .is_some_and(|(package, rest)| WASI_PACKAGES.contains(&package) && rest.contains("@0.2."))
}
