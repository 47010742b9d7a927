//! The macros of `tabwarden-sdk`. Use them through that crate.

mod script;

use proc_macro::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::parse::Parse;
use syn::{
    Attribute, Data, DeriveInput, Expr, FnArg, Ident, ItemFn, Lit, LitStr, Meta, Token, Type,
};

/// The text of a script file, as a `&'static str` for `pinned-script`. The path is relative to the
/// crate's `Cargo.toml`. The script's digest is declared in the built plugin.
#[proc_macro]
pub fn script(path: TokenStream) -> TokenStream {
    script::expand(&syn::parse_macro_input!(path as LitStr))
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

/// Makes a struct a tool's arguments, or an enum a choice among words.
///
/// Field and variant names become camelCase, a field's doc comment becomes its
/// description, and an `Option` is optional. `serde` and `schemars` attributes work.
/// The type's own doc comment is for Rust's readers, and stays out of the schema.
///
/// Strict function calling sends `""`, `0` or `[]` for an argument that it does not use.
/// With `#[args(omit_empty)]`, each `Option` field reads those as `None`.
#[proc_macro_attribute]
pub fn args(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut omit_empty = false;
    let parser = syn::meta::parser(|option| {
        omit_empty = option.path.is_ident("omit_empty");
        match omit_empty {
            true => Ok(()),
            false => Err(option.error("expected `omit_empty`")),
        }
    });
    syn::parse_macro_input!(options with parser);
    let mut item = syn::parse_macro_input!(item as DeriveInput);
    if let (true, Data::Struct(data)) = (omit_empty, &mut item.data) {
        for field in data.fields.iter_mut().filter(|field| is_option(&field.ty)) {
            field.attrs.push(syn::parse_quote!(
                #[serde(default, deserialize_with = "::tabwarden_sdk::omit_empty")]
            ));
        }
    }
    let no_description =
        (!item.attrs.iter().any(sets_description)).then(|| quote!(#[schemars(description = "")]));
    quote! {
        #[derive(::tabwarden_sdk::serde::Deserialize, ::tabwarden_sdk::schemars::JsonSchema)]
        #[serde(crate = "::tabwarden_sdk::serde", rename_all = "camelCase")]
        #[schemars(crate = "::tabwarden_sdk::schemars")]
        #no_description
        #item
    }
    .into()
}

fn is_option(ty: &Type) -> bool {
    matches!(ty, Type::Path(ty) if ty.path.segments.last().is_some_and(|last| last.ident == "Option"))
}

fn sets_description(attribute: &Attribute) -> bool {
    matches!(&attribute.meta, Meta::List(list) if list.path.is_ident("schemars")
        && list.tokens.clone().into_iter().any(|token| token.to_string() == "description"))
}

/// Makes a function a tool, with the function's name and doc comment.
///
/// The function takes one `#[args]` struct or nothing, and returns a `Result` of
/// a `String`, a JSON value or a `Reply`.
///
/// | Option | Meaning |
/// |---|---|
/// | `needs = [PageRead]` | Without these capabilities the call is refused before it starts |
/// | `may_use = [Files]` | Some calls use these. The tool gets no others |
/// | `positional = ["url"]` | What bare words fill in `tabwarden run`; the required arguments by default |
#[proc_macro_attribute]
pub fn tool(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut declared = Declared::default();
    let parser = syn::meta::parser(|option| declared.read(&option));
    syn::parse_macro_input!(options with parser);
    let function = syn::parse_macro_input!(item as ItemFn);
    expand(&declared, &function)
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

#[derive(Default)]
struct Declared {
    needs: Vec<Ident>,
    may_use: Vec<Ident>,
    positional: Vec<LitStr>,
}

impl Declared {
    fn read(&mut self, option: &ParseNestedMeta) -> syn::Result<()> {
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

fn list<T: Parse>(option: &ParseNestedMeta) -> syn::Result<Vec<T>> {
    let value = option.value()?;
    let items;
    syn::bracketed!(items in value);
    Ok(items
        .parse_terminated(T::parse, Token![,])?
        .into_iter()
        .collect())
}

fn expand(declared: &Declared, function: &ItemFn) -> syn::Result<proc_macro2::TokenStream> {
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

/// The doc comment as one paragraph, since its line breaks only fit the source.
fn doc_comment(attributes: &[Attribute]) -> String {
    let lines = attributes
        .iter()
        .filter_map(|attribute| match &attribute.meta {
            Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
                Expr::Lit(syn::ExprLit {
                    lit: Lit::Str(line),
                    ..
                }) => Some(line.value()),
                _ => None,
            },
            _ => None,
        });
    let text = lines.collect::<Vec<_>>().join(" ");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
