//! From a Rust function to the `tools` export.

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error as _};
use serde_json::Value;

use crate::bindings::exports::tabwarden::plugin::tools;
use crate::types::Content;
use crate::{Error, Reply, Result, args, host};

// `Capability` and `import_declared`, which build.rs generates from the WIT.
include!(concat!(env!("OUT_DIR"), "/capability.rs"));

/// What `#[tool]` makes of a function.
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

const fn declares<T: Tool>(capability: Capability) -> bool {
    const fn holds(list: &[Capability], wanted: Capability) -> bool {
        matches!(list, [first, rest @ ..] if *first as u8 == wanted as u8 || holds(rest, wanted))
    }
    holds(T::NEEDS, capability) || holds(T::MAY_USE, capability)
}

pub fn describe<T: Tool>() -> tools::Tool {
    import_declared::<T>();
    let names = |list: &[Capability]| list.iter().map(|c| c.name().to_owned()).collect();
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
    // A panic reaches the host as a bare trap, so its message goes to the log first.
    std::panic::set_hook(Box::new(|panic| {
        host::log(host::Level::Error, &panic.to_string())
    }));
    call(arguments)
        .map(|reply| reply.0)
        .map_err(|error| error.to_string())
}

/// Exports `#[tool]` functions as the plugin's tools. Call it once, in `lib.rs`.
#[macro_export]
macro_rules! export {
    ($($tool:path),+ $(,)?) => {
        /// The tools of this plugin.
        pub struct Plugin;

        impl $crate::bindings::exports::tabwarden::plugin::tools::Guest for Plugin {
            fn describe() -> Vec<$crate::bindings::exports::tabwarden::plugin::tools::Tool> {
                vec![$($crate::describe::<$tool>()),+]
            }

            fn call(name: String, arguments: String) -> $crate::Result<Vec<$crate::types::Content>, String> {
                $(if name == <$tool as $crate::Tool>::NAME {
                    return $crate::run(<$tool as $crate::Tool>::call, &arguments);
                })+
                Err(format!("This plugin has no tool named {name}."))
            }
        }

        // Native linkers reject the export names, and unit tests do not need them.
        #[cfg(target_arch = "wasm32")]
        #[allow(unsafe_code)]
        const _: () = {
            $crate::bindings::export_guest!(Plugin);
        };
    };
}
