//! Keeping the `unseen` mark with the words that it is about.

use crate::Attributes;
use crate::text::{clip, quote};

/// The mark alone, for a line that repeats an element's words and none of its other attributes.
pub(crate) fn mark_of(attributes: &[(String, String)]) -> &[(String, String)] {
    let mark = attributes.iter().find(|(name, _)| name == "unseen");
    mark.map(std::slice::from_ref).unwrap_or_default()
}

/// The mark as it follows an element in a message, or nothing.
pub(crate) fn suffix(element: &impl Attributes) -> String {
    match element.attribute("unseen") {
        None => String::new(),
        Some("") => " [unseen]".to_owned(),
        Some("name") => " [unseen=name]".to_owned(),
        Some(words) => format!(" [unseen={}]", quote(&clip(words, 80))),
    }
}
