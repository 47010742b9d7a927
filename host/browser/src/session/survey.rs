//! Finds what a script cannot: closed shadow roots, listeners, and which
//! element holds which frame.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::dom::{
    BackendNodeId, GetFrameOwnerParams, ResolveNodeParams,
};
use chromiumoxide_cdp::cdp::browser_protocol::dom_debugger::GetEventListenersParams;
use chromiumoxide_cdp::cdp::js_protocol::runtime::{
    CallArgument, CallFunctionOnParams, ExecutionContextId, ReleaseObjectGroupParams,
    SerializationOptions, SerializationOptionsSerialization,
};
use futures::future::join_all;
use serde::Deserialize;

use super::Session;
use super::remote_value::{Evaluated, RemoteValue};
use super::script::{ANSWER_LIMIT, Place, handle, replaced};
use crate::Result;
use crate::cdp::CdpError;
use crate::state::World;

const GROUP: &str = "survey";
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
/// Each costs a command. Any more are taken up by the next snapshot.
const MOST_NEW_LISTENERS: usize = 2000;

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

#[derive(Deserialize)]
struct Resolved {
    object: RemoteValue,
}

impl World {
    /// Handles on nodes in this world. They last until [`release`](Self::release).
    async fn resolve(&self, nodes: &[i64]) -> Vec<CallArgument> {
        let resolving = nodes.iter().map(|&node| {
            self.link.ask::<Resolved, _>(ResolveNodeParams {
                backend_node_id: Some(BackendNodeId::new(node)),
                execution_context_id: Some(ExecutionContextId::new(self.context)),
                object_group: Some(GROUP.into()),
                node_id: None,
            })
        });
        join_all(resolving)
            .await
            .into_iter()
            .filter_map(|resolved| resolved.ok()?.object.object_id)
            .map(handle)
            .collect()
    }

    fn release(&self) {
        self.link.fire(ReleaseObjectGroupParams::new(GROUP));
    }

    /// The page script's id for a backend node, from the function of that name.
    pub(super) async fn id_of(
        &self,
        function: &'static str,
        node: i64,
    ) -> Result<Option<u32>, CdpError> {
        let element = self.resolve(&[node]).await;
        if element.is_empty() {
            return Ok(None);
        }
        let id: Evaluated = self.link.ask(self.function(function, element)).await?;
        self.release();
        Ok(id.result.value.as_u64().and_then(|id| id.try_into().ok()))
    }

    async fn adopt_closed_roots(&self) -> Result<(), CdpError> {
        loop {
            let hosts: Evaluated = self.link.ask(self.nodes("possibleHosts")).await?;
            let Some(hosts) = hosts.result.deep_serialized_value["value"].as_array() else {
                return Ok(());
            };
            let roots = hosts
                .iter()
                .map(|host| &host["value"]["shadowRoot"]["value"])
                .filter(|root| root["mode"] == "closed");
            let roots: Vec<i64> = roots
                .filter_map(|root| root["backendNodeId"].as_i64())
                .collect();
            for root in self.resolve(&roots).await {
                self.link.fire(self.function("adoptClosedRoot", vec![root]));
            }
            self.release();
            if roots.is_empty() {
                return Ok(());
            }
        }
    }

    /// A handle on the document in the page's own world. Asking for listeners
    /// through a handle of the isolated world corrupts that world and crashes the tab.
    async fn page_document(&self) -> Result<Option<String>, CdpError> {
        let root: Evaluated = self.link.ask(self.nodes("root")).await?;
        let node = root.result.deep_serialized_value["value"]["backendNodeId"].as_i64();
        let resolve = ResolveNodeParams {
            backend_node_id: node.map(BackendNodeId::new),
            ..ResolveNodeParams::default()
        };
        Ok(self
            .link
            .ask::<Resolved, _>(resolve)
            .await?
            .object
            .object_id)
    }

    /// A call that gives nodes, described with their backend ids and shadow roots.
    fn nodes(&self, function: &'static str) -> CallFunctionOnParams {
        let deep = SerializationOptions::new(SerializationOptionsSerialization::Deep);
        CallFunctionOnParams {
            object_group: Some(GROUP.into()),
            serialization_options: Some(deep),
            ..self.function(function, Vec::new())
        }
    }

