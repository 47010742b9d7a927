//! Finds what no script can see: closed shadow roots, and what elements listen for.

use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;
use tabwarden_cdp::dom::{BackendNodeId, ResolveNodeParams};
use tabwarden_cdp::dom_debugger::GetEventListenersParams;
use tabwarden_cdp::runtime::{CallFunctionOnParams, ReleaseObjectGroupParams};

use super::remote_value::Evaluated;
use super::world::{Resolved, World, value};
use crate::cdp::CdpError;

const CLICKS: [&str; 8] = [
    "click",
    "dblclick",
    "mousedown",
    "mouseup",
    "pointerdown",
    "pointerup",
    "contextmenu",
    "touchstart",
];
/// A node that listens for this many kinds of event is a framework's root.
const DELEGATING: usize = 15;
/// The object group of the handles that [`listened_events`] makes.
const ASKED: &str = "asked";

#[derive(Deserialize)]
struct Listeners {
    listeners: Vec<Listener>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listener {
    r#type: String,
    backend_node_id: Option<i64>,
}

pub async fn adopt_closed_roots(world: &World) -> Result<(), CdpError> {
    loop {
        let hosts: Evaluated = world.link.ask(world.nodes("possibleHosts")).await?;
        let Some(hosts) = hosts.result.deep_serialized_value["value"].as_array() else {
            return Ok(());
        };
        let roots: Vec<i64> = hosts
            .iter()
            .map(|host| &host["value"]["shadowRoot"]["value"])
            .filter(|root| root["mode"] == "closed")
            .filter_map(|root| root["backendNodeId"].as_i64())
            .collect();
        for root in world.resolve(&roots).await {
            world
                .link
                .fire(world.function("adoptClosedRoot", vec![root]));
        }
        world.release();
        if roots.is_empty() {
            return Ok(());
        }
    }
}

/// A handle on the document in the page's own world. Asking for listeners
/// through a handle of the isolated world corrupts that world and crashes the tab.
pub async fn page_document(world: &World) -> Result<Option<String>, CdpError> {
    let root: Evaluated = world.link.ask(world.nodes("root")).await?;
    let node = root.result.deep_serialized_value["value"]["backendNodeId"].as_i64();
    let resolve = ResolveNodeParams {
        backend_node_id: node.map(BackendNodeId::new),
        ..ResolveNodeParams::default()
    };
    Ok(world
        .link
        .ask::<Resolved, _>(resolve)
        .await?
        .object
        .object_id)
}

/// In ascending order.
pub async fn clickable_nodes(world: &World, document: String) -> Result<Vec<i64>, CdpError> {
    let query = GetEventListenersParams {
        object_id: document.into(),
        depth: Some(-1),
        pierce: Some(true),
    };
    let mut kinds: BTreeMap<i64, HashSet<String>> = BTreeMap::new();
    for listener in world.link.ask::<Listeners, _>(query).await?.listeners {
        kinds
            .entry(listener.backend_node_id.unwrap_or_default())
            .or_default()
            .insert(listener.r#type);
    }
    kinds.retain(|_, kinds| {
        kinds.len() < DELEGATING && CLICKS.iter().any(|click| kinds.contains(*click))
    });
    Ok(kinds.into_keys().collect())
}

/// The types of event that the page listens for on the node that `function` returns for `id`.
/// None if it returns no node.
pub async fn listened_events(
    world: &World,
    function: &'static str,
    id: u32,
) -> Result<Option<Vec<String>>, CdpError> {
    let call = CallFunctionOnParams {
        arguments: Some(vec![value(id)]),
        object_group: Some(ASKED.into()),
        ..world.nodes(function)
    };
    let found: Evaluated = world.link.ask(call).await?;
    let Some(node) = found.result.deep_serialized_value["value"]["backendNodeId"].as_i64() else {
        return Ok(None);
    };
    // In the page's own world, as for `page_document`.
    let resolve = ResolveNodeParams {
        backend_node_id: Some(BackendNodeId::new(node)),
        object_group: Some(ASKED.into()),
        ..ResolveNodeParams::default()
    };
    let resolved: Resolved = world.link.ask(resolve).await?;
    let query = GetEventListenersParams::new(resolved.object.object_id.unwrap_or_default());
    let found = world.link.ask::<Listeners, _>(query).await;
    world.link.fire(ReleaseObjectGroupParams::new(ASKED));
    let listeners = found?.listeners.into_iter();
    Ok(Some(listeners.map(|listener| listener.r#type).collect()))
}
