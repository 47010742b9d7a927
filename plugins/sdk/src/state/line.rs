//! One item in Playwright's aria-snapshot syntax.

use super::outline::Item;
use crate::Attributes;
use crate::text::{self, clip};

/// Playwright's own states, in its order. They come before the ref.
const STATES: [&str; 6] = [
    "checked", "disabled", "expanded", "level", "pressed", "selected",
];

/// Further facts. They follow the ref, where they upset no pattern written for Playwright.
const FACTS: [&str; 19] = [
    "type",
    "filled",
    "required",
    "readonly",
    "multiple",
    "invalid",
    "min",
    "max",
    "modal",
    "editable",
    "draggable",
    "scrollable",
    "lines",
    "partial",
    "current",
    "hidden",
    "unseen",
    "hint",
    "unreadable",
];

/// Facts with a line of their own, as in `/url: /home`.
const PROPERTIES: [&str; 2] = ["url", "placeholder"];

const MAX_FACT_CHARS: usize = 200;

/// Whether an attribute is part of what the item says about the page. Focus is not.
pub(super) fn is_shown(attribute: &str) -> bool {
    STATES.contains(&attribute) || FACTS.contains(&attribute) || PROPERTIES.contains(&attribute)
}

pub(super) fn indent(out: &mut String, depth: usize) {
    for _ in 0..depth {
        out.push_str("  ");
    }
}

/// Writes the item's lines, each with its line break.
pub(super) fn write(out: &mut String, item: &Item, is_parent: bool) {
    indent(out, item.depth);
    out.push_str("- ");
    write_key(out, item);
    // A link to `#` only runs script, and a placeholder is often the name.
    let property = |name| {
        item.attribute(name).filter(|&value| {
            !value.is_empty() && value != if name == "url" { "#" } else { item.name }
        })
    };
    let mut properties = PROPERTIES
        .into_iter()
        .filter(|_| !item.is_brief || item.name.is_empty())
        .filter_map(|name| Some((name, property(name)?)))
        .peekable();
    if properties.peek().is_none() && !item.text.is_empty() {
        return write_value(out, item.text);
    }
    out.push_str(if is_parent || properties.peek().is_some() {
        ":\n"
    } else {
        "\n"
    });
    for (name, value) in properties {
        indent(out, item.depth + 1);
        out.extend(["- /", name]);
        write_value(out, &clip(value, MAX_FACT_CHARS));
    }
    if !item.text.is_empty() {
        indent(out, item.depth + 1);
        out.push_str("- text");
        write_value(out, item.text);
    }
}

fn write_key(out: &mut String, item: &Item) {
    let start = out.len();
    out.push_str(item.role);
    if !item.name.is_empty() {
        out.push(' ');
        text::push_quoted(out, item.name);
        if item.name_is_cut {
            out.insert(out.len() - 1, '…');
        }
    }
    write_attributes(out, item, &STATES);
    if let Some(reference) = item.reference {
        out.extend([" [ref=", reference, "]"]);
    }
    write_attributes(out, item, &FACTS);
    if item.has("focused") {
        out.push_str(" [active]");
    }
    if ends_a_plain_scalar(&out[start..]) {
        let key = out.split_off(start);
        out.extend(["'", &key.replace('\'', "''"), "'"]);
    }
}

fn write_attributes(out: &mut String, item: &Item, names: &[&str]) {
    if item.attributes.is_empty() {
        return;
    }
    for &name in names {
        match (name, item.attribute(name)) {
            (_, None) | ("expanded", Some("false")) => {}
            (_, Some("")) | ("expanded", _) => out.extend([" [", name, "]"]),
            (_, Some(value)) => {
                out.extend([" [", name, "="]);
                let is_word = value
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
                let value = clip(value, MAX_FACT_CHARS);
                if is_word {
                    out.push_str(&value)
                } else {
                    text::push_quoted(out, &value)
                }
                out.push(']');
            }
        }
    }
}

/// Writes `: value` and the line break, in the lightest style that YAML reads back as this text.
fn write_value(out: &mut String, value: &str) {
    out.push_str(": ");
    let harmless = text::is_harmless(value);
    if harmless && is_plain_scalar(value) {
        out.push_str(value);
    } else if harmless && value.contains(['"', '\\']) && !value.contains('\'') {
        out.extend(["'", value, "'"]);
    } else {
        text::push_quoted(out, value);
    }
    out.push('\n');
}

fn ends_a_plain_scalar(text: &str) -> bool {
    text.ends_with(':')
        || text
            .as_bytes()
            .windows(2)
            .any(|pair| matches!(pair, b": " | b" #"))
}

fn is_plain_scalar(text: &str) -> bool {
    const INDICATORS: &[u8] = b"-?:,[]{}#&*!|>'\"%@` ";
    const KEYWORDS: [&str; 13] = [
        "true", "false", "null", "yes", "no", "on", "off", "y", "n", "~", ".inf", "+.inf", ".nan",
    ];
    let Some(first) = text.bytes().next() else {
        return false;
    };
    let numeric = |byte: u8| byte.is_ascii_hexdigit() || b"+-._:xo".contains(&byte);
    let looks_numeric = matches!(first, b'0'..=b'9' | b'+' | b'.') && text.bytes().all(numeric);
    !(INDICATORS.contains(&first)
        || text.ends_with(' ')
        || ends_a_plain_scalar(text)
        || looks_numeric
        || KEYWORDS.iter().any(|word| text.eq_ignore_ascii_case(word)))
}
