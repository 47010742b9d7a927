//! Tools' argument schemas: the plain subset of JSON Schema that every MCP client takes.

mod check;
mod listing;
mod padding;
#[cfg(test)]
mod tests;
mod validate;

use serde_json::{Map, Value};

pub(crate) use self::check::{Checked, check};
pub(crate) use self::listing::listed;
pub(crate) use self::padding::remove_padding;
pub(crate) use self::validate::validate;

pub(crate) type Object = Map<String, Value>;

/// The arguments that the host adds to every tool and takes away again.
pub(crate) const FORCE: &str = "force";
pub(crate) const TOKEN: &str = "_browserToken";

/// Marks a list's items as objects with the arguments of the object around
/// the list. Clients reject `$ref`, and a copy would double the listing.
const LIKE_PARENT: &str = "x-like-parent";
/// Marks a number as milliseconds that the call may take.
const DURATION: &str = "x-duration-ms";

fn properties(schema: &Object) -> Option<&Object> {
    schema.get("properties")?.as_object()
}

pub(crate) fn property<'a>(schema: &'a Object, name: &str) -> Option<&'a Object> {
    properties(schema)?.get(name)?.as_object()
}

pub(crate) fn required(schema: &Object) -> impl Iterator<Item = &str> {
    let names = schema.get("required").and_then(Value::as_array);
    names.into_iter().flatten().filter_map(Value::as_str)
}

fn kind(schema: &Object) -> Option<&str> {
    schema.get("type")?.as_str()
}
