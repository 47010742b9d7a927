//! A page's text as Markdown.

use std::ops::Range;

use tabwarden_sdk::Attributes;
use tabwarden_sdk::text::clip;

use crate::document::{Document, is_field, is_inline};
use crate::tables::{Grid, grid, is_table};

/// Deeper structure becomes plain text, so that no page can overflow the stack.
const MAX_DEPTH: usize = 40;

pub fn render(document: &Document) -> String {
    Writer { document, depth: 0 }
        .blocks(document.all())
        .join("\n\n")
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    document: &'a Document,
    depth: usize,
}

impl Writer<'_> {
    fn deeper(self) -> Self {
        Self {
            depth: self.depth + 1,
            ..self
        }
    }

    fn blocks(self, range: Range<usize>) -> Vec<String> {
        let nodes = &self.document.nodes;
        let (mut blocks, mut sentence) = (Vec::new(), String::new());
        let mut follows_text = false;
        for at in self.document.siblings(range) {
            let node = &nodes[at];
            let is_control = is_field(node) && !node.has("lines")
                || matches!(node.role.as_str(), "button" | "img");
            let is_text = node.role == "text";
            // Two runs of text in a row are two lines.
            if is_text && follows_text || !(is_control || is_inline(node)) {
                blocks.push(std::mem::take(&mut sentence).trim().to_owned());
            }
            if is_control || is_inline(node) {
                let words = self.inline(at);
                let touches =
                    sentence.ends_with([')', ']']) && !is_text && words.starts_with(['[', '!']);
                sentence.extend([if touches { " " } else { "" }, &words]);
            } else {
                blocks.extend(self.block(at));
            }
            follows_text = is_text;
        }
        blocks.push(sentence.trim().to_owned());
        blocks.retain(|block| !block.is_empty());
        blocks
    }

    fn block(self, at: usize) -> Vec<String> {
        let (document, node) = (self.document, &self.document.nodes[at]);
        let inside = document.inside(at);
        if self.depth >= MAX_DEPTH {
            return vec![document.text(at)];
        }
        vec![match node.role.as_str() {
            _ if node.has("lines") => fenced(node.value.as_deref().unwrap_or_default()),
            _ if node.has("preformatted") => self.code_block(at),
            _ if is_table(node) && !document.nodes[inside.clone()].iter().any(is_table) => {
                table(&grid(document, at, |cell| self.one_line(cell)))
            }
            "heading" => {
                let level = node
                    .attribute("level")
                    .and_then(|level| level.parse().ok())
                    .unwrap_or(2_usize);
                format!("{} {}", "#".repeat(level.clamp(1, 6)), self.one_line(at))
            }
            "list" => self.list(at),
            "blockquote" => indent(&self.deeper().blocks(inside).join("\n\n"), "> ", "> "),
            "separator" => "---".to_owned(),
            _ if inside.is_empty() => document.text(at),
            _ => return self.deeper().blocks(inside),
        }]
    }

    fn list(self, list: usize) -> String {
        let is_ordered = self.document.nodes[list].attribute("tag") == Some("ol");
        let item = |(number, at): (usize, usize)| {
            let marker = if is_ordered {
                format!("{number}. ")
            } else {
                "- ".to_owned()
            };
            let blocks = self.deeper().blocks(at..self.document.inside(at).end);
            (!blocks.is_empty())
                .then(|| indent(&blocks.join("\n"), &marker, &" ".repeat(marker.len())))
        };
        (1..)
            .zip(self.document.siblings(self.document.inside(list)))
            .filter_map(item)
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn code_block(self, at: usize) -> String {
        let leaves = self
            .document
            .inside(at)
            .filter(|&at| self.document.inside(at).is_empty());
        let code: String = leaves
            .map(|at| self.document.nodes[at].name.as_str())
            .collect();
        fenced(code.trim_matches('\n'))
    }

    fn one_line(self, at: usize) -> String {
        let inside = self.document.inside(at);
        if inside.is_empty() || self.depth >= MAX_DEPTH {
            return self.document.text(at);
        }
        self.deeper().blocks(inside).join(" ").replace('\n', " ")
    }

    fn inline(self, at: usize) -> String {
        let node = &self.document.nodes[at];
        let around = |mark: &str| {
            Some(self.one_line(at))
                .filter(|words| !words.is_empty())
                .map(|words| [mark, &words, mark].concat())
        };
        let words = match (
            node.role.as_str(),
            node.attribute("url"),
            node.attribute("src"),
        ) {
            ("text", ..) => return node.name.clone(),
            ("link", Some(url), _) => format!("[{}]({})", self.one_line(at), destination(url)),
            ("img", ..) if node.name.is_empty() => String::new(),
            ("img", _, source) => format!(
                "![{}]({})",
                node.name,
                destination(source.unwrap_or_default())
            ),
            ("strong", ..) => around("**").unwrap_or_default(),
            ("emphasis", ..) => around("*").unwrap_or_default(),
            ("deletion", ..) => around("~~").unwrap_or_default(),
            ("code", ..) => {
                let code = self.document.text(at);
                let ticks = "`".repeat(longest_backticks(&code) + 1);
                let gap = if ticks.len() > 1 { " " } else { "" };
                [&ticks, gap, &code, gap, &ticks].concat()
            }
            ("checkbox" | "radio" | "switch", ..) => {
                (if node.has("checked") { "[x]" } else { "[ ]" }).to_owned()
            }
            ("button", ..) => format!("[{}]", self.document.label(at)),
            _ if is_field(node) => format!(
                "[{}]",
                Some(self.document.text(at))
                    .filter(|words| !words.is_empty())
                    .unwrap_or_else(|| node.name.clone())
            ),
            _ => self.one_line(at),
        };
        // A space just inside the markup belongs to the sentence.
        let inside = &self.document.nodes[self.document.inside(at)];
        let before = inside
            .first()
            .is_some_and(|first| first.name.starts_with(' '));
        let after = inside.last().is_some_and(|last| last.name.ends_with(' '));
        [
            if before { " " } else { "" },
            &words,
            if after { " " } else { "" },
        ]
        .concat()
    }
}

fn destination(url: &str) -> String {
    let url = if url.starts_with("data:") {
        clip(url, 40)
    } else {
        url.into()
    };
    url.replace(' ', "%20")
        .replace('(', "%28")
        .replace(')', "%29")
}

fn fenced(code: &str) -> String {
    let fence = "`".repeat(longest_backticks(code).max(2) + 1);
    format!("{fence}\n{code}\n{fence}")
}

fn longest_backticks(code: &str) -> usize {
    code.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

fn indent(text: &str, first: &str, later: &str) -> String {
    first.to_owned() + &text.replace('\n', &["\n", later].concat())
}

fn table(
    Grid {
        caption,
        headers,
        rows,
    }: &Grid,
) -> String {
    let width = rows
        .iter()
        .chain([headers])
        .map(Vec::len)
        .max()
        .unwrap_or(0);
    let line = |cells: &Vec<String>| {
        let cell = |at| {
            cells
                .get(at)
                .map(|cell: &String| cell.replace('|', "\\|"))
                .unwrap_or_default()
        };
        format!(
            "\n| {} |",
            (0..width).map(cell).collect::<Vec<_>>().join(" | ")
        )
    };
    let rule = vec!["---".to_owned(); width];
    let lines: String = [headers, &rule]
        .into_iter()
        .chain(rows)
        .filter(|_| width > 0)
        .map(line)
        .collect();
    format!("{caption}\n{lines}").trim().to_owned()
}
