//! `analyze_page`.

use tabwarden_sdk::page_read::Node;
use tabwarden_sdk::serde_json::Value;
use tabwarden_sdk::text::clip;
use tabwarden_sdk::{Attributes, Result, budget, json, tool, tree};

use crate::document::{Document, is_field, is_form};
use crate::paging::shrink;

/// How many controls with no name are listed.
const MAX_LISTED: usize = 50;

/// Summarize the page as JSON: counts of forms, buttons, links and inputs, whether it has a login, search or navigation, and controls with no name.
#[tool(needs = [PageRead])]
pub fn analyze_page() -> Result<Value> {
    let tree = tree::read(None, true)?;
    let document = Document::new(tree.nodes);
    let count =
        |test: &dyn Fn(&Node) -> bool| document.nodes.iter().filter(|node| test(node)).count();
    let unnamed: Vec<&Node> = document
        .all()
        .filter(|&at| is_unnamed(&document, at))
        .map(|at| &document.nodes[at])
        .collect();
    let entry =
        |node: &&Node| json!({ "role": node.role, "tag": node.attribute("tag"), "ref": node.ref_ });
    let summary = json!({
        "title": clip(&tree.page.title, 300),
        "url": tree.page.url,
        "forms": count(&is_form),
        "buttons": count(&|node| node.role == "button" && !is_field(node)),
        "links": count(&|node| node.role == "link"),
        "inputs": count(&is_field),
        "hasLogin": count(&|node| node.attribute("type") == Some("password")) > 0,
        "hasSearch": count(&is_search) > 0,
        "hasNavigation": count(&|node| matches!(node.role.as_str(), "navigation" | "menubar")) > 0,
        "unnamedControlCount": unnamed.len(),
        "unnamedControls": unnamed.iter().take(MAX_LISTED).map(entry).collect::<Value>(),
    });
    Ok(shrink(summary, budget::available(None)).0)
}

fn is_unnamed(document: &Document, at: usize) -> bool {
    let node = &document.nodes[at];
    // A clickable element with no role has no name, but its text does the job.
    let is_control = node.ref_.is_some()
        && !node.has("scrollable")
        && !matches!(node.role.as_str(), "canvas" | "iframe");
    is_control && node.name.is_empty() && (is_field(node) || document.text(at).is_empty())
}

fn is_search(node: &Node) -> bool {
    let hints = [
        Some(node.name.as_str()),
        node.attribute("placeholder"),
        node.attribute("field"),
    ];
    let says_search = || {
        hints.into_iter().flatten().any(|hint| {
            hint == "q"
                || hint
                    .to_ascii_lowercase()
                    .split(|c: char| !c.is_alphabetic())
                    .any(|word| word == "search")
        })
    };
    matches!(node.role.as_str(), "search" | "searchbox")
        || matches!(node.role.as_str(), "textbox" | "combobox") && says_search()
}
