//! An element's box and attributes, and what hinders it in its own frame and in those around it.

use serde::{Deserialize, Serialize};
use tabwarden_access::{Access, Element, Frame, PAGE_TIMEOUT, Point, Result};
use tabwarden_text::clip;
use url::Url;

use super::node::Node;
use crate::bindings::wit::inspect as wit;
use crate::page_source::redact::Redactor;

const MAX_VALUE_CHARS: usize = 2000;

/// What `examine` in the page script returns.
#[derive(Deserialize)]
struct Examined {
    node: Node,
    bounds: Option<[f64; 4]>,
    margin: Vec<f64>,
    border: Vec<f64>,
    padding: Vec<f64>,
    attributes: Vec<(String, String)>,
    sight: Sight,
}

#[derive(Deserialize)]
struct Sight {
    hindrances: Vec<Hindrance>,
    /// The part that is in the frame's viewport.
    shown: Option<Area>,
}

#[derive(Deserialize)]
struct Hindrance {
    kind: String,
    by: Option<Node>,
    properties: Vec<String>,
    amount: Option<f64>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
struct Area {
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

pub async fn examine(access: &Access, element: &Element) -> Result<wit::Details> {
    let frame = &element.frame;
    frame.find_closed_roots(PAGE_TIMEOUT).await?;
    let examined: Examined = element.call("examine", (element.id,)).await?;
    let redactor = Redactor::of(access, frame).await?;
    let mut shown = examined.sight.shown;
    let mut hindrances = examined.sight.in_frame(frame, &redactor);
    let main = frame.tab().main_frame()?;
    for (parent, owner) in holders(&main, frame).await?.unwrap_or_default() {
        if !parent.is_shown() {
            break;
        }
        parent.find_closed_roots(PAGE_TIMEOUT).await?;
        let part = match shown {
            Some(area) => Some(area.through(&parent, owner).await?),
            None => None,
        };
        let sight: Sight = parent.call("examineFrame", (owner, part)).await?;
        shown = sight.shown;
        if !sight.hindrances.is_empty() {
            hindrances.extend(sight.in_frame(&parent, &Redactor::of(access, &parent).await?));
        }
    }
    let short = |text: &str| clip(&redactor.text(text), MAX_VALUE_CHARS);
    let origin = Url::parse(&frame.site()?).map(|url| url.origin().ascii_serialization());
    Ok(wit::Details {
        node: examined.node.in_frame(frame, &redactor),
        origin: origin.unwrap_or_default(),
        framed: *frame != main,
        bounds: (examined.bounds).map(|[x, y, width, height]| wit::Rect {
            x,
            y,
            width,
            height,
        }),
        margin: examined.margin,
        border: examined.border,
        padding: examined.padding,
        attributes: (examined.attributes.iter())
            .map(|(name, value)| (short(name), short(value)))
            .collect(),
        hindrances,
    })
}

/// The frames between `wanted` and `outer`, innermost first, each with the element that holds the
/// one inside it. None if `wanted` is not in `outer`.
async fn holders(outer: &Frame, wanted: &Frame) -> Result<Option<Vec<(Frame, u32)>>> {
    if outer == wanted {
        return Ok(Some(Vec::new()));
    }
    if !outer.is_shown() {
        return Ok(None);
    }
    let mut children = outer.children().await?;
    children.sort_by_key(|(_, child)| child != wanted);
    for (owner, child) in children {
        // Another frame that is stuck or going away is not on the way.
        if let Ok(Some(mut found)) = Box::pin(holders(&child, wanted)).await {
            found.push((outer.clone(), owner));
            return Ok(Some(found));
        }
    }
    Ok(None)
}

impl Sight {
    fn in_frame(self, frame: &Frame, redactor: &Redactor) -> Vec<wit::Hindrance> {
        let convert = |found: Hindrance| wit::Hindrance {
            kind: found.kind,
            by: found.by.map(|node| node.in_frame(frame, redactor)),
            properties: found.properties,
            amount: found.amount.unwrap_or_default(),
        };
        self.hindrances.into_iter().map(convert).collect()
    }
}

impl Area {
    /// The same part of a frame, in the viewport of its parent.
    async fn through(self, parent: &Frame, owner: u32) -> Result<Self> {
        let corner = |x, y| parent.call::<Point>("throughFrame", (owner, Point { x, y }, false));
        let start = corner(self.left, self.top).await?;
        let end = corner(self.right, self.bottom).await?;
        Ok(Self {
            left: start.x.min(end.x),
            top: start.y.min(end.y),
            right: start.x.max(end.x),
            bottom: start.y.max(end.y),
        })
    }
}
