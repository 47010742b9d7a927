//! Refs, and what else is kept for as long as a document lives.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use tabwarden_policy::Masker;

use super::Session;
use super::script::Place;
use crate::{Attributes, Element, Error, Result};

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
    pub handle: Option<(std::sync::Arc<str>, String)>,
    /// Backend nodes whose listeners the page script has been told of.
    pub listeners: HashSet<i64>,
}

/// An element that a ref names.
#[derive(Clone)]
pub struct Target {
    pub place: Place,
    pub id: u32,
    pub reference: String,
}

/// What `describe` in the page script gives.
#[derive(Clone, Deserialize)]
pub struct Described {
    pub id: u32,
    role: String,
    name: String,
    text: String,
    tag: String,
    visible: bool,
    value: Option<String>,
    attributes: Attributes,
}

impl Refs {
    pub fn mint(&mut self, document: u64, id: u32) -> String {
        let number = *self
            .documents
            .entry(document)
            .or_default()
            .numbers
            .entry(id)
            .or_insert_with(|| {
                self.last += 1;
                self.elements.insert(self.last, (document, id));
                self.last
            });
        format!("e{number}")
    }

    pub fn document(&mut self, document: u64) -> &mut Document {
        self.documents.entry(document).or_default()
    }

    pub fn keep_only(&mut self, living: &HashSet<u64>) {
        if self
            .documents
            .extract_if(|document, _| !living.contains(document))
            .count()
            > 0
        {
            self.elements
                .retain(|_, (document, _)| living.contains(document));
            self.elements.shrink_to_fit();
        }
    }
}

impl Target {
    pub fn stale(&self) -> Error {
        Error::Stale(format!(
            "The element {} is no longer in the page: it was removed or replaced. Take a new snapshot and use its refs.",
            self.reference
        ))
    }
}

impl Session {
    pub(super) async fn target(&mut self, reference: &str) -> Result<Target> {
        let current = self.tab().await?;
        let number = reference
            .strip_prefix('e')
            .and_then(|number| number.parse::<u32>().ok());
        let Some(number) = number.filter(|number| (1..=self.refs.last).contains(number)) else {
            return Err(Error::Invalid(format!(
                "{reference:?} is not a ref of this session. Take a snapshot and use one of its refs, such as e1."
            )));
        };
        let state = self.shared.lock();
        let found = self.refs.elements.get(&number).and_then(|&(document, id)| {
            let mut frames = state
                .tabs
                .iter()
                .flat_map(|tab| tab.frames.iter().map(move |frame| (tab.id, frame)));
            let (tab, (frame, _)) = frames.find(|(_, (_, frame))| frame.document == document)?;
            Some((
                Place {
                    tab,
                    frame: frame.clone(),
                    document,
                },
                id,
            ))
        });
        match found {
            Some((place, id)) if place.tab == current => Ok(Target {
                place,
                id,
                reference: reference.into(),
            }),
            Some((place, _)) => Err(Error::Invalid(format!(
                "The element {reference} is in tab {}. Select that tab first.",
                place.tab
            ))),
            None => Err(Error::Stale(format!(
                "The element {reference} is no longer in the page: its document was replaced. Take a new snapshot and use its refs."
            ))),
        }
    }

    pub(super) fn element(&mut self, place: &Place, described: Described) -> Element {
        let Described {
            id,
            role,
            mut name,
            mut text,
            tag,
            visible,
            mut value,
            mut attributes,
        } = described;
        mask_all(
            &self.masker(),
            [&mut name, &mut text].into_iter().chain(&mut value),
            &mut attributes,
        );
        Element {
            reference: self.refs.mint(place.document, id),
            role,
            name,
            text,
            tag,
            visible,
            value,
            attributes,
        }
    }
}

pub fn mask_all<'a>(
    masker: &Masker,
    texts: impl Iterator<Item = &'a mut String>,
    attributes: &'a mut Attributes,
) {
    if masker.is_empty() {
        return;
    }
    for text in texts.chain(attributes.iter_mut().map(|attribute| &mut attribute.1)) {
        if let std::borrow::Cow::Owned(masked) = masker.mask(text) {
            *text = masked;
        }
    }
}
