//! The isolated world in which the page script runs.

use std::sync::{Arc, LazyLock};

use futures::future::join_all;
use serde::{Deserialize, Serialize};
use tabwarden_cdp::dom::{BackendNodeId, ResolveNodeParams};
use tabwarden_cdp::runtime::{
    CallArgument, CallFunctionOnParams, ExecutionContextId, ReleaseObjectGroupParams,
    SerializationOptions, SerializationOptionsSerialization,
};

use super::remote_value::{Evaluated, RemoteValue};
use crate::cdp::{CdpError, Link};

pub const WORLD_NAME: &str = "tabwarden";
const OBJECT_GROUP: &str = "nodes";

/// The event type on which the two worlds' scripts talk. It is random so that no page
/// uses it by chance. A page can still find it, so it carries only hints.
static CHANNEL: LazyLock<String> =
    LazyLock::new(|| format!("tw{:x}", getrandom::u64().unwrap_or_default()));

/// The name of the function by which `page/outgoing.js` posts, and of the one that answers it.
pub static OUTGOING_BINDING: LazyLock<String> = LazyLock::new(|| format!("{}_out", *CHANNEL));

/// The source that runs one of the two worlds' bundles.
pub fn installer(bundle: &str) -> String {
    format!("({bundle})({:?})", *CHANNEL)
}

#[derive(Clone)]
pub struct World {
    pub link: Link,
    pub context: i64,
    /// Context numbers repeat in a new process. This does not.
    pub unique: Arc<str>,
}

#[derive(Deserialize)]
pub struct Resolved {
    pub object: RemoteValue,
}

pub fn value(value: impl Serialize) -> CallArgument {
    CallArgument {
        value: Some(serde_json::json!(value)),
        ..CallArgument::default()
    }
}

impl World {
    /// A call of one of the page script's `nodeFunctions`.
    pub fn function(
        &self,
        name: &'static str,
        arguments: Vec<CallArgument>,
    ) -> CallFunctionOnParams {
        CallFunctionOnParams {
            unique_context_id: Some(self.unique.to_string()),
            arguments: Some(arguments),
            ..CallFunctionOnParams::new(format!("(...given) => tabwarden.{name}(...given)"))
        }
    }

    /// A call of one of its `methods`.
    pub fn method(&self, method: &str, arguments: impl Serialize) -> CallFunctionOnParams {
        CallFunctionOnParams {
            await_promise: Some(true),
            ..self.function("call", vec![value(method), value(arguments)])
        }
    }

    /// A call that returns nodes, described with their backend ids and shadow roots.
    pub fn nodes(&self, function: &'static str) -> CallFunctionOnParams {
        let deep = SerializationOptions::new(SerializationOptionsSerialization::Deep);
        CallFunctionOnParams {
            object_group: Some(OBJECT_GROUP.into()),
            serialization_options: Some(deep),
            ..self.function(function, Vec::new())
        }
    }

    /// Handles on nodes in this world. They last until [`release`](Self::release).
    pub async fn resolve(&self, nodes: &[i64]) -> Vec<CallArgument> {
        let resolving = nodes.iter().map(|&node| {
            self.link.ask::<Resolved, _>(ResolveNodeParams {
                backend_node_id: Some(BackendNodeId::new(node)),
                execution_context_id: Some(ExecutionContextId::new(self.context)),
                object_group: Some(OBJECT_GROUP.into()),
                node_id: None,
            })
        });
        join_all(resolving)
            .await
            .into_iter()
            .filter_map(|resolved| resolved.ok()?.object.into_argument())
            .collect()
    }

    pub fn release(&self) {
        self.link.fire(ReleaseObjectGroupParams::new(OBJECT_GROUP));
    }

    /// The page script's id for a backend node, from the function of that name.
    pub async fn id_of(&self, function: &'static str, node: i64) -> Result<Option<u32>, CdpError> {
        let element = self.resolve(&[node]).await;
        if element.is_empty() {
            return Ok(None);
        }
        let id: Evaluated = self.link.ask(self.function(function, element)).await?;
        self.release();
        Ok(id.result.value.as_u64().and_then(|id| id.try_into().ok()))
    }
}