    /// In ascending order.
    async fn clickable_nodes(&self, document: String) -> Result<Vec<i64>, CdpError> {
        let query = GetEventListenersParams {
            object_id: document.into(),
            depth: Some(-1),
            pierce: Some(true),
        };
        let mut kinds: BTreeMap<i64, HashSet<String>> = BTreeMap::new();
        for listener in self.link.ask::<Listeners, _>(query).await?.listeners {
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
}

impl Session {
    pub(super) async fn survey_roots(&self, place: &Place, limit: Duration) -> Result<()> {
        let world = self.world(place, limit).await?;
        self.answer(place.tab, limit, world.adopt_closed_roots())
            .await
    }

    pub(super) async fn survey_all(&mut self, place: &Place, limit: Duration) -> Result<()> {
        let (world, document) = self.document_handle(place, limit).await?;
        let both =
            futures::future::try_join(world.adopt_closed_roots(), world.clickable_nodes(document));
        let ((), mut new) = self.answer(place.tab, limit, both).await?;
        let known = &self.refs.document(place.document).listeners;
        new.retain(|node| !known.contains(node));
        if new.is_empty() {
            return Ok(());
        }
        // The answer covers the frames inside too. A handle made here on one of their
        // nodes would give it this frame's prototypes, and break the script there.
        for frame in self.frames_sharing(place, &world) {
            let Ok(theirs) = self.clickable_in(&frame, limit).await else {
                return Ok(());
            };
            new.retain(|node| theirs.binary_search(node).is_err());
            self.refs.document(place.document).listeners.extend(theirs);
        }
        new.truncate(MOST_NEW_LISTENERS);
        self.refs.document(place.document).listeners.extend(&new);
        let elements = self
            .answer(place.tab, limit, async { Ok(world.resolve(&new).await) })
            .await?;
        world.link.fire(world.function("markListeners", elements));
        world.release();
        Ok(())
    }

    async fn clickable_in(&mut self, place: &Place, limit: Duration) -> Result<Vec<i64>> {
        let (world, document) = self.document_handle(place, limit).await?;
        self.answer(place.tab, limit, world.clickable_nodes(document))
            .await
    }

    async fn document_handle(&mut self, place: &Place, limit: Duration) -> Result<(World, String)> {
        let world = self.world(place, limit).await?;
        if let Some((unique, document)) = &self.refs.document(place.document).handle
            && *unique == world.unique
        {
            return Ok((world, document.clone()));
        }
        let document = self.answer(place.tab, limit, world.page_document()).await?;
        let document = document.ok_or_else(replaced)?;
        self.refs.document(place.document).handle = Some((world.unique.clone(), document.clone()));
        Ok((world, document))
    }

    /// The frames directly inside one that run in its process.
    fn frames_sharing(&self, parent: &Place, world: &World) -> Vec<Place> {
        let mut state = self.shared.lock();
        let children = state
            .tab(parent.tab)
            .into_iter()
            .flat_map(|tab| tab.children(&parent.frame));
        children
            .filter(|(_, frame)| frame.link.session() == world.link.session())
            .map(|(id, frame)| Place {
                tab: parent.tab,
                frame: id.clone(),
                document: frame.document,
            })
            .collect()
    }

    /// The frames directly inside one, each with the id of the element that holds it.
    pub(super) async fn frames_in(&self, parent: &Place) -> Result<Vec<(u32, Place)>> {
        let children: Vec<(Option<u32>, Place)> = {
            let mut state = self.shared.lock();
            let children = state
                .tab(parent.tab)
                .ok_or_else(replaced)?
                .children(&parent.frame);
            children
                .map(|(id, frame)| {
                    (
                        frame.owner,
                        Place {
                            tab: parent.tab,
                            frame: id.clone(),
                            document: frame.document,
                        },
                    )
                })
                .collect()
        };
        let mut frames = Vec::new();
        for (known, child) in children {
            let owner = match known {
                Some(owner) => Some(owner),
                None => self.find_owner(parent, &child).await?,
            };
            frames.extend(owner.map(|owner| (owner, child)));
        }
        frames.sort_by_key(|frame| frame.0);
        Ok(frames)
    }

    async fn find_owner(&self, parent: &Place, child: &Place) -> Result<Option<u32>> {
        let world = self.world(parent, ANSWER_LIMIT).await?;
        let finding = async {
            match world
                .link
                .call(GetFrameOwnerParams::new(child.frame.clone()))
                .await
            {
                Ok(owner) => world.id_of("idOf", *owner.backend_node_id.inner()).await,
                // The frame was removed meanwhile.
                Err(CdpError::Rejected { .. }) => Ok(None),
                Err(error) => Err(error),
            }
        };
        let owner = self.answer(parent.tab, ANSWER_LIMIT, finding).await?;
        if let Some(frame) = self.shared.lock().frame(child.tab, &child.frame) {
            frame.owner = owner;
        }
        Ok(owner)
    }

    /// The frame around this one and the id of the element there that holds it.
    pub(super) async fn holder_of(&self, place: &Place) -> Result<Option<(Place, u32)>> {
        let parent = {
            let mut state = self.shared.lock();
            let Some(parent) = state
                .frame(place.tab, &place.frame)
                .ok_or_else(replaced)?
                .parent
                .clone()
            else {
                return Ok(None);
            };
            let document = state
                .frame(place.tab, &parent)
                .ok_or_else(replaced)?
                .document;
            Place {
                tab: place.tab,
                frame: parent,
                document,
            }
        };
        let owner = self
            .frames_in(&parent)
            .await?
            .into_iter()
            .find(|(_, child)| child.frame == place.frame);
        Ok(Some((parent, owner.ok_or_else(replaced)?.0)))
    }
}
