//! The loaded plugins: bundled ones, installed ones, and files that are being worked on.

mod hook;
mod plugin;
mod registry;
mod toolbox;

use std::path::PathBuf;
use std::sync::Arc;

use tabwarden_policy::{Call, Capability, PluginScope};

pub(crate) use self::hook::{Hook, LostGuard};
pub(crate) use self::plugin::Plugin;
pub(crate) use self::registry::Registry;
pub(crate) use self::toolbox::{Entry, Toolbox};
use crate::component::Inspection;
use crate::error::LoadError;

/// A loaded plugin.
#[derive(Debug, Clone)]
pub struct PluginInfo {
    pub name: String,
    /// None for a bundled plugin.
    pub path: Option<PathBuf>,
    pub inspection: Inspection,
    /// What it asks for, with what is accepted.
    pub scope: Arc<PluginScope>,
}

impl PluginInfo {
    /// One of its tools or hooks, as the policy judges it.
    pub fn call(&self, name: &str, needs: &[Capability], may_use: &[Capability]) -> Call {
        Call {
            plugin: self.name.clone(),
            bundled: self.path.is_none(),
            tool: name.into(),
            needs: needs.iter().copied().collect(),
            may_use: may_use.iter().copied().collect(),
            scope: self.scope.clone(),
        }
    }

    /// Whether its tool of that name is for other plugins only. Source from before manifests
    /// may have such a name for a client's tool.
    pub fn is_internal(&self, tool: &str) -> bool {
        tool.starts_with('_') && (self.path.is_none() || self.inspection.manifest.is_some())
    }

    fn is_of_first_wit(&self) -> bool {
        self.inspection.manifest.is_none()
            && (self.inspection.imports.iter())
                .any(|import| import.starts_with("tabwarden:") && import.ends_with("@1.0.0"))
    }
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
