//! Reading and sealing a plugin's file. Only sealing runs any of its code.

mod manifest;
mod outline;
mod scripts;
mod seal;

use sha2::{Digest, Sha256};
use tabwarden_policy::Capability;

pub use self::manifest::ToolSpec;
use self::outline::Outline;
pub use self::seal::{precompile, seal};
use crate::error::ComponentError;

/// The version of the WIT package that this host implements.
pub const WIT_VERSION: &str = tabwarden_wit::VERSION;

/// What a plugin's file says about itself.
#[derive(Debug, Clone)]
pub struct Inspection {
    /// `sha256:` and the hash of the whole file, in hexadecimal.
    pub digest: String,
    pub tools: Vec<ToolSpec>,
    /// The rights that its imports ask for. `input` brings `risky-input`.
    pub capabilities: Vec<Capability>,
    /// Every imported interface, by its full name.
    pub imports: Vec<String>,
    /// The digests of the scripts that it says it carries.
    pub scripts: Vec<String>,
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
    let stored = outline.manifest.ok_or(ComponentError::Unsealed)?;
    Ok(Inspection {
        digest,
        tools: manifest::decode(stored)?,
        capabilities,
        scripts: scripts::decode(&outline.scripts)?,
        imports: outline.imports,
    })
}
