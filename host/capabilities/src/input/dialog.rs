//! Answering `alert`, `confirm`, `prompt` and `beforeunload`.

use secrecy::ExposeSecret;
use tabwarden_access::{Action, Error, Result};

use super::operation::Operation;
use crate::bindings::wit::input::Dialog;

pub async fn answer(op: &Operation, accept: bool, text: Option<String>) -> Result<Dialog> {
    let dialog = op
        .tab
        .dialog()
        .ok_or_else(|| Error::Invalid("No dialog is open.".into()))?;
    let (kind, message) = (dialog.kind().to_owned(), dialog.message());
    let (target, main) = (op.gate.dialog(&dialog, accept), dialog.tab().main_frame()?);
    let reveal = || {
        text.as_ref()
            .map(|text| op.gate.reveal(text, &target))
            .transpose()
    };
    reveal()?;
    let step = format!(
        "{} the {kind} dialog \"{message}\"",
        if accept { "accept" } else { "dismiss" }
    );
    let action = Action::Dialog {
        accept,
        message: message.clone(),
        text: text.clone(),
    };
    let mut input = op
        .gate
        .authorize(dialog.tab(), &step, vec![(&target, action)])
        .await?;
    // A one-time code may have expired while a person was asked.
    let revealed = reveal()?;
    dialog
        .answer(
            input.link(),
            accept,
            revealed.as_ref().map(ExposeSecret::expose_secret),
        )
        .await?;
    input.delivered();
    op.settle(&main).await?;
    Ok(Dialog { kind, message })
}
