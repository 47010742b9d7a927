//! A tree as the things that a test could assert: messages, headings, rows, texts and controls.

use std::hash::{DefaultHasher, Hash, Hasher};

use tabwarden_access::seen::Shown;

use crate::page_read::nodes::traits::{FINDABLE, FOREIGN, SPACED, TICKING, WHOLE};
use crate::page_read::nodes::{Node, Tree};

/// A row or a message with more texts lays out a page, and each of them counts by itself.
const MAX_PARTS: usize = 16;
/// How many of them are recorded, half from each end.
const MAX_SHOWN_PARTS: usize = 8;
const MAX_LABEL_BYTES: usize = 40;
/// Stands for any text.
const GAP: &str = "…";

/// What these hold is a field's value, a drawing or a moment's reading.
const SKIPPED_ROLES: [&str; 10] = [
    "progressbar",
    "meter",
    "timer",
    "marquee",
    "canvas",
    "textbox",
    "searchbox",
    "combobox",
    "columnheader",
    "code",
];

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub enum Kind {
    Message,
    Dialog,
    Heading,
    Row,
    Text,
    Control,
}

/// Its numbers are places in [`Facts::nodes`].
pub struct Fact {
    pub kind: Kind,
    pub at: usize,
    /// The texts of a row or a message.
    pub parts: Vec<usize>,
    /// The text before a bare number.
    pub label: Option<usize>,
    /// The same for facts that read the same.
    pub id: u64,
    /// The same for facts that differ only in their numbers.
    pub shape: u64,
    /// In a header, a footer, a menu or a sidebar.
    pub is_aside: bool,
}

pub struct Facts {
    pub nodes: Vec<Node>,
    pub all: Vec<Fact>,
    main: u64,
}

/// What the elements around a node make of it.
#[derive(Clone, Copy, Default)]
struct Context {
    is_skipped: bool,
    is_message: bool,
    is_aside: bool,
}

impl Facts {
    pub fn of(tree: &Tree) -> Self {
        let mut facts = Self {
            nodes: tree.nodes.iter().collect(),
            all: Vec::new(),
            main: tree.page.document,
        };
        // The open elements, each with what it passes down and the number of facts before it.
        let mut open: Vec<(usize, Context, usize)> = Vec::new();
        for at in 0..=facts.nodes.len() {
            let depth = facts.nodes.get(at).map_or(0, |node| node.depth);
            while let Some((closed, context, first)) =
                open.pop_if(|top| facts.nodes[top.0].depth >= depth)
            {
                facts.group(closed, context, first);
            }
            let Some(node) = facts.nodes.get(at) else {
                break;
            };
            let context = inside(node, open.last().map(|top| top.1).unwrap_or_default());
            open.push((at, context, facts.all.len()));
            if let Some(kind) = kind_of(node, context) {
                facts.add(kind, at, Vec::new(), context);
            }
        }
        facts
    }

    /// Makes one fact of the texts of a row or a message, which are those from `first` on.
    fn group(&mut self, at: usize, context: Context, first: usize) {
        let node = &self.nodes[at];
        let kind = match node.role.as_str() {
            "alert" | "status" => Kind::Message,
            "row" | "listitem" if !context.is_message => Kind::Row,
            _ => return,
        };
        let inner = &self.all[first..];
        let is_plain = |fact: &Fact| {
            let part = &self.nodes[fact.at];
            fact.parts.is_empty() && !part.is(FOREIGN) && part.document == node.document
        };
        if !node.is(FINDABLE) || inner.len() > MAX_PARTS || !inner.iter().all(is_plain) {
            return;
        }
        let is_part =
            |at: &usize| matches!(self.nodes[*at].role.as_str(), "text" | "link" | "heading");
        let parts: Vec<_> = inner.iter().map(|fact| fact.at).filter(is_part).collect();
        if !parts.is_empty() {
            self.all.truncate(first);
            self.add(kind, at, parts, context);
        }
    }

    fn add(&mut self, kind: Kind, at: usize, parts: Vec<usize>, context: Context) {
        let label = self.label_of(at);
        let (mut id, mut shape) = (DefaultHasher::new(), DefaultHasher::new());
        let node = &self.nodes[at];
        (kind, &node.role, node.document == self.main).hash(&mut id);
        let steady = parts.iter().filter(|part| !self.nodes[**part].is(TICKING));
        for place in label.iter().chain([&at]).chain(steady) {
            let text = &self.nodes[*place].name;
            text.hash(&mut id);
            hash_shape(text, &mut shape);
        }
        self.all.push(Fact {
            kind,
            at,
            parts,
            label,
            id: id.finish(),
            shape: shape.finish(),
            is_aside: context.is_aside,
        });
    }

    fn label_of(&self, at: usize) -> Option<usize> {
        let node = &self.nodes[at];
        let letters = node
            .name
            .chars()
            .filter(|c| c.is_alphabetic())
            .take(4)
            .count();
        if node.role != Shown::TEXT || letters > 3 || !has_digit(&node.name) || !node.is(WHOLE) {
            return None;
        }
        let before = self.named_before(at)?;
        let label = &self.nodes[before];
        let is_plain =
            label.role == Shown::TEXT && label.is(FINDABLE) && !label.is(FOREIGN | TICKING);
        (is_plain
            && label.document == node.document
            && label.source.is_none()
            && label.name.len() <= MAX_LABEL_BYTES
            && !has_digit(&label.name))
        .then_some(before)
    }

