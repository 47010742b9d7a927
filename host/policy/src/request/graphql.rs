//! What a GraphQL request could run. Its `operationName` and its URL prove nothing.

use std::collections::{BTreeSet, HashMap};

use apollo_parser::Parser;
use apollo_parser::cst::{Definition, Selection, SelectionSet};

use super::body::{Content, Field, ReadBody};
use super::json::Json;

/// The keys by which servers look a stored document up.
const ID_KEYS: [&str; 6] = [
    "id",
    "documentId",
    "doc_id",
    "queryId",
    "query_id",
    "extensions.persistedQuery.sha256Hash",
];
const MAX_TOKENS: usize = 100_000;
const MAX_DEPTH: usize = 100;

/// One root field of one operation.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Operation {
    /// `query`, `mutation` or `subscription`.
    pub kind: &'static str,
    pub field: String,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct GraphQl {
    pub operations: BTreeSet<Operation>,
    /// It could run more than `operations`: a persisted query, or a document that cannot be read.
    pub has_unknown: bool,
    /// It carries something besides GraphQL, which the server may act on.
    pub has_other_keys: bool,
    /// A document that cannot be read has the word `mutation` where a definition could start.
    mentions_mutation: bool,
}

impl Operation {
    pub fn is_mutation(&self) -> bool {
        self.kind == "mutation"
    }
}

impl GraphQl {
    pub fn only_reads(&self) -> bool {
        !self.has_unknown && !self.has_other_keys && !self.may_mutate()
    }

    pub fn may_mutate(&self) -> bool {
        self.mentions_mutation || self.operations.iter().any(Operation::is_mutation)
    }

    /// Whether a field names a persisted query.
    pub fn is_id(name: &str) -> bool {
        let batched = name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        ID_KEYS.contains(&batched)
    }

    fn add_document(&mut self, text: &str) {
        match operations(text) {
            Some(operations) => self.operations.extend(operations),
            None => {
                self.has_unknown = true;
                self.mentions_mutation |= may_define_a_mutation(text);
            }
        }
    }

    /// Adds a request or a batch of them. Returns whether any looks like GraphQL.
    fn add_json(&mut self, json: &Json) -> bool {
        match json {
            Json::Array(batch) => (batch.iter()).fold(false, |any, one| self.add_one(one) | any),
            one => self.add_one(one),
        }
    }

    fn add_one(&mut self, json: &Json) -> bool {
        let (mut has_document, mut has_id, mut is_named) = (false, false, false);
        for (key, value) in json.entries() {
            let is_persisted = || (value.entries().iter()).any(|(key, _)| key == "persistedQuery");
            match (key.as_str(), value.text()) {
                ("query", Some(text)) if text.contains('{') => {
                    self.add_document(text);
                    has_document = true;
                }
                ("query", _) => self.has_unknown = true,
                ("extensions", _) if is_persisted() => (has_id, is_named) = (true, true),
                ("operationName", _) => is_named = true,
                ("variables" | "extensions", _) => {}
                (key, _) => {
                    self.has_other_keys = true;
                    has_id |= ID_KEYS.contains(&key);
                    // Some servers ignore the case of a key.
                    self.has_unknown |= key.eq_ignore_ascii_case("query");
                }
            }
        }
        self.has_unknown |= has_id || !has_document;
        let is_own = |key: &str| key == "variables" || ID_KEYS.contains(&key);
        let entries = json.entries();
        // A plain `id` alone is any application's.
        let is_stored = has_id
            && entries.iter().all(|(key, _)| is_own(key))
            && entries.iter().any(|(key, _)| key != "id");
        has_document || is_named || is_stored
    }

    /// Adds the fields of a form or a URL. Returns whether they hold a document.
    fn add_fields(&mut self, fields: &[Field]) -> bool {
        let mut has_document = false;
        for Field { name, value, .. } in fields {
            match name.as_str() {
                "query" if value.contains('{') => {
                    self.add_document(value);
                    has_document = true;
                }
                // An upload, by the multipart request specification.
                "operations" => {
                    has_document |= Json::parse(value).is_some_and(|json| self.add_json(&json));
                }
                "query" | "extensions" => self.has_unknown = true,
                name => self.has_unknown |= ID_KEYS.contains(&name),
            }
        }
        has_document
    }
}

