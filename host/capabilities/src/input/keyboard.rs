//! Pressing keys and typing. Each key is judged by what has the focus as it is sent.

use std::time::Duration;

use secrecy::ExposeSecret;
use serde::Deserialize;
use serde_json::{Value, json};
use tabwarden_access::{Action, Error, Gesture, Input, PAGE_TIMEOUT, Result};

use super::digit_boxes;
use super::fields::{copied, learn_password, logged_text, read_back, secret_names};
use super::keys::Chord;
use super::operation::{Inspected, Operation, Receiver};
use super::shortcuts::{self, KeyContext};
use crate::bindings::wit::input::{Element, Entry};

/// What `aimKey` in the page script returns.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum FocusTarget {
    /// With the id of the element that holds it.
    Frame(u32),
    Receiver(Box<KeyTarget>),
}

#[derive(Deserialize)]
struct KeyTarget {
    receiver: Inspected,
    context: KeyContext,
}

/// A key as the page script takes it.
fn stroke(chord: &Chord) -> Value {
    let gesture = match chord.key.name.as_str() {
        "Enter" => Gesture::Enter,
        " " => Gesture::Space,
        _ => Gesture::Key,
    };
    json!({ "gesture": gesture, "key": chord.name() })
}

/// The chord that does in this browser what `key` is meant to, and its name for the log.
async fn chord_to_send(
    op: &Operation,
    reference: Option<&str>,
    key: &str,
) -> Result<(Chord, String)> {
    let asked = Chord::parse(key)?;
    if !shortcuts::depends_on_platform(&asked) {
        return Ok((asked, key.into()));
    }
    let (_, context) = match reference {
        Some(reference) => aim_at(op, &op.tab.element(reference)?, &asked, false).await?,
        None => focused_in_context(op, &asked).await?,
    };
    let chord = shortcuts::for_platform(&asked, context);
    if asked.is_portable || chord.name() == asked.name() {
        return Ok((chord, key.into()));
    }
    let name = chord.name();
    let remark = format!(
        "{} was sent as {name}, which does that on this browser's system.",
        asked.name()
    );
    op.state.lock().remark = Some(remark);
    Ok((chord, name))
}

pub async fn press(op: &Operation, reference: Option<&str>, key: &str) -> Result<Option<Element>> {
    let (chord, key) = chord_to_send(op, reference, key).await?;
    let paste = |to: &Receiver| chord.pastes().then(|| copied(op, to)).transpose();
    let describe = |receiver: &Receiver| {
        paste(receiver)?;
        Ok(
            match receiver.target.is_password && chord.key.name.chars().count() == 1 {
                true => (
                    "press a key on".to_owned(),
                    Action::Press {
                        key: "[hidden]".into(),
                    },
                ),
                false => (
                    format!("press {key} on"),
                    Action::Press { key: key.clone() },
                ),
            },
        )
    };
    let (focused, mut input) = authorize_first_key(op, reference, &chord, false, describe).await?;
    if let Some((clip, secrets)) = paste(&focused)? {
        focused
            .frame
            .call::<()>("offerPaste", (clip, secrets))
            .await?;
    }
    if let Some(text) = chord
        .key
        .text
        .as_ref()
        .filter(|text| !text.contains(char::is_control))
    {
        learn_password(op, &focused, text, false);
    }
    let events = chord.send(&input, false);
    op.confirm(&mut input, &focused.frame, events).await?;
    input.delivered();
    op.settle(&focused.frame).await?;
    if focused.is_text_field && shortcuts::selects_all(&chord) {
        let keeping = focused
            .frame
            .call::<()>("keepSelectedDocument", (focused.id(),));
        let _ = keeping.await;
    }
    Ok(focused
        .element
        .map(|element| element.in_frame(&focused.frame)))
}

pub async fn type_text(
    op: &Operation,
    reference: Option<&str>,
    text: &str,
    delay: Duration,
) -> Result<Option<Entry>> {
    let text = &text.replace("\r\n", "\n");
    let first = (text.chars().next()).ok_or_else(|| {
        Error::Invalid("There is no text to type. To empty a field, use fill.".into())
    })?;
    let describe = |receiver: &Receiver| {
        op.gate.reveal(text, &receiver.target)?;
        Ok((
            "type into".to_owned(),
            Action::Type {
                text: logged_text(text, receiver),
            },
        ))
    };
    let (field, input) =
        authorize_first_key(op, reference, &Chord::typing(first), true, describe).await?;
    let revealed = op.gate.reveal(text, &field.target)?;
    let (typed, has_secret) = (revealed.expose_secret(), !secret_names(text).is_empty());
    let boxes = digit_boxes::find(&field, text, typed).await?;
    let mut typing = Typing {
        op,
        text,
        typed,
        focused: field.clone(),
        input,
        is_midway: false,
    };
    if boxes.is_empty() {
        typing.enter_field(0).await?;
    }
    for (done, (offset, character)) in typed.char_indices().enumerate() {
        let chord = Chord::typing(character);
        let step = async {
            if done > 0 || character != first {
                tokio::time::sleep(delay).await;
                if let Some(id) = boxes.get(done) {
                    let arguments = (id, secret_names(text));
                    field.frame.call::<()>("enterDigitBox", arguments).await?;
                }
                typing.follow_focus(&chord, offset).await?;
            }
            let events = chord.send(&typing.input, true);
            typing.is_midway = true;
            op.confirm(&mut typing.input, &typing.focused.frame, events)
                .await
        };
        let outcome = step.await;
        typing.is_midway &= done > 0 || typing.input.is_sent;
        outcome.map_err(|error| match error {
            Error::Refused(_) => error,
            _ if done == 0 => error,
            _ if has_secret => Error::Failed(format!("Typing stopped part of the way: {error}")),
            _ => Error::Failed(format!(
                "Typing stopped after {done} of {} characters: {error}",
                typed.chars().count()
            )),
        })?;
        typing.input.delivered();
    }
    typing.is_midway = false;
    op.settle(&typing.focused.frame).await?;
    if !field.is_text_field {
        return Ok(None);
    }
    let sent = match boxes.is_empty() {
        true => typed.trim_end_matches(['\n', '\t']),
        false => &typed[..1],
    };
    Ok(read_back(&field, sent, false, has_secret).await)
}

