//! Forms with their fields.

use std::ops::Range;

use tabwarden_sdk::serde_json::Value;
use tabwarden_sdk::{Attributes, json};

use crate::document::{Document, is_field, is_form};
use crate::paging::Group;

/// Each form, and then the fields that are in none, since many apps use no `form` element.
pub fn forms(document: &Document) -> Vec<Group> {
    let mut groups = Vec::new();
    let (mut loose, mut start) = (Vec::new(), 0);
    for at in document.outermost(document.all(), is_form) {
        let node = &document.nodes[at];
        let name = if node.name.is_empty() {
            node.attribute("field").unwrap_or_default()
        } else {
            &node.name
        };
        let head = json!({ "name": name, "action": node.attribute("action"), "method": node.attribute("method") });
        groups.push(Group {
            head,
            parts: fields(document, document.inside(at), true),
        });
        loose.extend(fields(document, start..at, false));
        start = document.inside(at).end;
    }
    loose.extend(fields(document, start..document.nodes.len(), false));
    if !loose.is_empty() {
        groups.push(Group {
            head: json!({ "outsideAnyForm": true }),
            parts: loose,
        });
    }
    groups
}

fn fields(document: &Document, range: Range<usize>, with_buttons: bool) -> Vec<Value> {
    let found = document.outermost(range, |node| {
        is_field(node) || with_buttons && node.role == "button"
    });
    found.into_iter().map(|at| field(document, at)).collect()
}

fn field(document: &Document, at: usize) -> Value {
    let node = &document.nodes[at];
    let native = node
        .attribute("tag")
        .filter(|tag| matches!(*tag, "select" | "textarea"));
    let mut field = json!({ "label": node.name, "type": node.attribute("type").or(native).unwrap_or(&node.role) });
    let texts = [
        ("name", node.attribute("field")),
        ("value", node.value.as_deref()),
        ("placeholder", node.attribute("placeholder")),
        ("invalid", node.attribute("invalid")),
        ("ref", node.ref_.as_deref()),
    ];
    for (key, text) in texts.into_iter().filter(|(_, text)| text.is_some()) {
        field[key] = text.into();
    }
    for flag in ["required", "disabled", "readonly", "multiple", "filled"]
        .into_iter()
        .filter(|flag| node.has(flag))
    {
        field[flag] = true.into();
    }
    if node.attribute("unseen") == Some("") {
        field["unseen"] = true.into();
    }
    if matches!(node.role.as_str(), "checkbox" | "radio" | "switch") {
        field["checked"] = if node.attribute("checked") == Some("mixed") {
            "mixed".into()
        } else {
            node.has("checked").into()
        };
    }
    let options = document.outermost(document.inside(at), |node| node.role == "option");
    if !options.is_empty() {
        field["options"] = options.into_iter().map(|at| document.label(at)).collect();
    }
    field
}
