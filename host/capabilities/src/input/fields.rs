//! What all text input to a field shares, and choosing options.

use serde::Deserialize;
use serde_json::Value;
use tabwarden_access::{Action, Error, Piece, Result, Secrets, TYPED_PASSWORD};

use super::operation::{Inspected, Operation, Receiver, run_in_page};
use crate::bindings::wit::input::{Entry, Held};
use crate::element::Described;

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

/// What was last copied, if it may go there, and the names of the secrets in it. Null if there is nothing.
pub fn copied(op: &Operation, to: &Receiver) -> Result<(Value, Vec<String>)> {
    let clipboard = op.state.lock().clipboard.clone();
    op.gate
        .release_clip(&clipboard.unwrap_or_default(), &to.target)
}

/// Arms the guard for more keys of a fill. False if the field has lost the focus.
pub async fn arm_field(op: &Operation, field: &Receiver) -> Result<bool> {
    let arguments = (field.id(), field.target.is_password, &op.selectors);
    let armed: Option<Inspected> = field.frame.call("armField", arguments).await?;
    op.forget_acks();
    let armed = armed.map(|armed| op.receiver(&field.frame, armed));
    Ok(armed.transpose()?.is_some())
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
