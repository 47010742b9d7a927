//! Replacing the document of an editor that draws its text itself.

use tabwarden_access::{Element, Error, Input, PAGE_TIMEOUT, Result};
use tabwarden_cdp::input::InsertTextParams;

use super::fields::arm_field;
use super::keys::Chord;
use super::operation::{Operation, Receiver, run_in_page};
use super::shortcuts::{self, KeyContext};

pub struct Editor<'a> {
    pub op: &'a Operation,
    pub receiver: &'a Receiver,
    /// The element that takes its keys.
    pub field: &'a Element,
    pub context: KeyContext,
}

impl Editor<'_> {
    /// Returns once the page has settled, and the document is ready to be read back.
    pub async fn fill(&self, input: &mut Input, text: &str, secrets: &[&str]) -> Result<()> {
        let Self { op, field, .. } = self;
        let is_known: bool = field.call("beginEditorFill", (field.id,)).await?;
        if !is_known {
            self.press(input, &shortcuts::select_all(self.context))
                .await?;
        }
        let pasting = field.call::<bool>("pasteDocument", (field.id, text, secrets, is_known));
        match run_in_page(input, &field.frame, pasting).await? {
            Some(false) if text.is_empty() => {
                self.press(input, &Chord::parse("Backspace")?).await?
            }
            Some(false) => {
                self.arm().await?;
                insert_text(op, input, text).await?
            }
            _ => {}
        }
        input.delivered();
        op.settle(&field.frame).await?;
        // From here on, reading back tells of any failure.
        if !is_known {
            let _ = self.copy_document(input, text).await;
        } else if let Ok(true) = field.call("correctDocument", (field.id, text)).await {
            op.tab.begin_action();
            op.settle(&field.frame).await?;
        }
        Ok(())
    }

    async fn arm(&self) -> Result<()> {
        match arm_field(self.op, self.receiver).await? {
            true => Ok(()),
            false => Err(Error::NotReady(
                "the page keeps moving the focus away from it".into(),
            )),
        }
    }

    async fn press(&self, input: &mut Input, chord: &Chord) -> Result<()> {
        self.arm().await?;
        let events = chord.send(input, false);
        self.op.confirm(input, &self.field.frame, events).await
    }

    async fn copy_document(&self, input: &mut Input, sent: &str) -> Result<()> {
        self.press(input, &shortcuts::select_all(self.context))
            .await?;
        self.field
            .call::<()>("copyDocument", (self.field.id, sent))
            .await?;
        // Or the next key would replace it all.
        self.press(input, &Chord::parse("ArrowRight")?).await
    }
}

/// Enters text at a focus that has just been checked, as an input method does. It is not
/// confirmed, since text for an `EditContext` causes no event that the guard could see.
pub async fn insert_text(op: &Operation, input: &Input, text: &str) -> Result<()> {
    let sending = input.link().run(InsertTextParams::new(text));
    match op.tab.wait(PAGE_TIMEOUT, sending).await {
        Err(Error::DialogOpen(_)) => Ok(()),
        outcome => outcome,
    }
}
