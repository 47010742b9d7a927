//! `#[hook]`.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::spanned::Spanned;
use syn::{Error, FnArg, Ident, ItemFn, ReturnType, Signature};

use crate::syntax::{doc_comment, list};

/// An event's option, and the names of its items in `tabwarden_sdk::hooks`.
struct Event {
    option: &'static str,
    handler: &'static str,
    given: &'static str,
    answer: &'static str,
    /// The usual return type, for messages.
    returns: &'static str,
}

const EVENTS: &[Event] = &[
    Event {
        option: "after_load",
        handler: "AfterLoad",
        given: "Load",
        answer: "LoadAnswer",
        returns: "Result<Option<String>>",
    },
    Event {
        option: "before_action",
        handler: "BeforeAction",
        given: "Action",
        answer: "GuardAnswer",
        returns: "Result<Verdict>",
    },
    Event {
        option: "before_write",
        handler: "BeforeWrite",
        given: "Write",
        answer: "GuardAnswer",
        returns: "Result<Verdict>",
    },
];

#[derive(Default)]
pub struct Declared {
    event: Option<&'static Event>,
    needs: Vec<Ident>,
}

impl Declared {
    pub fn read(&mut self, option: &ParseNestedMeta) -> syn::Result<()> {
        if option.path.is_ident("needs") {
            self.needs = list(option)?;
            return Ok(());
        }
        let event =
            (EVENTS.iter().find(|it| option.path.is_ident(it.option))).ok_or_else(|| {
                option.error("expected `after_load`, `before_action`, `before_write` or `needs`")
            })?;
        match self.event.replace(event) {
            Some(_) => Err(option.error("a hook has one event: write a function for each")),
            None => Ok(()),
        }
    }
}

pub fn expand(declared: &Declared, function: &ItemFn) -> syn::Result<TokenStream> {
    let (ident, visibility) = (&function.sig.ident, &function.vis);
    let event = declared.event.ok_or_else(|| {
        let message = "a hook needs its event: `#[hook(after_load)]`, `#[hook(before_action)]` or `#[hook(before_write)]`";
        Error::new(Span::call_site(), message)
    })?;
    let description = doc_comment(&function.attrs);
    if description.is_empty() {
        let message = "a hook needs a doc comment: `plugin add` shows it to whoever installs it";
        return Err(Error::new_spanned(ident, message));
    }
    let call = call(event, &function.sig)?;
    let (name, needs) = (ident.unraw().to_string(), &declared.needs);
    let handler = format_ident!("{}", event.handler);
    // As for a tool, the struct shares the function's name.
    Ok(quote! {
        #function

        #[doc(hidden)]
        #[allow(non_camel_case_types)]
        #visibility struct #ident {}

        impl ::tabwarden_sdk::hooks::Hook for #ident {
            const NAME: &'static str = #name;
            const DESCRIPTION: &'static str = #description;
            const NEEDS: &'static [::tabwarden_sdk::Capability] = &[#(::tabwarden_sdk::Capability::#needs),*];
            const HANDLER: ::tabwarden_sdk::hooks::Handler = ::tabwarden_sdk::hooks::Handler::#handler(#call);
        }
    })
}

/// A closure that calls the function. Its spans put an error about a type on that type.
fn call(event: &Event, signature: &Signature) -> syn::Result<TokenStream> {
    let ident = &signature.ident;
    let misshapen = |span: Span, problem: &str| {
        let (given, returns) = (event.given, event.returns);
        let parameter = given.to_lowercase();
        let message = format!("{problem}: write `fn {ident}({parameter}: {given}) -> {returns}`");
        Err(Error::new(span, message))
    };
    if let Some(keyword) = signature.asyncness {
        return misshapen(keyword.span, "a hook cannot be `async`");
    }
    if let Some(generic) = signature.generics.type_params().next() {
        return misshapen(generic.span(), "a hook cannot be generic");
    }
    let ReturnType::Type(_, returned) = &signature.output else {
        return misshapen(ident.span(), "a hook returns a `Result`");
    };
    let given = Ident::new("_given", Span::mixed_site());
    let argument = match signature.inputs.iter().collect::<Vec<_>>()[..] {
        [] => quote!(),
        [FnArg::Typed(input)] => {
            let (ty, expected) = (&input.ty, format_ident!("{}", event.given));
            quote_spanned!(ty.span()=>
                <#ty as ::tabwarden_sdk::hooks::Argument<'_, ::tabwarden_sdk::hooks::#expected>>::take(#given)
            )
        }
        _ => return misshapen(signature.inputs.span(), "a hook takes its event alone"),
    };
    let answer = format_ident!("{}", event.answer);
    Ok(quote_spanned!(returned.span()=>
        |#given| <#returned as ::tabwarden_sdk::hooks::#answer>::answer(#ident(#argument))
    ))
}
