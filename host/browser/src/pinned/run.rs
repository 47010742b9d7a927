//! Calls a plugin's script, and carries elements between its world and the engine's.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tabwarden_cdp::runtime::{CallArgument, CallFunctionOnParams, TerminateExecutionParams};
use tokio::time::{Instant, timeout};

use super::worlds::{self, PluginWorld, evaluation, nodes};
use crate::cdp;
use crate::error::{Error, Result};
use crate::page::{Evaluated, Frame, PAGE_TIMEOUT, Thrown, World, argument};
use crate::view::SharedMasker;

const RUNNER: &str = include_str!("../../bundles/pinned.js");

/// For a script's arguments, and for its value.
pub const MAX_JSON_BYTES: usize = 1 << 20;
const MAX_ELEMENTS: usize = 500;
/// What `page/pinned.js` puts in an element's place, with the element's index.
const ELEMENT_KEY: &str = "$element";
/// A frame that does not answer within this is still running the script.
const IDLE_TIMEOUT: Duration = Duration::from_millis(700);
const STOP_ATTEMPTS: u32 = 4;

pub struct Script {
    digest: String,
    source: String,
}

impl Script {
    pub fn new(source: String) -> Self {
        let digest = format!("sha256:{}", hex::encode(Sha256::digest(&source)));
        Self { digest, source }
    }

    pub fn digest(&self) -> &str {
        &self.digest
    }
}

pub struct Invocation<'a> {
    /// Scripts with the same owner share a world.
    pub owner: &'a str,
    pub libraries: &'a [Script],
    pub script: &'a Script,
    /// JSON.
    pub arguments: &'a str,
    /// The page script's ids.
    pub elements: &'a [u32],
    /// Whether to wait for what it causes.
    pub is_action: bool,
    pub timeout: Duration,
}

/// The names of the page script's `nodeFunctions` by which nodes cross.
pub struct NodeFunctions {
    /// From an id to its element.
    pub element: &'static str,
    /// From elements to the JSON of their ids.
    pub ids: &'static str,
    /// Returns the closed shadow roots that the page script knows.
    pub closed_roots: &'static str,
}

/// Every text in it is masked.
pub enum Completion {
    /// With each element as its ref, and the ids of those elements.
    Value(Value, Vec<u32>),
    Thrown(String),
}

/// Stops the script if it is dropped before the script has ended, as when a call is cancelled.
struct Running(Option<(Frame, Arc<PluginWorld>)>);

impl Drop for Running {
    fn drop(&mut self) {
        if let Some((frame, own)) = self.0.take() {
            let pages = frame.tab.pages.clone();
            pages.clean_up(async move {
                stop(&frame, &own).await;
            });
        }
    }
}

pub async fn run(
    frame: &Frame,
    invocation: &Invocation<'_>,
    functions: &NodeFunctions,
) -> Result<Completion> {
    frame.require_loaded()?;
    if !invocation.is_action {
        return complete(frame, invocation, functions).await;
    }
    frame.call::<()>("beginAction", [(); 0]).await?;
    frame.tab.begin_action();
    let completion = complete(frame, invocation, functions).await;
    match completion {
        Err(Error::Timeout(_) | Error::DialogOpen(_)) => frame.end_action(),
        _ => (frame.tab.settle(Some(frame).filter(|it| it.is_current()))).await,
    }
    completion
}

async fn complete(
    frame: &Frame,
    invocation: &Invocation<'_>,
    functions: &NodeFunctions,
) -> Result<Completion> {
    let limit = invocation.timeout.min(PAGE_TIMEOUT);
    frame.find_closed_roots(limit).await?;
    let engine = frame.world(limit).await?;
    let limits = json!({ "maxBytes": MAX_JSON_BYTES, "maxElements": MAX_ELEMENTS });
    let setup = || format!("({RUNNER})({limits})");
    let own = worlds::open(frame, &engine, invocation.owner, setup).await?;
    let elements = hand_over(frame, &engine, &own.world, invocation, functions).await?;

    let mut running = Running(Some((frame.clone(), own.clone())));
    let outcome = call(frame, &own, invocation, elements).await;
    let is_stopped = matches!(outcome, Err(Error::Timeout(_))) && stop(frame, &own).await;
    running.0 = None;
    own.world.release();
    let json = match outcome {
        Ok(Ok(json)) => json,
        Ok(Err(thrown)) => {
            frame.admit()?;
            let message = frame.tab.pages.masker.mask(&thrown.message());
            return Ok(Completion::Thrown(message));
        }
        Err(Error::Timeout(_)) => {
            let what = match is_stopped {
                true => "it was stopped",
                false => "it could not be stopped. Navigate to recover the tab",
            };
            let seconds = invocation.timeout.as_secs_f32();
            return Err(Error::Timeout(format!(
                "The script timed out after {seconds:.1} s: {what}."
            )));
        }
        Err(Error::NotReady(_)) => {
            return Err(Error::Failed(
                "The script was started, and the page was replaced before it gave a value.".into(),
            ));
        }
        Err(error) => return Err(error),
    };
    let mut value = parse(&json)?;
    let ids = match json.contains(ELEMENT_KEY) {
        true => take_back(frame, &engine, &own.world, functions).await?,
        false => Vec::new(),
    };
    frame.admit()?;
    let refs: Vec<_> = (ids.iter().map(|id| id.map(|id| frame.mint(id)))).collect();
    finish(&mut value, &refs, &frame.tab.pages.masker);
    Ok(Completion::Value(
        value,
        ids.into_iter().flatten().collect(),
    ))
}

