//! One hook of one plugin, and the guards that were installed and did not load.

use std::sync::Arc;

use tabwarden_policy::{Call, Capabilities, PluginScope};

use super::{LoadError, Plugin};
use crate::{HookEvent, HookSpec, PluginFile};

#[derive(Clone)]
pub(crate) struct Hook {
    pub plugin: Arc<Plugin>,
    index: usize,
}

/// It refuses all that it would have judged, or damaging its file would turn it off.
pub(crate) struct LostGuard {
    /// It has the origins that were accepted.
    pub call: Call,
    pub events: Vec<HookEvent>,
    pub error: LoadError,
}

impl Hook {
    pub(super) fn all_of(plugin: &Arc<Plugin>) -> impl Iterator<Item = Self> {
        (0..plugin.info.inspection.hooks.len()).map(|index| Self {
            plugin: plugin.clone(),
            index,
        })
    }

    pub fn spec(&self) -> &HookSpec {
        &self.plugin.info.inspection.hooks[self.index]
    }

    /// What results and the audit log call it.
    pub fn label(&self) -> String {
        format!("{}.{}", self.plugin.name(), self.spec().name)
    }

    /// What it cannot start without.
    pub fn required(&self) -> Call {
        let (spec, info) = (self.spec(), &self.plugin.info);
        Call {
            needs: spec.required(&info.inspection.capabilities),
            ..info.call(&spec.name, &[], &[])
        }
    }

    /// What its instance is granted.
    pub fn requested(&self) -> Call {
        let mut call = self.required();
        call.needs &= self.spec().event.usable();
        call
    }

    /// What it declares and its plugin does not import.
    pub fn not_imported(&self) -> Capabilities {
        let declared: Capabilities = self.spec().needs.iter().copied().collect();
        declared - self.required().needs
    }
}

impl LostGuard {
    /// None if the plugin had no guard.
    pub(super) fn of(file: &PluginFile, error: &LoadError) -> Option<Self> {
        let mut events = file.hooks.clone();
        events.retain(|event| event.is_guard());
        let scope = PluginScope {
            accepted: file.accepted.clone(),
            ..PluginScope::default()
        };
        let call = Call {
            plugin: file.name.clone(),
            bundled: false,
            tool: String::new(),
            needs: Capabilities::empty(),
            may_use: Capabilities::empty(),
            scope: Arc::new(scope),
        };
        (!events.is_empty()).then(|| Self {
            call,
            events,
            error: error.clone(),
        })
    }
}
