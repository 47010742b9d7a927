//! What requests have in common when they do the same thing with other values.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Content, Field, GraphQl, Request, path};
use crate::origin::Origin;

const MAX_KIND_BYTES: usize = 32 << 10;

/// What a person's `remember` allows, and what `policy learn` makes a rule of.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct RequestKind {
    pub origin: String,
    /// Its own, then any that override it.
    pub methods: Vec<String>,
    /// With `{id}` for each id.
    pub path: String,
    /// The names of the fields that are not empty, with `*` for an index or an id in a name.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub fields: BTreeSet<String>,
    /// Each root field with its operation's type, such as `mutation addComment`.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub graphql: BTreeSet<String>,
    /// The fields that name a persisted query, with their values.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub persisted: BTreeMap<String, String>,
    /// Whether its fields could not be read, or it is GraphQL that may do more than its operations.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub opaque: bool,
}

impl RequestKind {
    pub fn of(request: &Request) -> Self {
        let filled = || request.fields.iter().filter(|it| !it.value.is_empty());
        let graphql = request.graphql.as_ref();
        let has_unknown = graphql.is_some_and(|graphql| graphql.has_unknown);
        let persisted: BTreeMap<_, _> = filled()
            .filter(|field| has_unknown && GraphQl::is_id(&field.name))
            .map(|field| (field.name.clone(), field.value.clone()))
            .collect();
        let is_impure = has_unknown || graphql.is_some_and(|graphql| graphql.has_other_keys);
        let operations = graphql.iter().flat_map(|graphql| &graphql.operations);
        let kind = Self {
            origin: Origin::of(&request.url).map_or(String::new(), |it| it.to_string()),
            methods: request.methods().map(String::from).collect(),
            path: path::template(&request.url),
            fields: filled().map(|field| general_name(&field.name)).collect(),
            graphql: (operations.map(|it| format!("{} {}", it.kind, it.field))).collect(),
            opaque: request.content != Content::Fields || (is_impure && persisted.is_empty()),
            persisted,
        };
        kind.bounded()
    }

    /// A kind is logged and remembered. A very large one keeps its identity in a digest.
    fn bounded(self) -> Self {
        let whole = format!("{self:?}");
        if whole.len() <= MAX_KIND_BYTES {
            return self;
        }
        let short = |text: &String| text.len() <= MAX_KIND_BYTES / 8;
        Self {
            methods: self.methods.into_iter().filter(short).take(3).collect(),
            path: Some(self.path).filter(short).unwrap_or_default(),
            fields: [format!("sha256:{}", hex::encode(Sha256::digest(whole)))].into(),
            opaque: true,
            origin: self.origin,
            ..Self::default()
        }
    }

    /// Every text in it that came from a page, for masking.
    pub fn mask(&mut self, mask: impl Fn(&str) -> String) {
        self.path = mask(&self.path);
        self.methods = self.methods.iter().map(|it| mask(it)).collect();
        self.fields = self.fields.iter().map(|it| mask(it)).collect();
        self.graphql = self.graphql.iter().map(|it| mask(it)).collect();
        self.persisted.values_mut().for_each(|it| *it = mask(it));
    }
}

fn general_name(name: &str) -> String {
    let dotted = Field::dotted(name);
    let parts = dotted.split('.');
    let parts: Vec<_> = (parts.map(|part| if path::is_id(part) { "*" } else { part })).collect();
    parts.join(".")
}
