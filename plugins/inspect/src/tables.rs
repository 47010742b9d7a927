//! Tables as grids of text.

use tabwarden_sdk::page_read::Node;
use tabwarden_sdk::{Attributes, json};

use crate::document::Document;
use crate::paging::Group;

/// A page can claim any span, and each column of one costs a cell in every row.
const MAX_SPAN: usize = 50;

pub struct Grid {
    pub caption: String,
    /// Empty if the table has no row of column headers.
    pub headers: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

pub fn is_table(node: &Node) -> bool {
    matches!(node.role.as_str(), "table" | "grid" | "treegrid")
}

pub fn tables(document: &Document) -> Vec<Group> {
    let group = |at: usize| {
        let Grid {
            caption,
            headers,
            rows,
        } = grid(document, at, |cell| document.text(cell));
        let mut head = json!({ "caption": caption, "headers": headers, "rowCount": rows.len() });
        if let Some(share) = document.nodes[at].attribute("partial") {
            head["partial"] = share.into();
        }
        Group {
            head,
            parts: rows.into_iter().map(Into::into).collect(),
        }
    };
    document
        .all()
        .filter(|&at| is_table(&document.nodes[at]))
        .map(group)
        .collect()
}

/// A cell that spans several places is repeated in each, so that every column lines up with its header.
pub fn grid(document: &Document, table: usize, text: impl Fn(usize) -> String) -> Grid {
    let mut grid = Grid {
        caption: document.nodes[table].name.clone(),
        headers: Vec::new(),
        rows: Vec::new(),
    };
    // For each column, a text from above and how many more rows it covers.
    let mut hanging: Vec<(String, usize)> = Vec::new();
    for at in document.outermost(document.inside(table), |node| node.role == "row") {
        let cells = document.outermost(document.inside(at), |node| {
            matches!(
                node.role.as_str(),
                "cell" | "gridcell" | "columnheader" | "rowheader"
            )
        });
        let mut row = Vec::new();
        for &cell in &cells {
            take_row_spans(&mut row, &mut hanging);
            let span = |name| {
                document.nodes[cell]
                    .attribute(name)
                    .and_then(|span| span.parse().ok())
                    .unwrap_or(1_usize)
                    .max(1)
            };
            let words = text(cell);
            for _ in 0..span("colspan").min(MAX_SPAN) {
                if span("rowspan") > 1 {
                    hanging.resize(hanging.len().max(row.len() + 1), Default::default());
                    hanging[row.len()] = (words.clone(), span("rowspan") - 1);
                }
                row.push(words.clone());
            }
        }
        take_row_spans(&mut row, &mut hanging);
        let is_header = |cell: &usize| document.nodes[*cell].role == "columnheader";
        if grid.rows.is_empty()
            && cells.iter().any(is_header)
            && cells
                .iter()
                .all(|cell| is_header(cell) || document.text(*cell).is_empty())
        {
            merge_headers(&mut grid.headers, row);
        } else {
            grid.rows.push(row);
        }
    }
    grid
}

fn take_row_spans(row: &mut Vec<String>, hanging: &mut [(String, usize)]) {
    while let Some((words, rows)) = hanging.get_mut(row.len()).filter(|(_, rows)| *rows > 0) {
        *rows -= 1;
        row.push(words.clone());
    }
}

/// Two rows of headers become one, as in `2024 Q1`.
fn merge_headers(headers: &mut Vec<String>, row: Vec<String>) {
    headers.resize(headers.len().max(row.len()), String::new());
    for (header, words) in headers
        .iter_mut()
        .zip(row)
        .filter(|(header, words)| *header != words)
    {
        *header = [header, " ", &words].concat().trim().to_owned();
    }
}
