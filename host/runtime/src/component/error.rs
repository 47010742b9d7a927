//! Why some bytes are not a usable plugin.

use super::{WIT_VERSION, manifest};

/// Why some bytes are not a usable plugin. Each message names the fix.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum ComponentError {
    #[error(
        "This is not a WebAssembly file. Give the .wasm file that `tabwarden plugin build` prints."
    )]
    NotWasm,
    #[error(
        "This is a core WebAssembly module, not a component. `tabwarden plugin build` makes a component of it."
    )]
    CoreModule,
    #[error(
        "The file is truncated or damaged ({0}). Copy it again, or rebuild it with `tabwarden plugin build`."
    )]
    Damaged(String),
    #[error(
        "The module could not be made into a component: {0}. Build it against Tabwarden's WIT, as `tabwarden plugin new` sets up."
    )]
    Encoding(String),
    #[error(
        "The component is not a Tabwarden plugin: it does not export tabwarden:plugin/tools. Start from `tabwarden plugin new`."
    )]
    NotAPlugin,
    #[error(
        "The component was built for a newer WIT ({0}), and this Tabwarden has {WIT_VERSION}. Upgrade Tabwarden, or rebuild the plugin with this version."
    )]
    NewerWit(String),
    #[error(
        "The component imports {0}, which this Tabwarden (WIT {WIT_VERSION}) does not provide. Rebuild the plugin without it, or upgrade Tabwarden."
    )]
    UnknownImport(String),
    #[error(
        "The component does not fit this Tabwarden's WIT ({WIT_VERSION}): {0}. Rebuild the plugin with this version, or upgrade Tabwarden."
    )]
    Mismatch(String),
    #[error("The component has no stored list of its tools. `tabwarden plugin build` adds one.")]
    Unsealed,
    #[error("The component's list of tools has version {0}, and this Tabwarden reads up to version {known}. Upgrade Tabwarden.", known = manifest::VERSION)]
    NewerManifest(u64),
    #[error(
        "The plugin's `describe` failed: {0}. It has no rights, and should only return the list of tools."
    )]
    Describe(String),
    #[error("The plugin describes {0} tools. Give it from 1 to {most}.", most = manifest::MAX_TOOLS)]
    ToolCount(usize),
    #[error("The tool {tool:?} is not valid: {problem}. Correct it and rebuild the plugin.")]
    InvalidTool { tool: String, problem: String },
    #[error("WebAssembly cannot run on this machine: {0}.")]
    Engine(String),
}
