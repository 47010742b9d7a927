//! Points the bindings at the WIT, and links each of its interfaces.

use std::path::PathBuf;
use std::{env, fs, io};

/// The runtime implements it, since it is about the call and asks for no right.
const OF_THE_RUNTIME: &str = "host";

#[expect(clippy::disallowed_methods, reason = "it runs at build time")]
fn main() -> io::Result<()> {
    let links: String = tabwarden_wit::IMPORTS
        .iter()
        .filter(|interface| interface.name != OF_THE_RUNTIME)
        .map(|interface| {
            let module = interface.name.replace('-', "_");
            format!("wit::r#{module}::add_to_linker::<T, HasSelf<Imports>>(linker, imports)?;\n")
        })
        .collect();
    // The macro takes its path only as a literal, and the WIT is in another crate.
    let source = format!(
        "wasmtime::component::bindgen!({{
            path: {dir:?},
            world: \"plugin\",
            imports: {{ default: async | trappable }},
            exports: {{ default: async }},
        }});

        /// The optional export.
        pub mod hooked {{
            wasmtime::component::bindgen!({{
                path: {dir:?},
                inline: {hooked:?},
                exports: {{ default: async }},
            }});
        }}

        /// Lets components import every capability.
        pub fn add_to_linker<T: Send + 'static>(
            linker: &mut Linker<T>,
            imports: fn(&mut T) -> &mut Imports,
        ) -> wasmtime::Result<()> {{
            {links}
            Ok(())
        }}",
        dir = tabwarden_wit::DIR,
        hooked = tabwarden_wit::hooks_world(),
    );
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("bindings.rs"), source)
}
