//! Points the bindings macro at the WIT crate, wherever Cargo has put that.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // `tabwarden plugin new` copies both crates into a project, and learns their folders here.
    let macros = env::var("DEP_TABWARDEN_SDK_MACROS_DIR").map_err(io::Error::other)?;
    println!("cargo::metadata=dir={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::metadata=macros_source={macros}");

    let invocation = format!(
        r#"wit_bindgen::generate!({{
            path: {:?},
            world: "plugin",
            pub_export_macro: true,
            export_macro_name: "export_guest",
            default_bindings_module: "::tabwarden_sdk::bindings",
            additional_derives: [PartialEq],
        }});"#,
        tabwarden_wit::DIR
    );
    println!("cargo::rerun-if-changed={}", tabwarden_wit::DIR);
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(Path::new(&out).join("bindings.rs"), invocation)
}
