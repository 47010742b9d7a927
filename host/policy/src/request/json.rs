//! JSON that keeps a repeated key, since servers differ on which of its values counts.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

const MAX_NAME_BYTES: usize = 1000;

#[derive(Debug, Clone)]
pub(super) enum Json {
    /// A string, a number or a boolean as text. Null is empty.
    Scalar(String),
    Array(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    /// None unless the text is an object or an array.
    pub fn parse(text: &str) -> Option<Self> {
        let json = serde_json::from_str(text).ok()?;
        (!matches!(json, Self::Scalar(_))).then_some(json)
    }

    pub fn entries(&self) -> &[(String, Json)] {
        match self {
            Self::Object(entries) => entries,
            _ => &[],
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Scalar(text) => Some(text),
            _ => None,
        }
    }

    /// Visits each scalar with its dotted name, such as `items.0.id`, until `visit` returns None
    /// or a name is too long.
    pub fn each_scalar(
        &self,
        name: &str,
        visit: &mut impl FnMut(&str, &str) -> Option<()>,
    ) -> Option<()> {
        let inner = |key: &dyn fmt::Display| match name {
            "" => key.to_string(),
            _ => format!("{name}.{key}"),
        };
        match self {
            // Each level below would copy it.
            _ if name.len() > MAX_NAME_BYTES => None,
            Self::Scalar(text) => visit(name, text),
            // Clearing a list is a change too.
            Self::Array(items) if items.is_empty() && !name.is_empty() => visit(name, "[]"),
            Self::Object(entries) if entries.is_empty() && !name.is_empty() => visit(name, "{}"),
            Self::Array(items) => (items.iter().enumerate())
                .try_for_each(|(index, item)| item.each_scalar(&inner(&index), visit)),
            Self::Object(entries) => {
                (entries.iter()).try_for_each(|(key, value)| value.each_scalar(&inner(key), visit))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(JsonVisitor)
    }
}

struct JsonVisitor;

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),+) => {$(
        fn $method<E>(self, value: $type) -> Result<Json, E> {
            Ok(Json::Scalar(value.to_string()))
        }
    )+};
}

impl<'de> Visitor<'de> for JsonVisitor {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    visit_scalars!(visit_str: &str, visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64);

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Scalar(String::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Json, A::Error> {
        let items = std::iter::from_fn(|| access.next_element().transpose());
        items.collect::<Result<_, _>>().map(Json::Array)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Json, A::Error> {
        let entries = std::iter::from_fn(|| access.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(Json::Object)
    }
}
