//! From the page's tree to grids of text.

use tabwarden_sdk::Attributes;
use tabwarden_sdk::page_read::Node;

const TABLES: [&str; 3] = ["table", "grid", "treegrid"];
const CELLS: [&str; 4] = ["cell", "gridcell", "columnheader", "rowheader"];
const INLINE: [&str; 4] = ["link", "strong", "emphasis", "code"];

/// HTML's own limit on a column span.
const MAX_SPAN: usize = 1000;

pub struct Table {
    pub caption: String,
    /// All of one length.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// Every table, nested ones too.
    pub fn all(nodes: &[Node]) -> Vec<Self> {
        (0..nodes.len())
            .filter(|&index| TABLES.contains(&nodes[index].role.as_str()))
            .map(|index| Self::read(subtree(&nodes[index..])))
            .collect()
    }

    fn read(table: &[Node]) -> Self {
        let rows = outermost(&table[1..], &["row"]);
        let mut grid: Vec<Vec<Option<String>>> = vec![Vec::new(); rows.len()];
        for (top, row) in rows.iter().enumerate() {
            let mut left = 0;
            for cell in outermost(&row[1..], &CELLS) {
                // A cell from a row above may already span this place.
                while grid[top].get(left).is_some_and(Option::is_some) {
                    left += 1;
                }
                let right = left + span(&cell[0], "colspan").clamp(1, MAX_SPAN);
                // A row span of 0 reaches to the end.
                let height = Some(span(&cell[0], "rowspan")).filter(|&rows| rows > 0);
                for covered in grid[top..].iter_mut().take(height.unwrap_or(usize::MAX)) {
                    covered.resize(covered.len().max(right), None);
                    covered[left..right].fill(Some(text(cell)));
                }
                left = right;
            }
        }
        let width = grid.iter().map(Vec::len).max().unwrap_or(0);
        let padded = |mut row: Vec<Option<String>>| {
            row.resize(width, None);
            row.into_iter().map(Option::unwrap_or_default).collect()
        };
        Self {
            caption: table[0].name.clone(),
            rows: grid.into_iter().map(padded).collect(),
        }
    }
}

/// The first node and what is under it.
fn subtree(nodes: &[Node]) -> &[Node] {
    let under = nodes[1..]
        .iter()
        .take_while(|node| node.depth > nodes[0].depth);
    &nodes[..=under.count()]
}

/// The subtrees with one of these roles, but none inside another.
fn outermost<'a>(mut nodes: &'a [Node], roles: &[&str]) -> Vec<&'a [Node]> {
    let mut found = Vec::new();
    while let Some(start) = nodes.iter().position(|n| roles.contains(&n.role.as_str())) {
        let tree = subtree(&nodes[start..]);
        nodes = &nodes[start + tree.len()..];
        found.push(tree);
    }
    found
}

fn span(cell: &Node, name: &str) -> usize {
    let value = cell.attribute(name).and_then(|text| text.parse().ok());
    value.unwrap_or(1)
}

fn text(cell: &[Node]) -> String {
    let mut text = String::new();
    let mut index = 0;
    while let Some(node) = cell.get(index) {
        let tree = subtree(&cell[index..]);
        let follows_text = index > 0 && cell[index - 1].role == "text";
        // Runs of text keep their own spaces next to inline markup, and are lines otherwise.
        let continues = INLINE.contains(&node.role.as_str())
            || (node.role == "text" && !(follows_text && cell[index - 1].depth == node.depth));
        if !continues {
            text.push(' ');
        }
        index += match &node.value {
            Some(value) => {
                text += value;
                tree.len()
            }
            None if tree.len() == 1 => {
                text += &node.name;
                1
            }
            None => 1,
        };
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
