//! Reading and sealing a plugin's file. Only sealing runs any of its code.

mod declared;
mod hooks;
mod outline;
mod scripts;
mod seal;
mod tools;

use sha2::{Digest, Sha256};
use tabwarden_policy::{Capability, Manifest, PluginScope};

pub use self::hooks::{HookEvent, HookSpec};
use self::outline::Outline;
pub use self::seal::{precompile, seal};
pub use self::tools::ToolSpec;
use crate::error::ComponentError;

/// The version of the WIT package that this host implements.
pub const WIT_VERSION: &str = tabwarden_wit::VERSION;

/// What a plugin's file says about itself.
#[derive(Debug, Clone)]
pub struct Inspection {
    /// `sha256:` and the hash of the whole file, in hexadecimal.
    pub digest: String,
    pub manifest: Option<Manifest>,
    pub tools: Vec<ToolSpec>,
    pub hooks: Vec<HookSpec>,
    /// The rights that its imports ask for. `input` brings `risky-input`.
    pub capabilities: Vec<Capability>,
    /// Every imported interface, by its full name.
    pub imports: Vec<String>,
    pub exports: Vec<String>,
    /// What it asks for, of which nothing is accepted yet.
    pub scope: PluginScope,
}

/// Reads a sealed component's tools and imports, without compiling or running it.
pub fn inspect(bytes: &[u8]) -> Result<Inspection, ComponentError> {
    inspect_as(bytes, digest(bytes))
}

/// The digest that pins a file: `sha256:` and its hash in hexadecimal.
pub fn digest(bytes: &[u8]) -> String {
    format!("sha256:{}", hex::encode(Sha256::digest(bytes)))
}

/// Like [`inspect`], for bytes whose digest is known.
pub(crate) fn inspect_as(bytes: &[u8], digest: String) -> Result<Inspection, ComponentError> {
    let outline = Outline::read(bytes)?;
    let capabilities = outline.capabilities()?;
    let (tools, hooks) = tools::decode(outline.tools.ok_or(ComponentError::Unsealed)?)?;
    if !hooks.is_empty() && !outline.exports_hooks() {
        return Err(ComponentError::Damaged(
            "it lists hooks and exports none".into(),
        ));
    }
    let manifest = (outline.manifest.map(Manifest::from_json).transpose())
        .map_err(|problem| ComponentError::InvalidManifest(crate::text::line(&problem, 400)))?;
    let scripts = scripts::decode(&outline.scripts)?;
    Ok(Inspection {
        digest,
        scope: PluginScope::new(manifest.as_ref().map(|it| &it.scope), &scripts),
        manifest,
        tools,
        hooks,
        capabilities,
        imports: outline.imports,
        exports: outline.exports,
    })
}
