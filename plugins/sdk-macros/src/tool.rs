//! `#[tool]`.

use quote::quote;
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::{FnArg, Ident, ItemFn, LitStr};

use crate::syntax::{doc_comment, list};

#[derive(Default)]
pub struct Declared {
    needs: Vec<Ident>,
    may_use: Vec<Ident>,
    positional: Vec<LitStr>,
}

impl Declared {
    pub fn read(&mut self, option: &ParseNestedMeta) -> syn::Result<()> {
        if option.path.is_ident("needs") {
            self.needs = list(option)?;
        } else if option.path.is_ident("may_use") {
            self.may_use = list(option)?;
        } else if option.path.is_ident("positional") {
            self.positional = list(option)?;
        } else {
            return Err(option.error("expected `needs`, `may_use` or `positional`"));
        }
        Ok(())
    }
}

pub fn expand(declared: &Declared, function: &ItemFn) -> syn::Result<proc_macro2::TokenStream> {
    let (ident, visibility) = (&function.sig.ident, &function.vis);
    let name = ident.unraw().to_string();
    let description = doc_comment(&function.attrs);
    if description.is_empty() {
        let message = "a tool needs a doc comment: it is the description that the model reads";
        return Err(syn::Error::new_spanned(ident, message));
    }
    let inputs: Vec<_> = function.sig.inputs.iter().collect();
    let (arguments, call) = match inputs[..] {
        [] => (
            quote!(::tabwarden_sdk::NoArguments),
            quote!({ let _ = arguments; #ident() }),
        ),
        [FnArg::Typed(input)] => {
            let ty = &input.ty;
            (quote!(#ty), quote!(#ident(arguments)))
        }
        _ => {
            let message = "a tool takes one `#[args]` struct, or nothing";
            return Err(syn::Error::new_spanned(&function.sig.inputs, message));
        }
    };
    let Declared {
        needs,
        may_use,
        positional,
    } = declared;
    // A braced struct lives in the type namespace alone, so it can share the
    // function's name, and `export!` can take the function's path.
    Ok(quote! {
        #function

        #[doc(hidden)]
        #[allow(non_camel_case_types)]
        #visibility struct #ident {}

        impl ::tabwarden_sdk::Tool for #ident {
            const NAME: &'static str = #name;
            const DESCRIPTION: &'static str = #description;
            const NEEDS: &'static [::tabwarden_sdk::Capability] = &[#(::tabwarden_sdk::Capability::#needs),*];
            const MAY_USE: &'static [::tabwarden_sdk::Capability] = &[#(::tabwarden_sdk::Capability::#may_use),*];
            const POSITIONAL: &'static [&'static str] = &[#(#positional),*];

            fn schema() -> ::tabwarden_sdk::serde_json::Value {
                ::tabwarden_sdk::schema_of::<#arguments>()
            }

            fn call(arguments: &str) -> ::tabwarden_sdk::Result<::tabwarden_sdk::Reply> {
                let arguments: #arguments = ::tabwarden_sdk::parse_arguments(arguments)?;
                let reply = #call?;
                Ok(reply.into())
            }
        }
    })
}
