//! Trees in, text out.

mod changes;
mod folding;
mod lines;

use super::render::Renderer;
use crate::page_read::Tree;

const LIMIT: usize = 18_000;
const AUTO: usize = 5_900;

fn pin(key: u64) -> Option<String> {
    Some(format!("e{key}"))
}

fn renderer(tree: &Tree) -> Renderer<'_> {
    Renderer::new(tree, LIMIT, &pin)
}

fn printed(tree: &Tree) -> String {
    renderer(tree).page(1, false, LIMIT).unwrap()
}

/// The source of a table whose rows have a checkbox each. Those in `view` are in view.
fn table(rows: usize, view: std::ops::Range<usize>) -> String {
    let row = |n: usize| {
        let view = if view.contains(&n) { "view" } else { "" };
        format!(
            " row|||key={n},{view}\n  cell\n   checkbox|Pick {n}|e{n}|{view}\n  cell\n   text|Item {n} end||{view}\n"
        )
    };
    "table|Stock\n row\n  columnheader\n   text|Pick\n  columnheader\n   text|Name\n".to_owned()
        + &(1..=rows).map(row).collect::<String>()
}
