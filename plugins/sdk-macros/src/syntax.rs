//! Reading what `#[tool]` and `#[hook]` have in common.

use syn::meta::ParseNestedMeta;
use syn::parse::Parse;
use syn::{Attribute, Expr, Lit, Meta, Token};

/// The value of an option such as `needs = [PageRead, Input]`.
pub fn list<T: Parse>(option: &ParseNestedMeta) -> syn::Result<Vec<T>> {
    let value = option.value()?;
    let items;
    syn::bracketed!(items in value);
    Ok(items
        .parse_terminated(T::parse, Token![,])?
        .into_iter()
        .collect())
}

/// The doc comment as one paragraph, since its line breaks only fit the source.
pub fn doc_comment(attributes: &[Attribute]) -> String {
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
