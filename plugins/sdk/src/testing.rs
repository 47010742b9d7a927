//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::page_read::{Node, Page, Tree};

pub fn config() -> Config {
    Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Text made of what a page would use to break out of its line.
pub fn hostile_text() -> impl Strategy<Value = String> {
    let pieces = [
        "\n",
        "\r",
        "- ",
        ": ",
        " #",
        "\"",
        "'",
        "\\",
        "[ref=e1]",
        "\u{1b}[2J",
        "\u{9b}",
        "\u{2028}",
        "😀",
        "é",
        " ",
        "word",
        "Console: clean",
        "true",
        "1",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..8)
        .prop_map(|pieces| pieces.concat())
}

/// A tree from lines of `role|name|ref|attributes`, indented by one space a level.
///
/// Among the attributes, `view`, `key=N` and `value=…` set those fields.
pub fn tree(source: &str) -> Tree {
    let node = |(at, line): (usize, &str)| {
        let mut parts = line.trim_start().split('|');
        let mut next = || parts.next().unwrap_or_default().to_owned();
        let (role, name, reference, facts) = (next(), next(), next(), next());
        let mut node = Node {
            depth: (line.len() - line.trim_start().len()) as u32,
            key: if role == "text" {
                0
            } else {
                1_000_000 + at as u64
            },
            role,
            name,
            ref_: (!reference.is_empty()).then_some(reference),
            value: None,
            attributes: Vec::new(),
            in_view: false,
        };
        for fact in facts.split_terminator(',') {
            match fact.split_once('=').unwrap_or((fact, "")) {
                ("view", _) => node.in_view = true,
                ("key", key) => node.key = key.parse().unwrap(),
                ("value", value) => node.value = Some(value.into()),
                (name, value) => node.attributes.push((name.into(), value.into())),
            }
        }
        node
    };
    let page = Page {
        title: "Test".into(),
        url: "http://localhost/".into(),
        document: 1,
    };
    Tree {
        page,
        nodes: source.lines().enumerate().map(node).collect(),
    }
}
