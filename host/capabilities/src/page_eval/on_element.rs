//! Gives a script an element. The one command that allows top-level `await` and returns a last
//! statement's value takes no arguments, so the element passes through a global for a moment.

use serde_json::{Value, json};
use tabwarden_access::{Element, Error, Evaluated, PAGE_TIMEOUT, Result, RunningScript, Untyped};
use tabwarden_cdp::dom::{BackendNodeId, ResolveNodeParams};
use tabwarden_cdp::runtime::{
    CallArgument, CallFunctionOnParams, EvaluateParams, ExecutionContextId,
};

const HAND_OVER: &str = include_str!("page/hand-over.js");

/// The command that runs `source` in the page's own world of the element's frame.
pub async fn command(
    element: &Element,
    running: &RunningScript,
    source: &str,
) -> Result<EvaluateParams> {
    let frame = &element.frame;
    let key = format!("tabwardenElement{}_{}", frame.document(), element.id);
    let hand_over = CallFunctionOnParams {
        object_id: Some(in_page_world(element).await?.into()),
        arguments: Some(vec![CallArgument {
            value: Some(key.as_str().into()),
            ..CallArgument::default()
        }]),
        ..CallFunctionOnParams::new(HAND_OVER)
    };
    frame.send::<Evaluated>(PAGE_TIMEOUT, hand_over).await?;
    for context in running.contexts() {
        let within = |source: String| EvaluateParams {
            context_id: Some(ExecutionContextId::new(context)),
            ..EvaluateParams::new(source)
        };
        let probe = within(format!("{key:?} in globalThis"));
        let found: Evaluated = frame.send(PAGE_TIMEOUT, probe).await?;
        if found.result.value == true {
            // In a document that has taken this one's place, the first statement throws.
            return Ok(within(format!(
                "{{ const element = {key}; {{ {source}\n}} }}"
            )));
        }
    }
    Err(Error::Failed(format!(
        "No script can run in the frame of {}, so nothing ran.",
        element.reference
    )))
}

async fn in_page_world(element: &Element) -> Result<String> {
    let frame = &element.frame;
    let isolated = frame.node("scriptedNode", element.id).await?;
    let isolated = json!({ "objectId": isolated.ok_or_else(|| element.stale())? });
    let describe = Untyped::new("DOM.describeNode", isolated.clone());
    let described: Value = frame.send(PAGE_TIMEOUT, describe).await?;
    let release = Untyped::new("Runtime.releaseObject", isolated);
    frame.send::<Value>(PAGE_TIMEOUT, release).await?;
    let resolve = ResolveNodeParams {
        backend_node_id: (described["node"]["backendNodeId"].as_i64()).map(BackendNodeId::new),
        object_group: Some(RunningScript::OBJECT_GROUP.into()),
        ..ResolveNodeParams::default()
    };
    let resolved: Value = frame.send(PAGE_TIMEOUT, resolve).await?;
    let object = resolved["object"]["objectId"].as_str();
    object.map(str::to_owned).ok_or_else(|| element.stale())
}
