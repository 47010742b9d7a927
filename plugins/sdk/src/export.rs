//! The component's exports.

/// Exports the plugin's `#[tool]` and `#[hook]` functions. Call it once, in `lib.rs`.
///
/// | Form | Exports |
/// |---|---|
/// | `export!(a, b)` | Tools |
/// | `export!(hooks = [c, d])` | Hooks |
/// | `export!(tools = [a, b], hooks = [c, d])` | Both |
#[macro_export]
macro_rules! export {
    (tools = [$($tool:path),* $(,)?] $(, hooks = [])? $(,)?) => {
        /// The tools and hooks of this plugin.
        pub struct Plugin;

        impl $crate::bindings::exports::tabwarden::plugin::tools::Guest for Plugin {
            fn describe() -> Vec<$crate::bindings::exports::tabwarden::plugin::tools::Tool> {
                vec![$($crate::describe::<$tool>()),*]
            }

            fn call(name: String, _arguments: String) -> $crate::Result<Vec<$crate::types::Content>, String> {
                $(if name == <$tool as $crate::Tool>::NAME {
                    return $crate::run(<$tool as $crate::Tool>::call, &_arguments);
                })*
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
    ($(tools = [$($tool:path),* $(,)?],)? hooks = [$($hook:path),+ $(,)?] $(,)?) => {
        $crate::export!(tools = [$($($tool),*)?]);

        impl $crate::hooks::Hooks for Plugin {
            const ALL: &'static [$crate::hooks::Entry] = &[$($crate::hooks::Entry::of::<$hook>()),+];
        }

        #[cfg(target_arch = "wasm32")]
        #[allow(unsafe_code)]
        const _: () = {
            $crate::bindings::hooked::export_hooks!(Plugin);
        };
    };
    ($($tool:path),+ $(,)?) => {
        $crate::export!(tools = [$($tool),+]);
    };
    ($($other:tt)*) => {
        compile_error!("write `export!(a, b)`, `export!(hooks = [c])` or `export!(tools = [a, b], hooks = [c])`");
    };
}
