//! What a tool asks for.

use std::sync::Arc;

use crate::capabilities::{Capabilities, Capability};
use crate::scope::PluginScope;

/// A tool, as its plugin describes it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    pub plugin: String,
    /// A bundled plugin has every zone by default, and any other has green.
    pub bundled: bool,
    pub tool: String,
    /// Without these the call is refused before it starts.
    pub needs: Capabilities,
    /// The tool gets no others. `input` brings `risky-input` with it.
    pub may_use: Capabilities,
    pub scope: Arc<PluginScope>,
}

impl Call {
    /// Everything that the tool asks for, and what comes with that.
    pub fn declared(&self) -> Capabilities {
        let declared = self.needs | self.may_use;
        declared
            .iter()
            .flat_map(Capability::with_dependents)
            .collect()
    }

    /// Whether the tool can make a page send a request.
    pub fn causes_requests(&self) -> bool {
        self.declared().iter().any(Capability::causes_requests)
    }
}
