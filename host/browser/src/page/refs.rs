//! Refs, and what else is kept for as long as a document lives.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

#[derive(Default)]
pub struct Refs {
    /// Numbers are never used twice, so an old ref cannot come to mean a new element.
    last: u32,
    elements: HashMap<u32, (u64, u32)>,
    documents: HashMap<u64, Document>,
}

#[derive(Default)]
pub struct Document {
    /// By the page script's id.
    numbers: HashMap<u32, u32>,
    /// A handle on the document node, with the world that it is valid in.
    pub handle: Option<(Arc<str>, String)>,
    /// Backend nodes whose listeners the page script has been told of.
    pub listeners: HashSet<i64>,
}

pub enum Lookup {
    /// The session never made this ref.
    Unknown,
    DocumentGone,
    Found {
        document: u64,
        id: u32,
    },
}

impl Refs {
    pub fn mint(&mut self, document: u64, id: u32) -> String {
        let numbers = &mut self.documents.entry(document).or_default().numbers;
        let number = *numbers.entry(id).or_insert_with(|| {
            self.last += 1;
            self.elements.insert(self.last, (document, id));
            self.last
        });
        format!("e{number}")
    }

    pub fn look_up(&self, reference: &str) -> Lookup {
        let number = reference
            .strip_prefix('e')
            .and_then(|number| number.parse().ok());
        match number.filter(|number| (1..=self.last).contains(number)) {
            None => Lookup::Unknown,
            Some(number) => {
                self.elements
                    .get(&number)
                    .map_or(Lookup::DocumentGone, |&(document, id)| Lookup::Found {
                        document,
                        id,
                    })
            }
        }
    }

    pub fn document(&mut self, document: u64) -> &mut Document {
        self.documents.entry(document).or_default()
    }

    pub fn keep_only(&mut self, living: &HashSet<u64>) {
        let before = self.documents.len();
        self.documents
            .retain(|document, _| living.contains(document));
        if self.documents.len() < before {
            self.elements
                .retain(|_, (document, _)| living.contains(document));
            self.elements.shrink_to_fit();
        }
    }
}
