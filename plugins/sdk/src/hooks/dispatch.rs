//! From Rust functions to the `hooks` export.

use std::marker::PhantomData;

use super::{Action, Load, Verdict, Write};
use crate::Result;
use crate::bindings::hooked::exports::tabwarden::plugin::hooks::{self as wit, Event};
use crate::capability::{Capability, Declares, import_declared, names};
use crate::error::log_panics;

/// What `#[hook]` makes of a function.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a hook",
    label = "this function has no `#[hook]`",
    note = "list tools apart: `export!(tools = [a, b], hooks = [c])`"
)]
pub trait Hook {
    const NAME: &'static str;
    const DESCRIPTION: &'static str;
    const NEEDS: &'static [Capability];
    const HANDLER: Handler;
}

#[derive(Clone, Copy)]
pub enum Handler {
    AfterLoad(fn(&Load) -> Result<Option<String>>),
    BeforeAction(fn(&Action) -> Result<Verdict>),
    BeforeWrite(fn(&Write) -> Result<Verdict>),
}

/// One hook in the list that `export!` makes.
pub struct Entry {
    name: &'static str,
    handler: Handler,
    describe: fn() -> wit::Hook,
}

impl Entry {
    pub const fn of<H: Hook>() -> Self {
        Self {
            name: H::NAME,
            handler: H::HANDLER,
            describe: describe::<H>,
        }
    }
}

/// A plugin that has hooks.
pub trait Hooks {
    const ALL: &'static [Entry];
}

impl<P: Hooks> wit::Guest for P {
    fn describe() -> Vec<wit::Hook> {
        P::ALL.iter().map(|entry| (entry.describe)()).collect()
    }

    fn after_load(name: String, load: Load) -> Result<Option<String>, String> {
        match handler::<P>(&name) {
            Some(Handler::AfterLoad(hook)) => run(hook, &load),
            _ => Err(unknown(&name)),
        }
    }

    fn before_action(name: String, action: Action) -> Result<Verdict, String> {
        match handler::<P>(&name) {
            Some(Handler::BeforeAction(hook)) => run(hook, &action),
            _ => Err(unknown(&name)),
        }
    }

    fn before_write(name: String, write: Write) -> Result<Verdict, String> {
        match handler::<P>(&name) {
            Some(Handler::BeforeWrite(hook)) => run(hook, &write),
            _ => Err(unknown(&name)),
        }
    }
}

struct NeedsOf<H>(PhantomData<H>);

impl<H: Hook> Declares for NeedsOf<H> {
    const LISTS: [&'static [Capability]; 2] = [H::NEEDS, &[]];
}

fn describe<H: Hook>() -> wit::Hook {
    import_declared::<NeedsOf<H>>();
    wit::Hook {
        name: H::NAME.to_owned(),
        description: H::DESCRIPTION.to_owned(),
        event: match H::HANDLER {
            Handler::AfterLoad(_) => Event::AfterLoad,
            Handler::BeforeAction(_) => Event::BeforeAction,
            Handler::BeforeWrite(_) => Event::BeforeWrite,
        },
        needs: names(H::NEEDS),
    }
}

fn handler<P: Hooks>(name: &str) -> Option<Handler> {
    let entry = P::ALL.iter().find(|entry| entry.name == name)?;
    Some(entry.handler)
}

fn run<Given, T>(hook: fn(&Given) -> Result<T>, given: &Given) -> Result<T, String> {
    log_panics();
    hook(given).map_err(|error| error.to_string())
}

fn unknown(name: &str) -> String {
    format!("This plugin has no hook named {name} for this event.")
}
