//! One small tool for each common action, and the answer to a dialog.

use tabwarden_sdk::input::{self, Button, Modifiers};
use tabwarden_sdk::state::{self, After, Snapshot};
use tabwarden_sdk::text::{clip, quote};
use tabwarden_sdk::{Result, args, tool};

use crate::pointer::PointerTarget;
use crate::step::{Plan, Work};

fn perform(work: Work) -> Result<String> {
    crate::perform(
        &Plan {
            work,
            timeout: None,
        },
        Snapshot::Auto,
    )
}

#[args]
pub struct Click {
    /// A ref, CSS or visible text; css= or text= says which
    selector: String,
}

/// Click an element and return what changed.
#[tool(needs = [Input, PageRead], may_use = [RiskyInput])]
pub fn click(args: Click) -> Result<String> {
    perform(Work::Click {
        place: PointerTarget::selector(&args.selector)?,
        button: Button::Left,
        count: 1,
        modifiers: Modifiers::empty(),
    })
}

#[args]
pub struct PressKey {
    key: String,
}

/// Press a key or a chord (Enter, Control+A) on what has the focus.
#[tool(needs = [Input], may_use = [RiskyInput, PageRead])]
pub fn press_key(args: PressKey) -> Result<String> {
    perform(Work::Press(None, args.key))
}

#[args]
pub struct TypeText {
    text: String,
    /// ms between keys
    delay: Option<u32>,
}

/// Type key by key into what has the focus.
#[tool(needs = [Input], may_use = [RiskyInput, PageRead])]
pub fn type_text(args: TypeText) -> Result<String> {
    perform(Work::Type {
        target: None,
        text: args.text,
        delay: args.delay.unwrap_or(0),
    })
}

#[args]
pub struct Drag {
    source: String,
    target: String,
}

/// Drag one element onto another. Each is a ref, CSS or visible text.
#[tool(needs = [Input, PageRead], may_use = [RiskyInput])]
pub fn drag(args: Drag) -> Result<String> {
    perform(Work::Drag(
        PointerTarget::selector(&args.source)?,
        PointerTarget::selector(&args.target)?,
        0,
    ))
}

#[args]
pub struct Answer {
    accept: bool,
    /// For a prompt
    text: Option<String>,
}

/// Accept or dismiss the open alert, confirm, prompt or beforeunload dialog.
#[tool(needs = [Input], may_use = [RiskyInput, PageRead])]
pub fn browser_dialog(args: Answer) -> Result<String> {
    let dialog = input::answer_dialog(args.accept, args.text.as_deref())?;
    let verb = if args.accept { "Accepted" } else { "Dismissed" };
    let done = format!(
        "{verb} the {} dialog {}.",
        dialog.kind,
        quote(&clip(&dialog.message, 200))
    );
    Ok(state::report(&done, After::Action, Snapshot::Auto))
}
