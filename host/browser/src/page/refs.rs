//! Refs, and what else is kept for as long as a document lives.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// A document with fewer refs is not asked which of their elements are gone.
const FIRST_SWEEP: usize = 10_000;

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
    /// How many were left by the last sweep.
    swept_to: usize,
    /// The lowest number that a sweep has dropped.
    first_dropped: Option<u32>,
    /// A handle on the document node, with the world that it is valid in.
    pub handle: Option<(Arc<str>, String)>,
    /// Backend nodes whose listeners the page script has been told of.
    pub listeners: HashSet<i64>,
}

pub enum Lookup {
    /// The session never made this ref.
    Unknown,
    DocumentGone,
    /// Its element or its document is gone.
    Swept,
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
        let Some(number) = number.filter(|number| (1..=self.last).contains(number)) else {
            return Lookup::Unknown;
        };
        let mut dropped = self.documents.values().flat_map(|it| it.first_dropped);
        match self.elements.get(&number) {
            Some(&(document, id)) => Lookup::Found { document, id },
            None if dropped.any(|first| first <= number) => Lookup::Swept,
            None => Lookup::DocumentGone,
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

    /// The ids of a document whose refs have doubled since its last sweep, which keeps the cost
    /// for each ref constant.
    pub fn due_for_sweep(&mut self, document: u64) -> Option<Vec<u32>> {
        let document = self.documents.get_mut(&document)?;
        let count = document.numbers.len();
        (count > FIRST_SWEEP.max(2 * document.swept_to)).then(|| {
            document.swept_to = count;
            document.numbers.keys().copied().collect()
        })
    }

    /// Drops the refs of elements that have left their document.
    pub fn sweep(&mut self, document: u64, gone: &[u32]) {
        let Some(document) = self.documents.get_mut(&document) else {
            return;
        };
        for number in gone.iter().filter_map(|id| document.numbers.remove(id)) {
            self.elements.remove(&number);
            document.first_dropped = Some(number.min(document.first_dropped.unwrap_or(number)));
        }
        document.swept_to = document.numbers.len();
    }
}
