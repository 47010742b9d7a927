//! Replacing a field's content, in the way that its kind of field takes notice of.

use std::time::Duration;

use secrecy::ExposeSecret;
use serde::Deserialize;
use tabwarden_access::{Action, Element, Error, Input, Result};
use tabwarden_cdp::input::InsertTextParams;

use super::fields::{arm_field, learn_password, logged_text, read_back, secret_names};
use super::keyboard::type_text;
use super::keys::Chord;
use super::operation::{Inspected, Operation, Receiver, run_in_page};
use super::shortcuts::KeyContext;
use super::{digit_boxes, editor_fill, slider};
use crate::bindings::wit::input::Entry;

/// A longer text is entered at once even where a field listens only to keys.
const MAX_TYPED_CHARS: usize = 200;

/// What `aimFill` in the page script returns.
#[derive(Deserialize)]
struct Fillable {
    receiver: Inspected,
    kind: Kind,
    context: KeyContext,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Text,
    /// Text, in a field that listens only to keys.
    #[serde(skip)]
    Keys,
    /// A date, a colour or the like, whose value is set.
    Value,
    Range,
    /// A slider that a script draws.
    Slider,
    Editor,
}

/// What `beginFill` returns.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Filling {
    is_one_line: bool,
    is_empty: bool,
}

impl Kind {
    /// For the audit log, where a plain fill would not repeat it.
    fn via(self) -> Option<String> {
        match self {
            Self::Text | Self::Value => None,
            Self::Keys => Some("keys".into()),
            Self::Range => Some("range".into()),
            Self::Slider => Some("slider".into()),
            Self::Editor => Some("paste".into()),
        }
    }
}

pub async fn fill(op: &Operation, reference: &str, text: &str) -> Result<Entry> {
    let element = op.tab.element(reference)?;
    let aiming = element.call::<Fillable>("aimFill", (element.id, &op.selectors));
    let (aimed, needs_keys) = futures::join!(aiming, listens_only_to_keys(&element));
    let Fillable {
        receiver,
        kind,
        context,
    } = aimed?;
    let receiver = op.receiver(&element.frame, receiver)?;
    let field = Element {
        id: receiver.id().ok_or_else(Error::page_replaced)?,
        ..element
    };
    let revealed = op.gate.reveal(text, &receiver.target)?;
    let boxes = digit_boxes::find(&receiver, text, revealed.expose_secret()).await?;
    // A typed line end would press Enter, which filling never does.
    if !boxes.is_empty() && !revealed.expose_secret().ends_with('\n') {
        let typed = type_text(op, Some(reference), text, Duration::ZERO).await?;
        return typed.ok_or_else(Error::page_replaced);
    }
    let kind = match kind {
        Kind::Text if needs_keys && can_be_typed(revealed.expose_secret()) => Kind::Keys,
        kind => kind,
    };
    learn_password(op, &receiver, text, true);
    let action = Action::Fill {
        text: logged_text(text, &receiver),
        via: kind.via(),
    };
    let mut input = op.authorize("fill", &receiver, action).await?;
    // A one-time code may have expired while a person was asked.
    let revealed = op.gate.reveal(text, &receiver.target)?;
    let (revealed, secrets) = (revealed.expose_secret(), secret_names(text));

    let is_password = receiver.target.is_password;
    let arguments = (field.id, revealed, &secrets, is_password, &op.selectors);
    let begin = || field.call::<Filling>("beginFill", arguments);
    match kind {
        // A dialog as these begin came from the focus, before any text.
        Kind::Text => insert(op, &mut input, &receiver, begin().await?, revealed).await?,
        Kind::Keys => type_over(op, &mut input, &receiver, begin().await?, revealed).await?,
        Kind::Value | Kind::Range => {
            if run_in_page(&mut input, &field.frame, begin())
                .await?
                .is_some()
            {
                // The value is set, and the page may have moved on.
                let _ = release_a_key(op, &mut input, &receiver, kind).await;
            }
        }
        Kind::Slider => slider::slide(op, &mut input, &receiver, &field, revealed).await?,
        Kind::Editor => {
            let editor = editor_fill::Editor {
                op,
                receiver: &receiver,
                field: &field,
                context,
            };
            editor.fill(&mut input, revealed, &secrets).await?
        }
    }
    if kind != Kind::Editor {
        input.delivered();
        op.settle(&field.frame).await?;
    }
    read_back(&receiver, revealed, true, !secrets.is_empty())
        .await
        .ok_or_else(Error::page_replaced)
}

/// Whether it is a field with a listener of its own for keys, and none for its text.
async fn listens_only_to_keys(element: &Element) -> bool {
    let asking = element.frame.listened_events("textControl", element.id);
    let events = asking.await.ok().flatten().unwrap_or_default();
    let hears = |kinds: &[&str]| events.iter().any(|event| kinds.contains(&event.as_str()));
    hears(&["keydown", "keypress", "keyup"]) && !hears(&["input", "beforeinput"])
}

fn can_be_typed(text: &str) -> bool {
    text.chars().nth(MAX_TYPED_CHARS).is_none() && !text.contains(char::is_control)
}

async fn insert(
    op: &Operation,
    input: &mut Input,
    field: &Receiver,
    filling: Filling,
    text: &str,
) -> Result<()> {
    if text.is_empty() {
        let events = Chord::parse("Delete")?.send(input, true);
        return op.confirm(input, &field.frame, events).await;
    }
    // A line break sent to a one-line field would submit its form, which nobody has judged.
    let sent = match filling.is_one_line {
        true => text.replace(['\r', '\n'], " "),
        false => text.to_owned(),
    };
    let text = input.link().run(InsertTextParams::new(sent));
    // For a listener further out that reads the field at each key.
    let key = Chord::unidentified().send(input, true);
    op.confirm(input, &field.frame, futures::future::try_join(text, key))
        .await
}

/// It stops where the field loses the focus, and the field's content then tells how far it got.
async fn type_over(
    op: &Operation,
    input: &mut Input,
    field: &Receiver,
    filling: Filling,
    text: &str,
) -> Result<()> {
    let erase = (!filling.is_empty || text.is_empty()).then(|| Chord::parse("Backspace"));
    let chords = erase
        .transpose()?
        .into_iter()
        .chain(text.chars().map(Chord::typing));
    for (done, chord) in chords.enumerate() {
        if done > 0 && !arm_field(op, field).await.unwrap_or(false) {
            break;
        }
        let events = chord.send(input, true);
        match op.confirm(input, &field.frame, events).await {
            Err(Error::NotReady(_)) if done > 0 => break,
            outcome => outcome?,
        }
    }
    Ok(())
}

/// For a page that takes a value when a key goes up. An arrow that was never down moves nothing.
async fn release_a_key(
    op: &Operation,
    input: &mut Input,
    field: &Receiver,
    kind: Kind,
) -> Result<()> {
    let (down, arrow) = (Chord::unidentified().key, Chord::parse("ArrowRight")?.key);
    if !arm_field(op, field).await? {
        return Ok(());
    }
    let up = if kind == Kind::Range { &arrow } else { &down };
    let events = futures::future::try_join(down.hold(input, 1), up.release(input));
    op.confirm(input, &field.frame, events).await
}
