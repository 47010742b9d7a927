//! A page's nodes, packed, since each tab keeps its last tree between calls.

use serde::{Deserialize, Serialize};

use crate::Attributes;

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
}

/// In document order.
#[derive(Debug, Default)]
pub struct Nodes {
    packed: Vec<u8>,
    count: usize,
}

/// A place between two nodes.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    bytes: usize,
    count: usize,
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

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn push(&mut self, node: &Node) {
        let packed = std::mem::take(&mut self.packed);
        self.packed = postcard::to_extend(node, packed).expect("a node serializes");
        self.count += 1;
    }

    pub(crate) fn end(&self) -> Mark {
        Mark {
            bytes: self.packed.len(),
            count: self.count,
        }
    }

    pub(crate) fn truncate(&mut self, at: Mark) {
        self.packed.truncate(at.bytes);
        self.count = at.count;
    }
}
