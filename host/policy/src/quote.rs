//! Quoting untrusted text in a message.

use serde_json::Value;

/// Text from a page or a model, quoted so that it stays on one short line.
pub(crate) fn quoted(text: &str) -> String {
    // The cut falls between words, so that a secret without spaces is either
    // whole, and masked later, or absent.
    const MAX_CHARS: usize = 160;
    let mut kept = String::new();
    for word in text.split_whitespace() {
        if !kept.is_empty() {
            kept.push(' ');
        }
        if kept.chars().count() + word.chars().count()
            > MAX_CHARS * if kept.is_empty() { 4 } else { 1 }
        {
            kept.push('…');
            break;
        }
        kept.extend(word.chars().filter(|c| !c.is_control()));
    }
    Value::String(kept).to_string()
}
