//! A page's nodes, packed, since each tab keeps its last tree between calls.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tabwarden_access::PageInfo;

use crate::bindings::wit::page_read as wit;
use crate::bindings::wit::types::Attributes;

pub struct Tree {
    pub tab: u32,
    pub page: PageInfo,
    pub nodes: Nodes,
    /// The site of each frame that was read, by its document.
    pub sites: BTreeMap<u64, String>,
    /// Whether it leaves out things that are displayed, as behind a modal dialog.
    pub is_partial: bool,
}

#[derive(Debug, Deserialize, Serialize)]
pub struct Node {
    pub depth: u32,
    pub key: u64,
    pub role: String,
    pub name: String,
    pub reference: Option<String>,
    pub value: Option<String>,
    pub attributes: Attributes,
    pub in_view: bool,
    /// That of its frame.
    pub document: u64,
    pub traits: u8,
    /// A text as the DOM has it, where that differs from what is shown.
    pub source: Option<String>,
}

/// The bits of [`Node::traits`], which `page/traits.js` explains.
pub mod traits {
    pub const WHOLE: u8 = 4;
    pub const SPACED: u8 = 8;
    pub const TICKING: u8 = 16;
    pub const FOREIGN: u8 = 32;
    pub const FINDABLE: u8 = 64;
}

impl Node {
    pub fn is(&self, wanted: u8) -> bool {
        self.traits & wanted != 0
    }

    pub fn has(&self, attribute: &str) -> bool {
        self.attributes.iter().any(|(name, _)| name == attribute)
    }
}

/// In document order.
#[derive(Debug, Default, PartialEq)]
pub struct Nodes {
    packed: Vec<u8>,
    count: usize,
}

/// A place between two nodes.
#[derive(Clone, Copy)]
pub struct Mark {
    bytes: usize,
    count: usize,
}

impl Tree {
    pub fn unpack(&self) -> wit::Tree {
        let convert = |node: Node| wit::Node {
            depth: node.depth,
            key: node.key,
            role: node.role,
            name: node.name,
            ref_: node.reference,
            value: node.value,
            attributes: node.attributes,
            in_view: node.in_view,
        };
        wit::Tree {
            page: self.page.clone().into(),
            nodes: self.nodes.iter().map(convert).collect(),
        }
    }
}

impl From<PageInfo> for wit::Page {
    fn from(
        PageInfo {
            title,
            url,
            document,
        }: PageInfo,
    ) -> Self {
        Self {
            title,
            url,
            document,
        }
    }
}

impl Nodes {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Node> {
        let mut rest = self.packed.as_slice();
        (0..self.count).map(move |_| {
            let node;
            (node, rest) = postcard::take_from_bytes(rest).expect("`push` packed it");
            node
        })
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn push(&mut self, node: &Node) {
        let packed = std::mem::take(&mut self.packed);
        self.packed = postcard::to_extend(node, packed).expect("a node serializes");
        self.count += 1;
    }

    pub fn end(&self) -> Mark {
        Mark {
            bytes: self.packed.len(),
            count: self.count,
        }
    }

    pub fn truncate(&mut self, at: Mark) {
        self.packed.truncate(at.bytes);
        self.count = at.count;
    }
}