/// Opens the closed shadow roots in the plugin's world, and returns handles there on the script's elements.
async fn hand_over(
    frame: &Frame,
    engine: &World,
    own: &World,
    invocation: &Invocation<'_>,
    functions: &NodeFunctions,
) -> Result<Vec<CallArgument>> {
    let roots = nodes(frame, engine, engine.nodes(functions.closed_roots)).await?;
    if !roots.is_empty() {
        let roots = resolve(frame, own, &roots).await?;
        own.link.fire(own.function("openRoots", roots));
    }
    let mut found = Vec::new();
    for id in invocation.elements {
        let call = CallFunctionOnParams {
            arguments: Some(vec![argument(id)]),
            ..engine.nodes(functions.element)
        };
        found.extend(nodes(frame, engine, call).await?);
    }
    match found.len() == invocation.elements.len() {
        true => resolve(frame, own, &found).await,
        false => Err(Error::page_replaced()),
    }
}

/// The page script's ids for the elements of the last value.
async fn take_back(
    frame: &Frame,
    engine: &World,
    own: &World,
    functions: &NodeFunctions,
) -> Result<Vec<Option<u32>>> {
    let found = nodes(frame, own, own.nodes("returned")).await?;
    if found.len() > MAX_ELEMENTS {
        own.release();
        return Err(too_large(&format!("{MAX_ELEMENTS} elements")));
    }
    let elements = resolve(frame, engine, &found).await?;
    let asking = engine.link.ask(engine.function(functions.ids, elements));
    engine.release();
    let ids: Evaluated = frame.tab.wait(PAGE_TIMEOUT, asking).await?;
    serde_json::from_str(ids.result.value.as_str().unwrap_or_default())
        .map_err(|_| Error::Failed("The script ran, and its elements could not be read.".into()))
}

async fn resolve(frame: &Frame, world: &World, nodes: &[i64]) -> Result<Vec<CallArgument>> {
    let resolving = async { Ok(world.resolve(nodes).await) };
    let handles = frame.tab.wait(PAGE_TIMEOUT, resolving).await?;
    match handles.len() == nodes.len() {
        true => Ok(handles),
        false => Err(Error::page_replaced()),
    }
}

/// Evaluates the scripts that this world has not had, and calls the last one's function.
async fn call(
    frame: &Frame,
    own: &PluginWorld,
    invocation: &Invocation<'_>,
    elements: Vec<CallArgument>,
) -> Result<Result<String, Thrown>> {
    let (world, deadline) = (&own.world, Instant::now() + invocation.timeout);
    let left = || deadline.saturating_duration_since(Instant::now());
    for script in invocation.libraries.iter().chain([invocation.script]) {
        if own.scripts.lock().contains_key(&script.digest) {
            continue;
        }
        let loading = world.link.ask(evaluation(world, script.source.as_str()));
        let loaded: Evaluated = frame.tab.wait(left(), loading).await?;
        if let Some(thrown) = loaded.exception_details {
            return Ok(Err(thrown));
        }
        let is_function = loaded.result.r#type == "function";
        let function = loaded.result.object_id.filter(|_| is_function);
        own.scripts.lock().insert(script.digest.clone(), function);
    }
    let function = own.scripts.lock().get(&invocation.script.digest).cloned();
    let Some(function) = function.flatten() else {
        return Err(Error::Invalid(
            "A script's last statement must be a function, as in `(given, elements) => …`.".into(),
        ));
    };
    let function = CallArgument {
        object_id: Some(function.into()),
        ..CallArgument::default()
    };
    let given = [function, argument(invocation.arguments)];
    let calling = world.link.ask(CallFunctionOnParams {
        await_promise: Some(true),
        ..world.function("run", given.into_iter().chain(elements).collect())
    });
    let called: Evaluated = frame.tab.wait(left(), calling).await?;
    Ok(match (called.exception_details, called.result.value) {
        (Some(thrown), _) => Err(thrown),
        (None, Value::String(json)) => Ok(json),
        (None, _) => Ok(String::new()),
    })
}

/// Returns whether the frame answers again.
async fn stop(frame: &Frame, own: &Arc<PluginWorld>) -> bool {
    worlds::forget(frame, own);
    let world = &own.world;
    for _ in 0..STOP_ATTEMPTS {
        let stopping = world.link.run(world.function("stop", Vec::new()));
        match timeout(IDLE_TIMEOUT, stopping).await {
            // If the script had just ended, this call is what got stopped.
            Ok(Err(cdp::CdpError::Rejected { .. })) => {}
            Ok(_) => {
                let _ = frame.tab.state(|tab| tab.stuck = false);
                return true;
            }
            Err(_) => world.link.fire(TerminateExecutionParams {}),
        }
    }
    false
}

fn parse(json: &str) -> Result<Value> {
    if json.len() > MAX_JSON_BYTES {
        return Err(too_large(&format!("{} MiB", MAX_JSON_BYTES >> 20)));
    }
    serde_json::from_str(&cdp::repair(json)).map_err(|error| {
        Error::Failed(format!(
            "The script ran, and its value could not be read: {error}."
        ))
    })
}

fn too_large(limit: &str) -> Error {
    Error::Failed(format!(
        "The script ran, and its value is over the limit of {limit}. Make it return less."
    ))
}

/// Puts the refs in, and masks every text. Unlike the engine's script, this one chooses its keys.
fn finish(value: &mut Value, refs: &[Option<String>], masker: &SharedMasker) {
    match value {
        Value::String(text) => *text = masker.mask(text),
        Value::Array(items) => items.iter_mut().for_each(|item| finish(item, refs, masker)),
        Value::Object(fields) => match fields.get(ELEMENT_KEY).and_then(Value::as_u64) {
            Some(index) => *value = refs.get(index as usize).cloned().flatten().into(),
            None => {
                for (key, mut field) in std::mem::take(fields) {
                    finish(&mut field, refs, masker);
                    fields.insert(masker.mask(&key), field);
                }
            }
        },
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}