/// None if nothing in the request looks like GraphQL.
pub(super) fn of_request(query: &[Field], body: &ReadBody) -> Option<GraphQl> {
    let mut graphql = GraphQl::default();
    let in_url = graphql.add_fields(query);
    let in_body = match (&body.json, &body.content) {
        (Some(json), _) => graphql.add_json(json),
        (_, Content::Text(text)) if body.is_document => {
            graphql.add_document(text);
            true
        }
        // What is typed into a form's box named `query` must not make the form a read.
        (_, content) => {
            graphql.has_other_keys = true;
            graphql.has_unknown |= *content != Content::Fields;
            graphql.add_fields(&body.fields)
        }
    };
    (in_url || in_body).then_some(graphql)
}

/// The messages of the two GraphQL protocols for WebSockets.
pub(super) fn of_message(body: &ReadBody, protocol: &str) -> Option<GraphQl> {
    let entries = body.json.as_ref()?.entries();
    let all = |wanted| (entries.iter()).filter_map(move |(key, it)| (key == wanted).then_some(it));
    let is_own = |key: &str| matches!(key, "id" | "type" | "payload");
    let mut graphql = GraphQl {
        has_other_keys: all("type").count() > 1 || entries.iter().any(|(key, _)| !is_own(key)),
        ..GraphQl::default()
    };
    let is_graphql = match all("type").next()?.text()? {
        "subscribe" | "start" => all("payload").fold(false, |any, it| graphql.add_one(it) | any),
        // On another socket these words could mean anything.
        "connection_init" | "connection_terminate" | "stop" | "complete" => {
            matches!(protocol, "graphql-ws" | "graphql-transport-ws")
        }
        _ => false,
    };
    is_graphql.then_some(graphql)
}

/// A definition starts the text, or follows another's brace or the line of a comment.
fn may_define_a_mutation(text: &str) -> bool {
    let is_ignored = |c: char| c.is_whitespace() || matches!(c, ',' | '\u{feff}');
    (text.split(['}', '\n', '\r']))
        .any(|part| part.trim_start_matches(is_ignored).starts_with("mutation"))
}

/// None unless the text is an executable document with an operation.
fn operations(text: &str) -> Option<Vec<Operation>> {
    let parser = Parser::new(text).token_limit(MAX_TOKENS);
    let tree = parser.recursion_limit(MAX_DEPTH).parse();
    if tree.errors().len() > 0 {
        return None;
    }
    let (mut roots, mut fragments) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    for definition in tree.document().definitions() {
        match definition {
            Definition::OperationDefinition(operation) => {
                let kind = match operation.operation_type() {
                    Some(word) if word.mutation_token().is_some() => "mutation",
                    Some(word) if word.subscription_token().is_some() => "subscription",
                    _ => "query",
                };
                roots.push((kind, operation.selection_set()?));
            }
            Definition::FragmentDefinition(fragment) => {
                let name = fragment.fragment_name()?.name()?.text().to_string();
                (fragments.entry(name).or_default()).push(fragment.selection_set()?);
            }
            _ => return None,
        }
    }
    let found = root_fields(roots, &fragments)?;
    (!found.is_empty()).then_some(found)
}

/// By their own names and not their aliases, through every fragment.
fn root_fields(
    mut sets: Vec<(&'static str, SelectionSet)>,
    fragments: &HashMap<String, Vec<SelectionSet>>,
) -> Option<Vec<Operation>> {
    let (mut found, mut spread) = (Vec::new(), BTreeSet::new());
    while let Some((kind, set)) = sets.pop() {
        for selection in set.selections() {
            match selection {
                Selection::Field(field) => {
                    let field = field.name()?.text().to_string();
                    found.push(Operation { kind, field });
                }
                Selection::InlineFragment(inline) => sets.push((kind, inline.selection_set()?)),
                Selection::FragmentSpread(named) => {
                    let name = named.fragment_name()?.name()?.text().to_string();
                    let definitions = fragments.get(&name)?;
                    if spread.insert((kind, name)) {
                        sets.extend(definitions.iter().map(|set| (kind, set.clone())));
                    }
                }
            }
        }
    }
    // Clients add it to every selection, and it runs nothing.
    let is_added = |operation: &Operation| operation.field == "__typename";
    let named: BTreeSet<_> = (found.iter().filter(|it| !is_added(it)).map(|it| it.kind)).collect();
    found.retain(|operation| !is_added(operation) || !named.contains(operation.kind));
    Some(found)
}
