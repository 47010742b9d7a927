//! Pasting a text, or what was last copied in the session.

use secrecy::ExposeSecret;
use serde_json::{Value, json};
use tabwarden_access::{Action, Error, Result};

use super::editor_fill::insert_text;
use super::fields::{copied, learn_password, logged_text, read_back, secret_names};
use super::keyboard::authorize_first_key;
use super::keys::Chord;
use super::operation::{Operation, Receiver, run_in_page};
use crate::bindings::wit::input::Pasted;

pub async fn paste(op: &Operation, reference: Option<&str>, text: Option<&str>) -> Result<Pasted> {
    if text == Some("") {
        return Err(Error::Invalid(
            "There is no text to paste. To empty a field, use fill.".into(),
        ));
    }
    let clip_for = |to: &Receiver| {
        match text {
        Some(text) => {
            let revealed = op.gate.reveal(text, &to.target)?;
            let names = secret_names(text).into_iter().map(String::from).collect();
            Ok((json!({ "text": revealed.expose_secret() }), names))
        }
        None => match copied(op, to)? {
            (Value::Null, _) => Err(Error::Invalid(
                "Nothing has been copied in this session. Copy something first, or give the text to paste.".into(),
            )),
            copied => Ok(copied),
        },
    }
    };
    let describe = |receiver: &Receiver| {
        clip_for(receiver)?;
        let text = text.map(|text| logged_text(text, receiver));
        Ok(("paste into".to_owned(), Action::Paste { text }))
    };
    // It is judged as the key would be.
    let chord = Chord::parse("Control+V")?;
    let (focused, mut input) = authorize_first_key(op, reference, &chord, true, describe).await?;
    let (clip, names): (Value, Vec<String>) = clip_for(&focused)?;
    if let Some(text) = text {
        learn_password(op, &focused, text, false);
    }
    let sent = clip["text"].as_str().unwrap_or_default();
    let secrets = json!({ "names": names, "isWhole": text.is_some() });
    let arguments = (focused.id(), &focused.facts, &clip, secrets, &op.selectors);
    let pasting = focused.frame.call::<bool>("pasteAtFocus", arguments);
    if run_in_page(&mut input, &focused.frame, pasting).await? == Some(false) {
        insert_text(op, &input, sent).await?;
    }
    input.delivered();
    op.settle(&focused.frame).await?;
    let entry = match focused.is_text_field {
        true => read_back(&focused, sent, false, !names.is_empty()).await,
        false => None,
    };
    let receiver = focused
        .element
        .map(|element| element.in_frame(&focused.frame));
    Ok(Pasted { receiver, entry })
}
