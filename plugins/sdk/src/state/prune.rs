//! From the host's nodes to an outline, less what would only repeat or wrap something.

use super::line;
use super::outline::{Item, Outline};
use crate::page_read::Node;
use crate::{Attributes, text, tree, unseen};

/// Anything deeper is printed at this depth, or indentation alone would fill a result.
const MAX_DEPTH: usize = 24;

/// `limit` is the size of one result. Text that would crowd a result is split into several items.
pub(super) fn outline(nodes: &[Node], limit: usize) -> Outline<'_> {
    let ends = tree::ends(nodes);
    let mut builder = Builder {
        items: Vec::with_capacity(nodes.len()),
        longest: (limit / 6).clamp(30, 3_000),
    };
    let mut open: Vec<usize> = Vec::new();
    let mut at = 0;
    while let Some(node) = nodes.get(at) {
        while open.pop_if(|end| *end <= at).is_some() {}
        let (depth, inside) = (open.len(), &nodes[at + 1..ends[at]]);
        if node.role == "text" {
            if !labels_a_neighbour(nodes, at) && !parts_two_links(nodes, at) {
                builder.push_text(&node.name, depth, node);
            }
        } else if !is_wrapper(node, inside, depth) {
            let (words, keep_inside) = content(node, inside);
            builder.push_element(node, words, keep_inside, depth);
            if !keep_inside {
                at = ends[at];
                continue;
            }
            if depth < MAX_DEPTH {
                open.push(ends[at]);
            }
        }
        at += 1;
    }
    Outline::new(builder.items)
}

struct Builder<'a> {
    items: Vec<Item<'a>>,
    longest: usize,
}

impl<'a> Builder<'a> {
    fn is_long(&self, words: &str) -> bool {
        words.len() * 6 > self.longest
            && text::prefix(words, self.longest, text::escaped_cost).len() < words.len()
    }

    fn push_element(&mut self, node: &'a Node, words: &'a str, is_parent: bool, depth: usize) {
        let mut item = Item {
            depth,
            key: node.key,
            role: &node.role,
            name: &node.name,
            reference: node.ref_.as_deref(),
            attributes: &node.attributes,
            in_view: node.in_view,
            ..Item::default()
        };
        if self.is_long(item.name) {
            item.name = text::prefix(item.name, self.longest.min(80), text::escaped_cost);
            item.name_is_cut = true;
        }
        let name_is_cut = item.name_is_cut;
        let is_inline = !(is_parent || name_is_cut || self.is_long(words));
        match is_inline {
            true if item.is_cell() && item.name.is_empty() => item.name = words,
            true => item.text = words,
            false => {}
        }
        self.items.push(item);
        let below = (depth + 1).min(MAX_DEPTH);
        if name_is_cut {
            self.push_text(&node.name, below, node);
        }
        if !is_inline {
            self.push_text(words, below, node);
        }
    }

    fn push_text(&mut self, mut words: &'a str, depth: usize, source: &'a Node) {
        let mut in_view = source.in_view;
        let is_long = self.is_long(words);
        // The indentation and the blank lines of a document count.
        let trim: fn(&str) -> &str = if source.has("lines") {
            |words| words
        } else {
            str::trim
        };
        while !trim(words).is_empty() {
            let mut piece = words;
            if is_long {
                piece = text::prefix(words, self.longest.min(1_000), text::escaped_cost);
                let gap = piece
                    .rfind(['\n', ' '])
                    .filter(|&gap| piece.len() < words.len() && gap > piece.len() / 2);
                piece = gap.map_or(piece, |gap| &piece[..=gap]);
            }
            words = &words[piece.len()..];
            if !trim(piece).is_empty() {
                self.items.push(Item {
                    depth,
                    role: "text",
                    text: trim(piece),
                    attributes: unseen::mark_of(&source.attributes),
                    in_view,
                    ..Item::default()
                });
            }
            // Only the start of a long text counts as in view.
            in_view = false;
        }
    }
}

/// What follows the element's colon, and whether its children are printed.
fn content<'a>(node: &'a Node, inside: &'a [Node]) -> (&'a str, bool) {
    let value = node.value.as_deref().unwrap_or_default();
    match inside {
        [] => (value, false),
        _ if spells(&node.name, inside) => (value, false),
        _ if spells(value, inside) => (value, false),
        // Unseen text keeps a line of its own, unless the element's line has the mark.
        [only]
            if only.role == "text"
                && value.is_empty()
                && (!only.has("unseen") || node.attribute("unseen") == Some("")) =>
        {
            (only.name.trim(), false)
        }
        // The selected option, or an editor's own content, already shows the value.
        _ if node.has("editable")
            || inside.iter().any(|child| child.has("selected")) && !value.is_empty() =>
        {
            ("", true)
        }
        _ => (value, true),
    }
}

/// Whether the nodes hold these words and nothing else.
fn spells(words: &str, nodes: &[Node]) -> bool {
    let is_mere_text = |node: &Node| {
        node.ref_.is_none()
            && node.value.is_none()
            && matches!(
                node.role.as_str(),
                "text" | "img" | "generic" | "paragraph" | "code" | "strong" | "emphasis"
            )
    };
    let printing = |c: &char| !c.is_whitespace();
    !words.is_empty()
        && nodes.iter().all(is_mere_text)
        && nodes
            .iter()
            .flat_map(|node| node.name.chars())
            .filter(printing)
            .eq(words.chars().filter(printing))
}

/// Whether the element says nothing that its children do not.
fn is_wrapper(node: &Node, inside: &[Node], depth: usize) -> bool {
    let speaks = !node.name.is_empty() || node.ref_.is_some() || node.value.is_some();
    if speaks || node.attributes.iter().any(|(name, _)| line::is_shown(name)) {
        return false;
    }
    let holds_one_control = || {
        inside.split_first().is_some_and(|(first, rest)| {
            first.ref_.is_some() && rest.iter().all(|next| next.depth > first.depth)
        })
    };
    match node.role.as_str() {
        _ if node.has("live") => inside.is_empty(),
        _ if depth >= MAX_DEPTH && inside.len() > 1 => true,
        // As in ARIA, a form with no name is no landmark.
        "generic" | "none" | "presentation" | "rowgroup" | "form" => true,
        "paragraph" | "listitem" => inside.is_empty() || holds_one_control(),
        "cell" | "rowheader" => holds_one_control(),
        "group" | "status" | "alert" | "log" => inside.is_empty(),
        _ => false,
    }
}

/// Whether a text is the label of the field next to it, whose name repeats it.
fn labels_a_neighbour(nodes: &[Node], at: usize) -> bool {
    let is_labelled = |other: &Node| {
        other.depth == nodes[at].depth
            && other.ref_.is_some()
            && !matches!(other.role.as_str(), "link" | "button" | "generic")
            && other.name == nodes[at].name.trim()
    };
    nodes.get(at + 1).is_some_and(is_labelled) || at > 0 && is_labelled(&nodes[at - 1])
}

/// Whether a text is only the mark between the links of a menu or a breadcrumb trail.
fn parts_two_links(nodes: &[Node], at: usize) -> bool {
    let is_link = |other: &Node| other.role == "link" && other.depth == nodes[at].depth;
    matches!(nodes[at].name.trim(), "|" | "/" | "›" | "»" | "·" | "•")
        && at > 0
        && is_link(&nodes[at - 1])
        && nodes.get(at + 1).is_some_and(is_link)
}
