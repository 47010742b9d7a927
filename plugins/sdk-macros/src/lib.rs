//! The macros of `tabwarden-sdk`. Use them through that crate.

mod hook;
mod script;
mod syntax;
mod tool;

use proc_macro::TokenStream;
use quote::quote;
use syn::{Attribute, Data, DeriveInput, ItemFn, LitStr, Meta, Type};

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
    let mut declared = tool::Declared::default();
    let parser = syn::meta::parser(|option| declared.read(&option));
    syn::parse_macro_input!(options with parser);
    let function = syn::parse_macro_input!(item as ItemFn);
    tool::expand(&declared, &function)
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

/// Makes a function a hook, with the function's name and doc comment.
///
/// | Event | The function takes | And returns a `Result` of |
/// |---|---|---|
/// | `after_load` | `hooks::Load` | `()`, or a line as a `String` or an `Option<String>` |
/// | `before_action` | `hooks::Action` | `hooks::Verdict` |
/// | `before_write` | `hooks::Write` | `hooks::Verdict` |
///
/// It may also take a reference to that, or nothing. `needs = [Input]` after the event lists the
/// capabilities that it uses.
#[proc_macro_attribute]
pub fn hook(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut declared = hook::Declared::default();
    let parser = syn::meta::parser(|option| declared.read(&option));
    syn::parse_macro_input!(options with parser);
    let function = syn::parse_macro_input!(item as ItemFn);
    hook::expand(&declared, &function)
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
