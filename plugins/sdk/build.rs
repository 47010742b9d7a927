//! Generates the parts of the SDK that follow from the WIT: the bindings and the capabilities.

use std::{env, io};

fn main() -> io::Result<()> {
    // `tabwarden plugin new` copies both crates into a project, and learns their folders here.
    let macros = env::var("DEP_TABWARDEN_SDK_MACROS_DIR").map_err(io::Error::other)?;
    println!("cargo::metadata=dir={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::metadata=macros_source={macros}");
    println!("cargo::rerun-if-changed={}", tabwarden_wit::DIR);
    #[cfg(feature = "guest")]
    guest::generate()?;
    Ok(())
}

#[cfg(feature = "guest")]
mod guest {
    use std::path::PathBuf;
    use std::{env, fs, io};

    use heck::ToUpperCamelCase;
    use tabwarden_wit::{CAPABILITIES, DIR, Function, IMPORTS, Interface};
    use wit_bindgen_rust::to_rust_ident;

    pub fn generate() -> io::Result<()> {
        let out = PathBuf::from(env::var("OUT_DIR").map_err(io::Error::other)?);
        fs::write(out.join("bindings.rs"), bindings())?;
        fs::write(out.join("capability.rs"), capability())
    }

    /// The macro takes its path only as a literal, and the WIT is in another crate.
    fn bindings() -> String {
        let every_function: String = IMPORTS
            .iter()
            .flat_map(|interface| interface.functions.iter().map(|f| keep(interface, f)))
            .collect();
        let hooked = tabwarden_wit::hooks_world();
        format!(
            r#"wit_bindgen::generate!({{
                path: {DIR:?},
                world: "plugin",
                pub_export_macro: true,
                export_macro_name: "export_guest",
                default_bindings_module: "::tabwarden_sdk::bindings",
                additional_derives: [PartialEq],
            }});

            /// The optional export.
            pub mod hooked {{
                wit_bindgen::generate!({{
                    path: {DIR:?},
                    inline: {hooked:?},
                    generate_all,
                    pub_export_macro: true,
                    export_macro_name: "export_hooks",
                    default_bindings_module: "::tabwarden_sdk::bindings::hooked",
                    additional_derives: [PartialEq],
                }});
            }}

            /// Makes the component import every function of the WIT, for compatibility tests.
            pub fn import_everything() {{ {every_function} }}"#
        )
    }

    fn capability() -> String {
        let (mut variants, mut names, mut imports) = (String::new(), String::new(), String::new());
        for capability in CAPABILITIES {
            let variant = capability.name.to_upper_camel_case();
            variants += &format!("#[doc = {:?}] {variant},\n", capability.description);
            names += &format!("Self::{variant} => {:?},\n", capability.name);
            if let Some(interface) = IMPORTS.iter().find(|each| each.name == capability.name)
                && let Some(function) = interface.functions.first()
            {
                imports += &format!(
                    "if const {{ declares::<T>(Capability::{variant}) }} {{ {} }}\n",
                    keep(interface, function)
                );
            }
        }
        format!(
            "/// A right that the policy grants or withholds.
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum Capability {{ {variants} }}

            impl Capability {{
                /// Its name in the policy.
                pub fn name(self) -> &'static str {{
                    match self {{ {names} }}
                }}
            }}

            /// A tool or a hook gets only what it both declares and imports. One that passes its rights
            /// on through `host::call_tool` never calls them itself, so the linker would drop them.
            pub(crate) fn import_declared<T: Declares>() {{ {imports} }}"
        )
    }

    /// A statement that keeps the linker from dropping an imported function.
    fn keep(interface: &Interface, function: &Function) -> String {
        let item = match (function.resource, function.name) {
            (None, name) => to_rust_ident(name),
            (Some(resource), "constructor") => format!("{}::new", resource.to_upper_camel_case()),
            (Some(resource), name) => {
                format!(
                    "{}::{}",
                    resource.to_upper_camel_case(),
                    to_rust_ident(name)
                )
            }
        };
        let module = to_rust_ident(interface.name);
        format!(
            "std::hint::black_box(crate::bindings::tabwarden::plugin::{module}::{item} as *const ());\n"
        )
    }
}
