//! Traversing the flat list of nodes that `page_read::read` returns.

use crate::page_read::{self, Node, Tree};
use crate::text::{clip, plain, quote};
use crate::wait::{Deadline, retry};
use crate::{Attributes, Result, unseen};

/// How long a read waits for a document that is being replaced, in milliseconds.
const READ_TIMEOUT: u32 = 3_000;

/// Reads the page, or the part under a ref, and waits out a navigation in progress.
pub fn read(scope: Option<&str>, detailed: bool) -> Result<Tree> {
    retry(Deadline::after(Some(READ_TIMEOUT)), || {
        Ok(page_read::read(scope, detailed)?)
    })
}

/// For each node, the index after its last descendant.
pub fn ends(nodes: &[Node]) -> Vec<usize> {
    let mut ends = vec![nodes.len(); nodes.len()];
    let mut open: Vec<usize> = Vec::new();
    for (at, node) in nodes.iter().enumerate() {
        while let Some(closed) = open.pop_if(|top| nodes[*top].depth >= node.depth) {
            ends[closed] = at;
        }
        open.push(at);
    }
    ends
}

/// A sentence on the lists, grids and editors of which the tree has only a part, if there are any.
pub fn partial_note(nodes: &[Node]) -> Option<String> {
    const MAX_NAMED: usize = 3;
    let mut parts: Vec<String> = nodes.iter().filter_map(describe_partial).collect();
    if parts.len() > MAX_NAMED {
        let rest = parts.split_off(MAX_NAMED);
        parts.push(format!("and {} more", rest.len()));
    }
    (!parts.is_empty()).then(|| format!("Not all is shown: {}.", parts.join(", ")))
}

fn describe_partial(node: &Node) -> Option<String> {
    let share = plain(&clip(node.attribute("partial")?, 100));
    let mut subject = match node.role.as_str() {
        "generic" => "list".to_owned(),
        role => role.to_owned(),
    };
    if !node.name.is_empty() {
        subject += &format!(" {}{}", quote(&clip(&node.name, 30)), unseen::suffix(node));
    }
    if let Some(reference) = &node.ref_ {
        subject += &format!(" [ref={reference}]");
    }
    Some(format!("{subject} ({share})"))
}

/// Reads the parts under several refs as one tree, or the whole page if there is none.
pub fn read_all(scopes: &[String], detailed: bool) -> Result<Tree> {
    let mut tree = read(scopes.first().map(String::as_str), detailed)?;
    for scope in scopes.iter().skip(1) {
        let part = read(Some(scope), detailed)?;
        // A scope inside an earlier one has been read with it.
        let first = part.nodes.iter().map(|node| node.key).find(|&key| key != 0);
        if !tree.nodes.iter().any(|node| Some(node.key) == first) {
            tree.nodes.extend(part.nodes);
        }
    }
    Ok(tree)
}
