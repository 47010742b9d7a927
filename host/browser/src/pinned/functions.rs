//! Finds functions in the page's own world, and where the browser says that each begins.

use serde::Deserialize;
use serde_json::{Value, json};
use tabwarden_cdp::dom::{BackendNodeId, ResolveNodeParams};
use tabwarden_cdp::runtime::{CallFunctionOnParams, GetPropertiesParams, ReleaseObjectGroupParams};

use super::worlds::nodes;
use crate::error::Result;
use crate::page::{Evaluated, Frame, OUTGOING_BINDING, PAGE_TIMEOUT, argument};

const FINDER: &str = include_str!("../../bundles/functions.js");
const OBJECT_GROUP: &str = "functions";
const MAX_FUNCTIONS: usize = 6;
const MAX_BINDINGS: usize = 4;

/// Where a function begins, as CDP's `CallFrame` has it. Both numbers are from 0.
#[derive(Clone, Default, Deserialize, PartialEq, Eq, Hash)]
#[serde(default, rename_all = "camelCase")]
pub struct Function {
    pub function_name: String,
    pub script_id: String,
    pub line_number: i64,
    pub column_number: i64,
}

/// The functions behind a slow `timer`, or the `handlers` of a slow event, that ran at this time.
pub async fn behind(frame: &Frame, kind: &str, start: f64) -> Result<Vec<Function>> {
    let engine = frame.world(PAGE_TIMEOUT).await?;
    let wanted =
        json!({ "name": format!("{}_slow", *OUTGOING_BINDING), "kind": kind, "start": start });
    let (tab, link) = (&frame.tab, &engine.link);
    let node = nodes(frame, &engine, engine.nodes("root")).await?.pop();
    engine.release();
    let Some(node) = node else {
        return Ok(Vec::new());
    };
    let properties = |object: &str| {
        link.ask::<Value, _>(GetPropertiesParams {
            own_properties: Some(true),
            ..GetPropertiesParams::new(object.to_owned())
        })
    };
    let finding = async {
        // With no context, the handle is in the page's own world.
        let resolved: Value = link
            .ask(ResolveNodeParams {
                backend_node_id: Some(BackendNodeId::new(node)),
                object_group: Some(OBJECT_GROUP.into()),
                ..ResolveNodeParams::default()
            })
            .await?;
        let handle = resolved["object"]["objectId"].as_str().unwrap_or_default();
        let found: Evaluated = link
            .ask(CallFunctionOnParams {
                object_id: Some(handle.to_owned().into()),
                arguments: Some(vec![argument(wanted)]),
                ..CallFunctionOnParams::new(FINDER)
            })
            .await?;
        let mut functions = Vec::new();
        let Some(list) = found
            .result
            .object_id
            .filter(|_| found.exception_details.is_none())
        else {
            return Ok(functions);
        };
        let list = properties(&list).await?;
        let items = list["result"].as_array().into_iter().flatten();
        let items = items.filter(|item| item["value"]["type"] == "function");
        for item in items.take(MAX_FUNCTIONS) {
            let mut function = item["value"].clone();
            for _ in 0..MAX_BINDINGS {
                let Some(handle) = function["objectId"].as_str() else {
                    break;
                };
                let described = properties(handle).await?;
                functions.extend(start_of(&described));
                function = property(&described["internalProperties"], "[[TargetFunction]]").clone();
            }
        }
        Ok(functions)
    };
    let found = tab.wait(PAGE_TIMEOUT, finding).await;
    link.fire(ReleaseObjectGroupParams::new(OBJECT_GROUP));
    found
}

/// None for a bound function, and for one of the browser's own.
fn start_of(described: &Value) -> Option<Function> {
    let location = property(&described["internalProperties"], "[[FunctionLocation]]");
    let name = property(&described["result"], "name")["value"].as_str();
    Some(Function {
        function_name: name.unwrap_or_default().into(),
        ..Function::deserialize(&location["value"]).ok()?
    })
}

fn property<'a>(properties: &'a Value, name: &str) -> &'a Value {
    let mut all = properties.as_array().into_iter().flatten();
    let found = all.find(|property| property["name"] == name);
    found.map_or(&Value::Null, |property| &property["value"])
}
