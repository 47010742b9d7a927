//! What the nodes around an element listen for, which only the browser can tell.

use serde::Deserialize;
use tabwarden_access::{Error, Frame, Result};

const MAX_NODES: usize = 40;
/// A node with this many listeners is a framework's root.
const DELEGATING: usize = 30;

/// What `describePath` in the page script returns for a node.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Root,
    Native,
    Plain,
}

/// One node of the path that the page script holds.
pub struct Listener {
    events: Vec<String>,
    kind: Kind,
}

impl Listener {
    /// A link or a form's button counts as listening for `click`.
    pub fn hears(&self, events: &[&str]) -> bool {
        let is_native = |event: &str| event == "click" && self.kind == Kind::Native;
        (events.iter()).any(|event| self.has_handler(event) || is_native(event))
    }

    pub fn has_handler(&self, event: &str) -> bool {
        self.events.iter().any(|own| own == event)
    }

    /// Whether it listens on behalf of a whole page, so that its listeners say little about one element.
    pub fn is_root(&self) -> bool {
        self.kind == Kind::Root || self.events.len() >= DELEGATING
    }
}

/// The innermost node of the held path that listens for one of these events.
pub async fn nearest(frame: &Frame, events: &[&str]) -> Result<Option<Listener>> {
    let kinds: Vec<Kind> = frame.call("describePath", [(); 0]).await?;
    for (index, kind) in (0..).zip(kinds).take(MAX_NODES) {
        let heard = frame.listened_events("nodeOnPath", index).await?;
        let listener = Listener {
            events: heard.ok_or_else(Error::page_replaced)?,
            kind,
        };
        if listener.hears(events) {
            return Ok(Some(listener));
        }
    }
    Ok(None)
}
