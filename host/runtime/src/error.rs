//! Why a component cannot be used, a plugin is not loaded, or a host cannot start.

use std::path::PathBuf;

use tabwarden_wit::VERSION as WIT_VERSION;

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
    #[error(
        "The component's list of tools has version {0}, and this Tabwarden reads up to version {1}. Upgrade Tabwarden."
    )]
    NewerTools(u64, u64),
    #[error(
        "The plugin's `describe` failed: {0}. It has no rights, and should only return the list of tools."
    )]
    Describe(String),
    #[error("The plugin describes {0} tools. Give it from 1 to {1}, or a hook.")]
    ToolCount(usize, usize),
    #[error("The tool {tool:?} is not valid: {problem}. Correct it and rebuild the plugin.")]
    InvalidTool { tool: String, problem: String },
    #[error("The hook {hook:?} is not valid: {problem}. Correct it and rebuild the plugin.")]
    InvalidHook { hook: String, problem: String },
    #[error("The plugin's manifest is not valid. {0}")]
    InvalidManifest(String),
    #[error("WebAssembly cannot run on this machine: {0}.")]
    Engine(String),
}

/// Why a plugin is not loaded. Each message names the fix.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    #[error("Cannot read the plugin {}: {problem}. Give the .wasm file that `tabwarden plugin build` prints.", path.display())]
    Read { path: PathBuf, problem: String },
    #[error("Cannot load the plugin {plugin}. {cause}")]
    Component {
        plugin: String,
        cause: ComponentError,
    },
    #[error(
        "The plugin {plugin} is not loaded, because its file has changed since its digest was pinned. If you trust the change, review it and run `tabwarden plugin add` again."
    )]
    Changed { plugin: String },
    #[error("Two plugin files are named {0}. Rename one: a plugin's name is its file's.")]
    SameName(String),
    #[error(
        "The plugin {plugin} has the tool {tool}, a name that the plugin {owner} has already. Rename the tool, or let it take the name over with these lines in the policy:\n[plugins.{plugin}]\noverrides = [\"{tool}\"]"
    )]
    Taken {
        plugin: String,
        tool: String,
        owner: String,
    },
}

/// Why a host cannot start. Each message names the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    #[error(transparent)]
    Plugin(#[from] LoadError),
    #[error("--tools names {name:?}, which is not a tool. {hint}")]
    UnknownTool { name: String, hint: String },
    #[error("--max-chars must be at least {0}.")]
    MaxChars(usize),
    #[error("Cannot use {} as --storage-state: {problem}. Give a file that Playwright's `storageState` wrote.", path.display())]
    StorageState { path: PathBuf, problem: String },
    #[error("Cannot use --login. {0} `tabwarden login URL --name NAME` saves a login.")]
    Login(String),
    #[error("{} and {} cannot be used together: {why}. Leave one out.", flags[0], flags[1])]
    LoginClash {
        flags: [&'static str; 2],
        why: &'static str,
    },
    #[error("Cannot use {} as the workspace: {problem}. Name a folder with --workspace.", path.display())]
    Workspace { path: PathBuf, problem: String },
    #[error("{0}")]
    Browser(String),
}
