//! Code editors and terminals, which both `page-read` and `input` reach through their libraries.

use serde_json::json;
use tabwarden_access::Frame;

use crate::handle::{GROUP, ask, object_id, with_handle};

const LINK: &str = include_str!("../../bundles/editor.js");

/// Finds the frame's Monaco editors and terminals among its objects, so that they answer the page
/// script from now on. If that fails they stay unknown, which every result about them says.
pub async fn search(frame: &Frame) {
    let searching = with_handle(frame, "root", 0, |document| async move {
        let link = |arguments| {
            let call = json!({
                "objectId": document,
                "functionDeclaration": LINK,
                "arguments": arguments,
                "objectGroup": GROUP,
            });
            ask(frame, "Runtime.callFunctionOn", call)
        };
        let prototype = object_id(&link(json!([])).await?["result"])?;
        let query = json!({ "prototypeObjectId": prototype, "objectGroup": GROUP });
        let objects = object_id(&ask(frame, "Runtime.queryObjects", query).await?["objects"])?;
        link(json!([{ "objectId": objects }])).await
    });
    let _ = searching.await;
}
