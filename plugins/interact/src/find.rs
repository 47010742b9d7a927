//! `_find`, on which the JavaScript and Python SDKs build their typed results.

use tabwarden_sdk::serde_json::{Map, Value};
use tabwarden_sdk::target::{Query, Target};
use tabwarden_sdk::text::inert_json;
use tabwarden_sdk::types::{Element, ErrorKind};
use tabwarden_sdk::{Reply, Result, args, json, tool};

const MAX_ELEMENTS: usize = 1000;
/// The host stops a tool whose output is 256 KiB over the limit of a result.
const MAX_BYTES: usize = 250 << 10;

#[args]
pub struct Find {
    #[serde(flatten)]
    target: Target,
    /// Only the element that an action would choose. It is an error if several fit as well
    one: Option<bool>,
    /// At most so many elements
    limit: Option<u32>,
}

/// For plugins: the elements that match a target now, in document order, as JSON. `total` counts those left out too.
#[tool(needs = [PageRead])]
pub fn _find(args: Find) -> Result<Reply> {
    let query = args.target.required("Finding")?;
    let found = match args.one == Some(true) || args.target.nth.is_some() {
        true => query.resolve().map(|element| (vec![element], 1)),
        false => all(&query),
    };
    let (elements, total) = match found {
        Err(error) if matches!(error.kind, ErrorKind::NotReady | ErrorKind::Stale) => {
            (Vec::new(), 0)
        }
        found => found?,
    };
    let limit = args.limit.map_or(MAX_ELEMENTS, |limit| limit as usize);
    let mut bytes = 0;
    let listed: Vec<_> = (elements.iter().take(limit.min(MAX_ELEMENTS)))
        .map(element_json)
        .take_while(|element| {
            bytes += inert_json(&element.to_string()).len() + 1;
            bytes <= MAX_BYTES
        })
        .collect();
    Ok(json!({ "elements": listed, "total": total }).into())
}

fn all(query: &Query) -> Result<(Vec<Element>, u32)> {
    let matches = query.all()?;
    let elements = matches.candidates.into_iter().map(|found| found.element);
    Ok((elements.collect(), matches.total))
}

pub fn element_json(element: &Element) -> Value {
    let attributes: Map<_, _> = (element.attributes.iter())
        .map(|(name, value)| (name.clone(), value.as_str().into()))
        .collect();
    json!({
        "ref": element.ref_,
        "role": element.role,
        "name": element.name,
        "text": element.text,
        "tag": element.tag,
        "visible": element.visible,
        "value": element.value,
        "attributes": attributes,
    })
}
