//! Handles on nodes in the page's own world, for what only the debugger can tell about them.

use serde_json::{Value, json};
use tabwarden_access::{Error, Frame, PAGE_TIMEOUT, Result, Untyped};

/// The object group of every handle that [`with_handle`] releases.
const GROUP: &str = "handles";

pub async fn ask(frame: &Frame, method: &'static str, params: Value) -> Result<Value> {
    frame.send(PAGE_TIMEOUT, Untyped::new(method, params)).await
}

/// Runs `work` with the object id of the node that one of the page script's `nodeFunctions` returns
/// for `id`. None if it returns no node.
pub async fn with_handle<T, F: Future<Output = Result<T>>>(
    frame: &Frame,
    function: &'static str,
    id: u32,
    work: impl FnOnce(String) -> F,
) -> Result<Option<T>> {
    let Some(isolated) = frame.node(function, id).await? else {
        return Ok(None);
    };
    let isolated = json!({ "objectId": isolated });
    let described = ask(frame, "DOM.describeNode", isolated.clone()).await?;
    let node = json!({ "backendNodeId": described["node"]["backendNodeId"], "objectGroup": GROUP });
    let (resolved, _) = futures::join!(
        ask(frame, "DOM.resolveNode", node),
        ask(frame, "Runtime.releaseObject", isolated)
    );
    let outcome = work(object_id(&resolved?["object"])?).await;
    let group = json!({ "objectGroup": GROUP });
    let _ = ask(frame, "Runtime.releaseObjectGroup", group).await;
    outcome.map(Some)
}

/// The types of event that the page listens for on that node itself. None are known after a failure.
pub async fn listened_events(frame: &Frame, function: &'static str, id: u32) -> Vec<String> {
    let asking = with_handle(frame, function, id, |node| {
        ask(
            frame,
            "DOMDebugger.getEventListeners",
            json!({ "objectId": node }),
        )
    });
    let answer = asking.await.ok().flatten().unwrap_or_default();
    let listeners = answer["listeners"].as_array().into_iter().flatten();
    listeners
        .filter_map(|listener| listener["type"].as_str().map(String::from))
        .collect()
}

fn object_id(object: &Value) -> Result<String> {
    let id = object["objectId"].as_str();
    id.map(String::from).ok_or_else(Error::page_replaced)
}
