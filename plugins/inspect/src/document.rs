//! A detailed tree, with the ways through it that extracts need.

use std::iter::successors;
use std::ops::Range;

use tabwarden_sdk::page_read::Node;
use tabwarden_sdk::{Attributes, tree};

use crate::unseen;

pub struct Document {
    pub nodes: Vec<Node>,
    ends: Vec<usize>,
}

impl Document {
    pub fn new(mut nodes: Vec<Node>) -> Self {
        nodes.iter_mut().for_each(unseen::mark);
        Self {
            ends: tree::ends(&nodes),
            nodes,
        }
    }

    pub fn all(&self) -> Range<usize> {
        0..self.nodes.len()
    }

    pub fn inside(&self, at: usize) -> Range<usize> {
        at + 1..self.ends[at]
    }

    /// The nodes at the top level of a range.
    pub fn siblings(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let within = move |at: usize| (at < range.end).then_some(at);
        successors(within(range.start), move |&at| within(self.ends[at]))
    }

    /// The nodes of a range that pass a test, but for those inside one that does.
    pub fn outermost(&self, range: Range<usize>, test: impl Fn(&Node) -> bool) -> Vec<usize> {
        let (mut found, mut at) = (Vec::new(), range.start);
        while at < range.end {
            if test(&self.nodes[at]) {
                found.push(at);
                at = self.ends[at];
            } else {
                at += 1;
            }
        }
        found
    }

    pub fn with_role(&self, role: &str) -> impl Iterator<Item = usize> {
        self.all().filter(move |&at| self.nodes[at].role == role)
    }

    /// What an element shows, on one line.
    pub fn text(&self, at: usize) -> String {
        let mut text = String::new();
        let mut block_ends: Vec<usize> = Vec::new();
        let mut next = at;
        while next < self.ends[at] {
            let node = &self.nodes[next];
            let follows_text = node.role == "text"
                && next > 0
                && self.nodes[next - 1].role == "text"
                && self.nodes[next - 1].depth == node.depth;
            let mut is_apart = follows_text || !is_inline(node);
            while block_ends.pop_if(|end| *end <= next).is_some() {
                is_apart = true;
            }
            if is_apart {
                text.push(' ');
            }
            if !is_inline(node) {
                block_ends.push(self.ends[next]);
            }
            let own = node
                .value
                .as_deref()
                .or(self.inside(next).is_empty().then_some(&node.name));
            text.push_str(own.unwrap_or_default());
            next = if own.is_some() {
                self.ends[next]
            } else {
                next + 1
            };
        }
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The accessible name, or else the text.
    pub fn label(&self, at: usize) -> String {
        if self.nodes[at].name.is_empty() {
            self.text(at)
        } else {
            self.nodes[at].name.clone()
        }
    }
}

/// Whether it is part of a sentence.
pub fn is_inline(node: &Node) -> bool {
    let is_span = || {
        matches!(
            node.attribute("tag"),
            Some("span" | "a" | "abbr" | "label" | "small")
        )
    };
    match node.role.as_str() {
        "text" | "link" | "strong" | "emphasis" | "mark" | "time" | "insertion" | "deletion"
        | "subscript" | "superscript" => true,
        "code" => !node.has("preformatted"),
        "generic" => is_span(),
        _ => false,
    }
}

pub fn is_form(node: &Node) -> bool {
    node.role == "form" || node.attribute("tag") == Some("form")
}

/// Whether it takes a value.
pub fn is_field(node: &Node) -> bool {
    let is_native = matches!(node.attribute("tag"), Some("input" | "select" | "textarea"));
    let is_button = node.role == "button" && node.attribute("type") != Some("file");
    is_native && !is_button
        || matches!(
            node.role.as_str(),
            "textbox"
                | "searchbox"
                | "combobox"
                | "listbox"
                | "checkbox"
                | "radio"
                | "switch"
                | "slider"
                | "spinbutton"
        )
}
