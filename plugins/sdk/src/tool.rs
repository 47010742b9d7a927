//! From a Rust function to the `tools` export.

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error as _};
use serde_json::Value;

use crate::bindings::exports::tabwarden::plugin::tools;
use crate::capability::{Capability, Declares, import_declared, names};
use crate::error::log_panics;
use crate::types::Content;
use crate::{Error, Reply, Result, args};

/// What `#[tool]` makes of a function.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tool",
    label = "this function has no `#[tool]`",
    note = "list hooks apart: `export!(tools = [a, b], hooks = [c])`"
)]
pub trait Tool {
    /// The function's name.
    const NAME: &'static str;
    /// The function's doc comment.
    const DESCRIPTION: &'static str;
    /// The capabilities without which the tool cannot work.
    const NEEDS: &'static [Capability];
    /// The capabilities that some calls use.
    const MAY_USE: &'static [Capability];
    /// The arguments that bare words fill in `tabwarden run`.
    const POSITIONAL: &'static [&'static str];

    /// The JSON Schema of the arguments.
    fn schema() -> Value;

    /// Parses the arguments and calls the function.
    fn call(arguments: &str) -> Result<Reply>;
}

/// The arguments of a tool that takes none.
#[args]
pub struct NoArguments {}

/// Parses a call's arguments, which the host has checked against the schema.
pub fn parse_arguments<T: DeserializeOwned>(arguments: &str) -> Result<T> {
    serde_json::from_str(arguments).map_err(|error| {
        Error::invalid(format!(
            "The arguments are not valid: {error}. Nothing ran."
        ))
    })
}

/// Reads `""`, `0` and `[]` as an absent argument. `#[args(omit_empty)]` applies it to each `Option` field.
pub fn omit_empty<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    let value = Value::deserialize(deserializer)?;
    if value == "" || value == 0 || value.as_array().is_some_and(Vec::is_empty) {
        return Ok(None);
    }
    serde_json::from_value(value).map_err(D::Error::custom)
}

impl<T: Tool> Declares for T {
    const LISTS: [&'static [Capability]; 2] = [T::NEEDS, T::MAY_USE];
}

pub fn describe<T: Tool>() -> tools::Tool {
    import_declared::<T>();
    tools::Tool {
        name: T::NAME.to_owned(),
        description: T::DESCRIPTION.to_owned(),
        input_schema: T::schema().to_string(),
        positional: T::POSITIONAL.iter().map(|&name| name.to_owned()).collect(),
        needs: names(T::NEEDS),
        may_use: names(T::MAY_USE),
    }
}

pub fn run(call: fn(&str) -> Result<Reply>, arguments: &str) -> Result<Vec<Content>, String> {
    log_panics();
    call(arguments)
        .map(|reply| reply.0)
        .map_err(|error| error.to_string())
}
