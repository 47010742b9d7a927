//! Filling fields and choosing options.

use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::input::InsertTextParams;
use secrecy::ExposeSecret;
use serde::Deserialize;
use tabwarden_access::{Action, Element, Error, Piece, Result, Secrets, TYPED_PASSWORD};

use super::digit_boxes;
use super::keyboard::type_text;
use super::keys::Chord;
use super::operation::{Inspected, Operation, Receiver, run_in_page};
use crate::bindings::wit::input::{Entry, Held};
use crate::element::Described;

/// What `aimFill` in the page script returns.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Fillable {
    receiver: Inspected,
    /// False for a date, a colour and the like, whose value is set.
    is_typed: bool,
}

/// What `beginFill` returns.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Filling {
    is_set: bool,
    is_one_line: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FieldState {
    element: Described,
    as_sent: bool,
    unchanged: bool,
}

#[derive(Deserialize)]
struct Selection {
    receivers: Vec<Inspected>,
    labels: Vec<String>,
    options: Vec<u32>,
}

pub fn secret_names(text: &str) -> Vec<&str> {
    let name = |piece| match piece {
        Piece::Secret(name) => Some(name),
        Piece::Text(_) => None,
    };
    Secrets::pieces(text).into_iter().filter_map(name).collect()
}

/// The text for the audit log, which never holds a password that the caller spelled out.
pub fn logged_text(text: &str, receiver: &Receiver) -> String {
    match receiver.target.is_password && !Secrets::mentioned(text) {
        true => TYPED_PASSWORD.into(),
        false => text.into(),
    }
}

/// Notes text that the caller spells out into a password field, with what went there before it.
pub fn learn_password(op: &Operation, receiver: &Receiver, text: &str, replaces: bool) {
    let Some(id) = receiver
        .id()
        .filter(|_| receiver.target.is_password && !Secrets::mentioned(text))
    else {
        return;
    };
    let field = (receiver.frame.document(), id);
    let earlier = op.state.lock().typed_password.take();
    let earlier = earlier.filter(|(known, _)| *known == field && !replaces);
    let whole = earlier.map(|(_, typed)| typed).unwrap_or_default() + text;
    op.gate.learn_password(&whole);
    // What was there may have been selected or deleted meanwhile.
    if text.chars().count() > 1 {
        op.gate.learn_password(text);
    }
    op.state.lock().typed_password = Some((field, whole));
}

pub async fn fill(op: &Operation, reference: &str, text: &str) -> Result<Entry> {
    let element = op.tab.element(reference)?;
    let Fillable { receiver, is_typed } =
        element.call("aimFill", (element.id, &op.selectors)).await?;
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
    learn_password(op, &receiver, text, true);
    let mut input = op
        .authorize(
            "fill",
            &receiver,
            Action::Fill {
                text: logged_text(text, &receiver),
            },
        )
        .await?;
    // A one-time code may have expired while a person was asked.
    let revealed = op.gate.reveal(text, &receiver.target)?;
    let (revealed, secrets) = (revealed.expose_secret(), secret_names(text));

    let arguments = (
        field.id,
        revealed,
        &secrets,
        receiver.target.is_password,
        &op.selectors,
    );
    let beginning = field.call::<Filling>("beginFill", arguments);
    // In a text field, a dialog at this point came from the focus, before any text.
    let filling = match is_typed {
        true => Some(beginning.await?),
        false => run_in_page(&mut input, &field.frame, beginning).await?,
    };
    match filling.filter(|filling| !filling.is_set) {
        None => {}
        Some(_) if revealed.is_empty() => {
            let events = Chord::parse("Delete")?.send(&input, true);
            op.confirm(&mut input, &field.frame, events).await?;
        }
        Some(filling) => {
            // A line break sent to a one-line field would submit its form, which nobody has judged.
            let sent = match filling.is_one_line {
                true => revealed.replace(['\r', '\n'], " "),
                false => revealed.to_owned(),
            };
            let events = input.link().run(InsertTextParams::new(sent));
            op.confirm(&mut input, &field.frame, events).await?;
        }
    }
    input.delivered();
    op.settle(&field.frame).await?;
    read_back(&receiver, revealed, true, !secrets.is_empty())
        .await
        .ok_or_else(Error::page_replaced)
}

/// Compares what a field holds with what was sent, as its `whole` content or as a part. None if
/// the receiver is no text field.
pub async fn read_back(
    field: &Receiver,
    sent: &str,
    whole: bool,
    has_secret: bool,
) -> Option<Entry> {
    let before = field.element.clone()?;
    let arguments = (before.id, &field.facts, sent, whole, has_secret);
    let (element, held) = match field
        .frame
        .call::<Option<FieldState>>("fieldState", arguments)
        .await
    {
        Ok(Some(state)) if state.as_sent => (state.element, Held::AsSent),
        Ok(Some(state)) if state.unchanged => (state.element, Held::Unchanged),
        Ok(Some(state)) => (state.element, Held::Altered),
        Ok(None) | Err(_) => (before, Held::Gone),
    };
    Some(Entry {
        field: element.in_frame(&field.frame),
        held,
    })
}

pub async fn select(op: &Operation, reference: &str, indexes: &[u32]) -> Result<()> {
    let list = op.tab.element(reference)?;
    let Selection {
        receivers,
        mut labels,
        options,
    } = list
        .call("aimSelect", (list.id, indexes, &op.selectors))
        .await?;
    let receivers = receivers
        .into_iter()
        .map(|inspected| op.receiver(&list.frame, inspected));
    let receivers: Vec<Receiver> = receivers.collect::<Result<_>>()?;
    let first = receivers
        .first()
        .ok_or_else(|| Error::Invalid("Name an option to select.".into()))?;
    let step = format!("select {labels:?} in {}", first.mention());
    // Each option is judged. The first record lists them all.
    let parts = receivers.iter().map(|receiver| {
        (
            &receiver.target,
            Action::Select {
                labels: std::mem::take(&mut labels),
                indexes: Vec::new(),
            },
        )
    });
    let mut input = op.authorize_all(&step, parts.collect()).await?;
    run_in_page(
        &mut input,
        &list.frame,
        list.call::<()>("finishSelect", (list.id, options)),
    )
    .await?;
    input.delivered();
    op.settle(&list.frame).await
}
