//! The tools of plugin-name.

use tabwarden_sdk::{Attributes, Result, args, page_read, tool};

#[args]
struct Outline {
    /// The deepest heading level to list. Default: 6.
    depth: Option<usize>,
}

/// Lists the title and the headings of the current page.
#[tool(needs = [PageRead])]
fn plugin_name_outline(args: Outline) -> Result<String> {
    let tree = page_read::read(None, false)?;
    let page_read::Page { title, url, .. } = tree.page;
    let mut lines = vec![format!("Outline of {title} ({url})")];
    for node in tree.nodes.iter().filter(|node| node.role == "heading") {
        let level = node.attribute("level").and_then(|text| text.parse().ok());
        let level = level.unwrap_or(2);
        if (1..=args.depth.unwrap_or(6)).contains(&level) {
            lines.push(format!("{}- {}", "  ".repeat(level - 1), node.name));
        }
    }
    Ok(lines.join("\n"))
}

tabwarden_sdk::export!(plugin_name_outline);
