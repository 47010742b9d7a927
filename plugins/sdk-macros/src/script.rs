//! Embeds a script, and declares its digest where the host reads it without running the plugin.

use std::path::Path;
use std::{env, fs};

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use sha2::{Digest, Sha256};
use syn::LitStr;

pub fn expand(path: &LitStr) -> syn::Result<TokenStream> {
    let root = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    let file = Path::new(&root).join(path.value());
    let source = fs::read(&file).map_err(|error| {
        let message = format!("cannot read {}: {error}", file.display());
        syn::Error::new_spanned(path, message)
    })?;
    let hash = Sha256::digest(source);
    let digits: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
    let line = format!("sha256:{digits}\n");
    let (length, line) = (line.len(), Literal::byte_string(line.as_bytes()));
    // The linker joins the sections of one name. `include_str!` makes cargo watch the file.
    Ok(quote! {{
        #[cfg(target_arch = "wasm32")]
        #[allow(unsafe_code)]
        #[unsafe(link_section = "tabwarden:scripts")]
        static DECLARED: [u8; #length] = *#line;
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", #path))
    }})
}
