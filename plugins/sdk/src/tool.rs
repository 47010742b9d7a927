//! From a Rust function to the `tools` export.

use serde::de::DeserializeOwned;

use crate::bindings::exports::tabwarden::plugin::tools;
use crate::types::Content;
use crate::{Error, Reply, Result, args, host};

/// A right that the policy grants or withholds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capability {
    /// Reading the page.
    PageRead,
    /// Reading the console.
    Console,
    /// Screenshots and the viewport.
    Capture,
    /// Opening URLs, history, tabs and closing.
    Navigate,
    /// Mouse, keyboard and dialogs.
    Input,
    /// Input on what the element gate calls red.
    RiskyInput,
    /// Requests with their headers and bodies.
    NetworkRead,
    /// New sessions and saved logins.
    Session,
    /// Uploads, downloads and writing output.
    Files,
    /// The policy's named commands.
    Command,
    /// Running script in the page.
    PageEval,
}

impl Capability {
    /// Its name in the policy.
    pub fn name(self) -> &'static str {
        match self {
            Self::PageRead => "page-read",
            Self::Console => "console",
            Self::Capture => "capture",
            Self::Navigate => "navigate",
            Self::Input => "input",
            Self::RiskyInput => "risky-input",
            Self::NetworkRead => "network-read",
            Self::Session => "session",
            Self::Files => "files",
            Self::Command => "command",
            Self::PageEval => "page-eval",
        }
    }
}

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
    fn schema() -> serde_json::Value;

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

const fn declares<T: Tool>(capability: Capability) -> bool {
    const fn holds(list: &[Capability], wanted: Capability) -> bool {
        matches!(list, [first, rest @ ..] if *first as u8 == wanted as u8 || holds(rest, wanted))
    }
    holds(T::NEEDS, capability) || holds(T::MAY_USE, capability)
}

/// A tool gets only what it both declares and imports. One that passes its rights
/// on through `host::call_tool` never calls them itself, so the linker would drop them.
fn import_declared<T: Tool>() {
    macro_rules! import {
        ($($capability:ident: $function:path),+) => {$(
            if const { declares::<T>(Capability::$capability) } {
                std::hint::black_box($function as *const ());
            }
        )+};
    }
    import!(
        PageRead: crate::page_read::remember,
        Console: crate::console::clear,
        Capture: crate::capture::measure,
        Navigate: crate::navigate::close,
        Input: crate::input::hover,
        NetworkRead: crate::network_read::requests,
        Session: crate::session::create,
        Files: crate::files::read,
        Command: crate::command::run,
        PageEval: crate::page_eval::syntax_error
    );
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
