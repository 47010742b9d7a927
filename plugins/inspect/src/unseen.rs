//! Text that no person can see, as `[unseen: words]`. An extract has no place for attributes.

use tabwarden_sdk::Attributes;
use tabwarden_sdk::page_read::Node;

const OPENING: &str = "[unseen: ";

/// Writes a node's `unseen` attribute into its name and its value.
pub fn mark(node: &mut Node) {
    let Some(part) = node.attribute("unseen").map(str::to_owned) else {
        return;
    };
    match part.as_str() {
        "" => {
            node.name = wrap(&node.name);
            node.value = node.value.as_deref().map(wrap);
        }
        "name" => node.name = wrap(&node.name),
        part => {
            let is_native = matches!(node.attribute("tag"), Some("input" | "select" | "textarea"));
            let text = match &mut node.value {
                Some(value) if !is_native && !node.name.contains(part) => value,
                _ => &mut node.name,
            };
            // A part that is scattered over the text cannot be pointed at.
            *text = if text.contains(part) {
                text.replace(part, &wrap(part))
            } else {
                wrap(text)
            };
        }
    }
}

/// What a page of text must start with, if the text `before` it ends inside a mark.
pub fn reopening(before: &str) -> &'static str {
    match before.rsplit_once(OPENING) {
        Some((_, rest)) if !rest.replace(r"\\", "").replace(r"\]", "").contains(']') => OPENING,
        _ => "",
    }
}

/// Marks each line, and escapes what would end the mark early.
fn wrap(text: &str) -> String {
    let line = |line: &str| match line.trim() {
        "" => line.to_owned(),
        words => {
            let escaped = words.replace('\\', r"\\").replace(']', r"\]");
            line.replacen(words, &format!("{OPENING}{escaped}]"), 1)
        }
    };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}
