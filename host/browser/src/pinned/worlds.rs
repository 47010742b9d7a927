//! One isolated world for each plugin in each document. None of them has the engine's script or its binding.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::Value;
use tabwarden_cdp::page::CreateIsolatedWorldParams;
use tabwarden_cdp::runtime::{CallFunctionOnParams, EvaluateParams};

use crate::error::{Error, Result};
use crate::events::{Event, Subscriber};
use crate::page::{Evaluated, Frame, PAGE_TIMEOUT, World};

pub struct PluginWorld {
    pub world: World,
    /// Guards the scripts that have run here, by digest, each with a handle on its value if that is a function.
    pub scripts: Mutex<HashMap<String, Option<String>>>,
}

/// A document, the engine's world in it, and a plugin.
type Key = (u64, Arc<str>, String);

#[derive(Default)]
struct Worlds {
    /// Guards the worlds that are ready for a script.
    ready: Mutex<HashMap<Key, Arc<PluginWorld>>>,
    renamed: AtomicU64,
}

#[derive(Deserialize)]
struct Created {
    context: Context,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Context {
    id: i64,
    unique_id: String,
}

impl Subscriber for Worlds {
    fn on_event(&self, event: &Event) {
        if matches!(event, Event::Closed) {
            self.ready.lock().clear();
        }
    }
}

/// The plugin's world in this document. A new one first runs `setup`.
pub async fn open(
    frame: &Frame,
    engine: &World,
    plugin: &str,
    setup: impl FnOnce() -> String,
) -> Result<Arc<PluginWorld>> {
    let worlds = frame.tab.pages.subscriber::<Worlds>();
    let key = (frame.document, engine.unique.clone(), plugin.to_owned());
    if let Some(known) = worlds.ready.lock().get(&key) {
        return Ok(known.clone());
    }
    let mut world = create(frame, engine, format!("plugin {plugin}")).await?;
    if world.is_none() {
        // The browser keeps a world by its name, also one whose script was stopped.
        let number = worlds.renamed.fetch_add(1, Ordering::Relaxed);
        world = create(frame, engine, format!("plugin {plugin} {number}")).await?;
    }
    let world = world.ok_or_else(Error::page_replaced)?;
    // The world may be in a document that has only just arrived, at another site.
    frame.admit()?;
    let installing = world.link.run(evaluation(&world, setup()));
    frame.tab.wait(PAGE_TIMEOUT, installing).await?;

    let living: HashSet<u64> = {
        let state = frame.tab.pages.lock();
        let frames = state.tabs.iter().flat_map(|tab| tab.frames.values());
        frames.map(|frame| frame.document).collect()
    };
    let scripts = Mutex::default();
    let new = Arc::new(PluginWorld { world, scripts });
    let mut ready = worlds.ready.lock();
    ready.retain(|(document, ..), _| living.contains(document));
    ready.insert(key, new.clone());
    Ok(new)
}

/// Makes the plugin's next script start afresh.
pub fn forget(frame: &Frame, world: &Arc<PluginWorld>) {
    let worlds = frame.tab.pages.subscriber::<Worlds>();
    let mut ready = worlds.ready.lock();
    ready.retain(|_, known| !Arc::ptr_eq(known, world));
}

/// By the context's unique id, since its number could be another context's after a navigation.
pub fn evaluation(world: &World, source: impl Into<String>) -> EvaluateParams {
    EvaluateParams {
        unique_context_id: Some(world.unique.to_string()),
        ..EvaluateParams::new(source)
    }
}

/// The browser's ids for the node, or the array of nodes, that a call from [`World::nodes`] returns.
pub async fn nodes(frame: &Frame, world: &World, call: CallFunctionOnParams) -> Result<Vec<i64>> {
    let found: Evaluated = frame.tab.wait(PAGE_TIMEOUT, world.link.ask(call)).await?;
    let found = found.result.deep_serialized_value;
    let id = |node: &Value| node["value"]["backendNodeId"].as_i64();
    Ok(match found["value"].as_array() {
        Some(nodes) => nodes.iter().filter_map(id).collect(),
        None => id(&found).into_iter().collect(),
    })
}

/// None if the document already has a world of that name.
async fn create(frame: &Frame, engine: &World, name: String) -> Result<Option<World>> {
    let link = engine.link.clone();
    let collector = link.collect("Runtime.executionContextCreated");
    let creating = link.call(CreateIsolatedWorldParams {
        world_name: Some(name),
        ..CreateIsolatedWorldParams::new(frame.id.clone())
    });
    let created = frame.tab.wait(PAGE_TIMEOUT, creating).await?;
    let id = *created.execution_context_id.inner();
    let mut contexts = collector.take::<Created>().into_iter().map(|it| it.context);
    Ok(contexts.find(|it| it.id == id).map(|it| World {
        link,
        context: id,
        unique: it.unique_id.into(),
    }))
}
