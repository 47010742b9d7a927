//! `extract`.

use tabwarden_sdk::page_read::Node;
use tabwarden_sdk::serde_json::Value;
use tabwarden_sdk::{Attributes, Reply, Result, args, budget, json, target, text, tool, tree};

use crate::document::Document;
use crate::paging::Pager;
use crate::{forms, markdown, tables, unseen};

#[args]
enum What {
    Text,
    Links,
    Headings,
    Forms,
    Images,
    Tables,
}

#[args(omit_empty)]
pub struct Extract {
    what: What,
    /// Only this part
    css: Option<String>,
    /// Of a long result, from 1
    page: Option<u32>,
}

/// Extract the page's text as Markdown, or its links, headings, forms, images or tables as JSON.
#[tool(needs = [PageRead])]
pub fn extract(args: Extract) -> Result<Reply> {
    let scopes = args
        .css
        .as_deref()
        .map(target::scopes)
        .transpose()?
        .unwrap_or_default();
    let nodes = tree::read_all(&scopes, true)?.nodes;
    let partial = tree::partial_note(&nodes);
    let document = Document::new(nodes);
    let note_size = partial.as_deref().map_or(0, |note| text::length(note) + 30);
    let pager = Pager::new(args.page, budget::page_size().saturating_sub(note_size));
    let each = |role: &str, entry: fn(&Document, usize) -> Value| {
        document
            .with_role(role)
            .map(|at| entry(&document, at))
            .collect()
    };
    let mut json = match args.what {
        What::Text => {
            let note = partial.map(|note| format!("\n\n({note})"));
            return Ok((text_page(&document, pager)? + &note.unwrap_or_default()).into());
        }
        What::Links => pager.list("links", each("link", link)),
        What::Headings => pager.list("headings", each("heading", heading)),
        What::Images => pager.list("images", document.nodes.iter().filter_map(image).collect()),
        What::Forms => pager.groups("forms", "fields", forms::forms(&document)),
        What::Tables => pager.groups("tables", "rows", tables::tables(&document)),
    }?;
    if let Some(note) = partial {
        json["partial"] = note.into();
    }
    Ok(json.into())
}

fn text_page(document: &Document, pager: Pager) -> Result<String> {
    let markdown = text::block(&markdown::render(document));
    let (page, pages) = pager.text(&markdown, char::len_utf16)?;
    let number = pager.page();
    let start = page
        .as_ptr()
        .addr()
        .saturating_sub(markdown.as_ptr().addr());
    let page = [
        unseen::reopening(markdown.get(..start).unwrap_or_default()),
        page,
    ]
    .concat();
    Ok(match page.trim_end() {
        "" => "(No text is shown here.)".to_owned(),
        page if pages == 1 => page.to_owned(),
        page if number == pages => format!("{page}\n\n(Page {number} of {pages}, the last.)"),
        // Blank lines at a page break may be part of a document.
        _ => format!(
            "{}\n\n(Page {number} of {pages}. Next: page={}.)",
            page.strip_suffix('\n').unwrap_or(&page),
            number + 1
        ),
    })
}

fn link(document: &Document, at: usize) -> Value {
    let node = &document.nodes[at];
    json!({ "text": document.label(at), "url": node.attribute("url"), "ref": node.ref_ })
}

fn heading(document: &Document, at: usize) -> Value {
    let level = document.nodes[at]
        .attribute("level")
        .and_then(|level| level.parse::<u32>().ok());
    json!({ "level": level, "text": document.label(at) })
}

fn image(node: &Node) -> Option<Value> {
    // The bytes of an inline image mean nothing to a reader.
    let source = node.attribute("src").map(|source| {
        if source.starts_with("data:") {
            text::clip(source, 60)
        } else {
            source.into()
        }
    });
    (node.role == "img" || node.attribute("tag") == Some("img"))
        .then(|| json!({ "alt": node.name, "src": source }))
}