struct Typing<'a> {
    op: &'a Operation,
    /// As the caller wrote it, and with its secrets filled in.
    text: &'a str,
    typed: &'a str,
    focused: Receiver,
    input: Input,
    /// Whether some keys have been sent, and not all.
    is_midway: bool,
}

impl Drop for Typing<'_> {
    fn drop(&mut self) {
        if self.is_midway {
            self.input.note_interruption();
        }
    }
}

impl Typing<'_> {
    /// Aims the key at `offset`. Keys that only add to the same field need no new decision.
    async fn follow_focus(&mut self, chord: &Chord, offset: usize) -> Result<()> {
        let (op, next) = (self.op, focused(self.op, chord).await?);
        let identity =
            |each: &Receiver| (each.frame.document(), each.id(), each.target.is_password);
        let has_moved = identity(&next) != identity(&self.focused);
        let is_plain_key = [&next, &self.focused]
            .iter()
            .all(|each| each.target.gesture == Gesture::Key);
        // A guard is told of the text in parts.
        let starts_part = op.gate.has_guards() && self.typed[..offset].ends_with(char::is_control);
        if has_moved || !next.is_text_field || !is_plain_key || starts_part {
            // A secret is checked again wherever the focus takes it.
            op.gate.reveal(self.text, &next.target)?;
            self.input.withdraw(None);
            let parts = self.typed[..offset].matches(char::is_control).count();
            op.gate.set_typed_parts(parts);
            // The first record has the whole text.
            self.input = op
                .authorize(
                    "type into",
                    &next,
                    Action::Type {
                        text: String::new(),
                    },
                )
                .await?;
        }
        self.focused = next;
        if has_moved {
            self.enter_field(offset).await?;
        }
        op.forget_acks();
        Ok(())
    }

    /// Before the first key in a field, since its page may echo each one.
    async fn enter_field(&self, offset: usize) -> Result<()> {
        let secrets = secret_names(self.text);
        let line = self.typed[offset..]
            .split(char::is_control)
            .next()
            .unwrap_or_default();
        match self.focused.id().filter(|_| self.focused.is_text_field) {
            Some(id) if !secrets.is_empty() => {
                self.focused
                    .frame
                    .call("expectSecrets", (id, secrets, self.typed))
                    .await?
            }
            _ => learn_password(self.op, &self.focused, line, false),
        }
        Ok(())
    }
}

/// The target is judged before it is given the focus, so that a refusal changes nothing, and again
/// if the focus ends up elsewhere. `describe` returns the step's verb and the action to record.
pub async fn authorize_first_key(
    op: &Operation,
    reference: Option<&str>,
    chord: &Chord,
    typing: bool,
    describe: impl Fn(&Receiver) -> Result<(String, Action)>,
) -> Result<(Receiver, Input)> {
    let mut early = None;
    if let Some(reference) = reference {
        let element = op.tab.element(reference)?;
        let (receiver, _) = aim_at(op, &element, chord, typing).await?;
        let (verb, action) = describe(&receiver)?;
        let input = op.authorize(&verb, &receiver, action).await?;
        let arguments = (element.id, typing, false, stroke(chord), &op.selectors);
        element.call::<()>("focusOn", arguments).await?;
        early = Some((receiver, input));
    }
    let focused = focused(op, chord).await?;
    match early {
        Some((judged, _)) if judged.frame != focused.frame => {
            Err(Error::NotReady("its frame did not get the focus".into()))
        }
        Some((judged, input)) if judged.target == focused.target => Ok((focused, input)),
        early => {
            drop(early);
            let (verb, action) = describe(&focused)?;
            let input = op.authorize(&verb, &focused, action).await?;
            Ok((focused, input))
        }
    }
}

/// What would get a key that is meant for `element`. It changes nothing.
async fn aim_at(
    op: &Operation,
    element: &tabwarden_access::Element,
    chord: &Chord,
    typing: bool,
) -> Result<(Receiver, KeyContext)> {
    let arguments = (element.id, typing, true, stroke(chord), &op.selectors);
    let target: KeyTarget = element.call("focusOn", arguments).await?;
    Ok((
        op.receiver(&element.frame, target.receiver)?,
        target.context,
    ))
}

/// Follows the focus down through frames, and arms the guard for what has it.
async fn focused(op: &Operation, chord: &Chord) -> Result<Receiver> {
    Ok(focused_in_context(op, chord).await?.0)
}

async fn focused_in_context(op: &Operation, chord: &Chord) -> Result<(Receiver, KeyContext)> {
    let mut frame = op.tab.main_frame()?;
    loop {
        frame.find_closed_roots(PAGE_TIMEOUT).await?;
        match frame.call("aimKey", (stroke(chord), &op.selectors)).await? {
            FocusTarget::Receiver(target) => {
                return Ok((op.receiver(&frame, target.receiver)?, target.context));
            }
            FocusTarget::Frame(owner) => {
                let child = frame
                    .children()
                    .await?
                    .into_iter()
                    .find(|child| child.0 == owner);
                frame = child.ok_or_else(Error::page_replaced)?.1;
            }
        }
    }
}
