//! Sealing: storing a component's tools inside it, so that listing and
//! refusing them needs no compilation.

use std::path::Path;

use tabwarden_policy::Manifest;
use wasm_encoder::{ComponentSection, CustomSection};
use wasmparser::Parser;
use wit_component::ComponentEncoder;

use super::outline::{MANIFEST_SECTION, Outline};
use super::{ComponentError, digest, inspect, tools};
use crate::sandbox::{self, Cache};

/// Makes a loadable plugin of a core module or a component.
///
/// It runs `describe` with no rights under a deadline, checks the answer and
/// stores it in the component, with the manifest if one is given or it has one. With a `cache_dir`, it leaves the compiled form
/// there for the first call. It blocks while it compiles.
pub fn seal(
    bytes: &[u8],
    manifest: Option<&Manifest>,
    cache_dir: Option<&Path>,
) -> Result<Vec<u8>, ComponentError> {
    let encoded;
    let bytes = if Parser::is_core_wasm(bytes) {
        encoded = encode(bytes).map_err(ComponentError::Encoding)?;
        &encoded
    } else {
        bytes
    };
    let outline = Outline::read(bytes)?;
    outline.capabilities()?;
    let mut sealed = outline.unsealed(bytes);

    let component = sandbox::compile(&sealed)?;
    let (described, hooks) = sandbox::describe(&sandbox::link(&component)?)?;
    let mut append = |name: &str, data: &[u8]| {
        let (name, data) = (name.into(), data.into());
        CustomSection { name, data }.append_to_component(&mut sealed);
    };
    if let Some(json) = manifest
        .map(Manifest::to_json)
        .as_deref()
        .or(outline.manifest)
    {
        append(MANIFEST_SECTION, json);
    }
    // Last, so that a file cut between sections is no plugin, and not one with no manifest.
    append(tools::SECTION, &tools::encode(described, hooks)?);

    // A custom section changes no code, so this is the sealed file's compiled form too.
    if let Some(cache) = cache_dir.and_then(Cache::open) {
        cache.store(&digest(&sealed), &component);
    }
    Ok(sealed)
}

/// Compiles a sealed component into the cache, unless it is there, and checks
/// that it links. It blocks while it compiles.
pub fn precompile(bytes: &[u8], cache_dir: &Path) -> Result<(), ComponentError> {
    sandbox::prepare(&inspect(bytes)?.digest, Some(cache_dir), || Ok(bytes)).map(drop)
}

fn encode(module: &[u8]) -> Result<Vec<u8>, String> {
    ComponentEncoder::default()
        .validate(true)
        .module(module)
        .and_then(|mut encoder| encoder.encode())
        .map_err(|error| format!("{error:#}"))
}