    fn named_before(&self, at: usize) -> Option<usize> {
        self.nodes[..at]
            .iter()
            .rposition(|node| !node.name.is_empty())
    }

    /// Its label, its own text and those of its parts.
    pub fn texts<'a>(&'a self, fact: &'a Fact) -> impl Iterator<Item = &'a str> {
        let places = fact.label.iter().chain([&fact.at]).chain(&fact.parts);
        places.map(|at| self.nodes[*at].name.as_str())
    }

    /// None if all of it changes by itself.
    pub fn shown(&self, fact: &Fact) -> Option<Shown> {
        let node = &self.nodes[fact.at];
        let mut shown = self.leaf(fact.at);
        if fact.parts.is_empty() {
            shown.label = fact
                .label
                .map(|at| self.nodes[at].name.clone())
                .unwrap_or_default();
            return (fact.kind == Kind::Dialog || !node.is(TICKING)).then_some(shown);
        }
        let steady = fact.parts.iter().filter(|at| !self.nodes[**at].is(TICKING));
        shown.parts = steady
            .map(|at| Shown {
                framed: false,
                ..self.leaf(*at)
            })
            .collect();
        if let Some(excess) = shown.parts.len().checked_sub(MAX_SHOWN_PARTS) {
            shown
                .parts
                .drain(MAX_SHOWN_PARTS / 2..MAX_SHOWN_PARTS / 2 + excess);
        }
        // Its parts say more than a name that is made of them.
        (shown.text, shown.whole) = (String::new(), false);
        (!shown.parts.is_empty()).then_some(shown)
    }

    pub fn leaf(&self, at: usize) -> Shown {
        let node = &self.nodes[at];
        // A gap in the source could split a secret that the name has masked.
        let is_masked = node.name.contains("[secret:") || node.name.contains("[password]");
        let mut text = match &node.source {
            Some(_) if is_masked => GAP.to_owned(),
            Some(source) => source.trim().to_owned(),
            None => node.name.clone(),
        };
        if node.role == Shown::TEXT && !node.is(WHOLE) {
            // In the DOM, its digits may run into those of its neighbours.
            let is_digit = |c: char| c.is_ascii_digit();
            let after = self.nodes[at + 1..]
                .iter()
                .find(|node| !node.name.is_empty());
            if text.ends_with(is_digit) && after.is_some_and(|next| next.name.starts_with(is_digit))
            {
                text += GAP;
            }
            let before = self.named_before(at).map(|at| &self.nodes[at]);
            if text.starts_with(is_digit)
                && before
                    .is_some_and(|last| last.name.trim_end_matches(['.', ',']).ends_with(is_digit))
            {
                text.insert_str(0, GAP);
            }
        }
        Shown {
            role: node.role.clone(),
            text,
            whole: node.is(WHOLE),
            spaced: node.is(SPACED),
            framed: node.document != self.main,
            ..Shown::default()
        }
    }
}

fn inside(node: &Node, outer: Context) -> Context {
    let role = node.role.as_str();
    // An option with no ref is in a closed select.
    let is_closed = role == "option" && node.reference.is_none();
    let is_unseen =
        (node.attributes.iter()).any(|(name, value)| name == "unseen" && value.is_empty());
    Context {
        is_skipped: outer.is_skipped || is_closed || is_unseen || SKIPPED_ROLES.contains(&role),
        is_message: outer.is_message || matches!(role, "alert" | "status") || node.has("live"),
        is_aside: outer.is_aside
            || matches!(
                role,
                "banner" | "navigation" | "complementary" | "contentinfo"
            ),
    }
}

fn kind_of(node: &Node, context: Context) -> Option<Kind> {
    if context.is_skipped || !node.is(FINDABLE) {
        return None;
    }
    let kind = match node.role.as_str() {
        "dialog" | "alertdialog" => return Some(Kind::Dialog),
        "heading" => Kind::Heading,
        "text" if context.is_message => Kind::Message,
        "text" => Kind::Text,
        "link" | "button" | "menuitem" | "tab" | "option" => Kind::Control,
        _ => return None,
    };
    let is_worded = node.name.contains(char::is_alphanumeric);
    (is_worded && !node.has("unseen") && !says_busy(&node.name)).then_some(kind)
}

/// Whether a text only says that something is under way.
fn says_busy(text: &str) -> bool {
    const MAX_BYTES: usize = 60;
    const WORDS: [&str; 12] = [
        "loading",
        "saving",
        "sending",
        "submitting",
        "processing",
        "uploading",
        "updating",
        "fetching",
        "searching",
        "connecting",
        "working",
        "please wait",
    ];
    let is_start = |word: &&str| {
        let rest = text
            .split_at_checked(word.len())
            .filter(|(start, _)| start.eq_ignore_ascii_case(word));
        // "Saving failed" is an outcome.
        rest.is_some_and(|(_, rest)| !rest.contains(char::is_alphabetic))
    };
    text.len() <= MAX_BYTES
        && (text.ends_with('…') || text.ends_with("...") || WORDS.iter().any(is_start))
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

pub fn hash_shape(text: &str, hasher: &mut DefaultHasher) {
    for words in text.split(|c: char| c.is_ascii_digit() || matches!(c, '.' | ',')) {
        hasher.write(words.as_bytes());
    }
}
