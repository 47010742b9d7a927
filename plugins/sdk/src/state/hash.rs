//! Fingerprints of items, to compare two outlines in linear time.

use super::line;
use super::outline::{Item, Outline};
use crate::Attributes;

/// A running 64-bit hash. The standard one is several times slower in WebAssembly.
#[derive(Clone, Copy)]
pub(super) struct Hash(pub u64);

impl Hash {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn number(self, number: u64) -> Self {
        let mixed = (self.0 ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(mixed ^ (mixed >> 29))
    }

    pub fn text(self, text: &str) -> Self {
        let (words, rest) = text.as_bytes().as_chunks::<8>();
        let hash = words
            .iter()
            .fold(self.number(text.len() as u64), |hash, word| {
                hash.number(u64::from_le_bytes(*word))
            });
        hash.number(
            rest.iter()
                .fold(0, |word, &byte| word << 8 | u64::from(byte)),
        )
    }
}

/// What the item's own lines say, but for its ref and the focus.
pub(super) fn of_line(item: &Item) -> u64 {
    let url = item.attribute("url").unwrap_or_default();
    Hash(of_content(item))
        .number(item.has("current").into())
        .text(url)
        .0
}

/// A menu is the same menu, whichever of its links is the current one, and whatever query they pass on.
fn of_content(item: &Item) -> u64 {
    let shown = item
        .attributes
        .iter()
        .filter(|(name, _)| line::is_shown(name) && name != "current");
    let start = Hash::new().text(item.role).text(item.name).text(item.text);
    let add = |hash: Hash, (name, value): &(String, String)| {
        let query = value.find('?').filter(|_| name == "url");
        hash.text(name).text(&value[..query.unwrap_or(value.len())])
    };
    shown.fold(start, add).0
}

/// For each item, what it and all under it say, but for refs and the focus.
pub(super) fn of_subtrees(outline: &Outline) -> Vec<u64> {
    let mut hashes: Vec<u64> = outline.items.iter().map(of_content).collect();
    for at in (0..outline.len()).rev() {
        if let Some(parent) = outline[at].parent {
            hashes[parent] = Hash(hashes[parent]).number(1).number(hashes[at]).0;
        }
    }
    hashes
}
