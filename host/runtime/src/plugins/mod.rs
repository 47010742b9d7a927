//! The loaded plugins: bundled ones, installed ones, and files that are being worked on.

mod plugin;
mod registry;
mod toolbox;

use std::path::PathBuf;

pub(crate) use self::plugin::Plugin;
pub(crate) use self::registry::Registry;
pub(crate) use self::toolbox::{Entry, Toolbox};
use crate::{ComponentError, Inspection};

/// A loaded plugin.
#[derive(Debug, Clone)]
pub struct PluginInfo {
    pub name: String,
    /// None for a bundled plugin.
    pub path: Option<PathBuf>,
    pub inspection: Inspection,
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

struct Bundled {
    name: &'static str,
    digest: &'static str,
    bytes: &'static [u8],
}

static BUNDLED: &[Bundled] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// The plugins that are embedded in the binary.
pub fn bundled() -> Result<Vec<PluginInfo>, LoadError> {
    BUNDLED
        .iter()
        .map(|bundled| Ok(Plugin::bundled(bundled)?.info))
        .collect()
}
