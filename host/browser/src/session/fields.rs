//! Filling fields and choosing options.

use chromiumoxide_cdp::cdp::browser_protocol::input::InsertTextParams;
use secrecy::ExposeSecret;
use serde::Deserialize;
use tabwarden_policy::Secrets;

use super::Session;
use super::gate::Inspected;
use super::keyboard::Taker;
use super::refs::{Described, Target};
use super::script::{Place, replaced};
use crate::keys::Chord;
use crate::{Action, Attempt, Element, Entry, Error, Held, Result};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Fillable {
    taker: Taker,
    /// False for a date, a colour and the like, whose value is set.
    is_typed: bool,
}

/// How a field takes its value, from `beginFill` in the page script.
#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
enum Filling {
    Set,
    Line,
    Lines,
}

#[derive(Deserialize)]
struct FieldState {
    element: Described,
    text: String,
    editor: bool,
}

#[derive(Deserialize)]
struct Selection {
    receivers: Vec<Inspected>,
    labels: Vec<String>,
    options: Vec<u32>,
}

impl Session {
    pub async fn fill(&mut self, reference: &str, text: &str) -> Result<Entry> {
        let target = self.target(reference).await?;
        let Fillable { taker, is_typed } = self
            .script_on(&target, "aimFill", (target.id, &self.selectors))
            .await?;
        let Taker {
            receiver,
            password,
            before,
        } = taker;
        let field = Target {
            id: receiver.element.as_ref().ok_or_else(replaced)?.id,
            ..target
        };
        let frames = self.frame_path(&field.place).await?;
        let receiver = self.receiver(&field.place, receiver, frames);
        let element = receiver.element.clone().ok_or_else(replaced)?;
        let revealed = self.reveal(text, &receiver.url, password)?;
        let revealed = revealed.expose_secret();

        let is_plain_password = password && !Secrets::mentioned(text);
        if is_plain_password {
            self.shared.lock().learn_password(text);
        }
        let action = Action::Fill {
            text: (!is_plain_password).then(|| text.to_owned()),
        };
        let mut input = self
            .permit_input(Attempt::new(action, receiver), &field.place)
            .await?;
        let begun = self
            .script_on(
                &field,
                "beginFill",
                (field.id, revealed, password, &self.selectors),
            )
            .await;
        // In a text field, a dialog at this point came from the focus, before any text.
        let begun = if is_typed {
            Some(begun?)
        } else {
            self.ran(&mut input, begun, &field.place)?
        };
        match begun {
            None | Some(Filling::Set) => input.delivered(),
            Some(_) if revealed.is_empty() => {
                let events = input.keys(&Chord::parse("Delete")?, true);
                self.land(&mut input, &field.place, events).await?;
            }
            Some(filling) => {
                // A line break sent to a one-line field would submit its form, which nobody has judged.
                let sent = if filling == Filling::Line {
                    revealed.replace(['\r', '\n'], " ")
                } else {
                    revealed.to_owned()
                };
                let events = input.link.run(InsertTextParams::new(sent));
                self.land(&mut input, &field.place, events).await?;
            }
        }
        self.settle(Some(&field.place)).await;
        Ok(self
            .entry(
                &field.place,
                field.id,
                element,
                &before.unwrap_or_default(),
                revealed,
                true,
            )
            .await)
    }

    /// Compares what a field holds with what was sent, as its `whole` content or as a part.
    pub(super) async fn entry(
        &mut self,
        place: &Place,
        id: u32,
        was: Element,
        before: &str,
        sent: &str,
        whole: bool,
    ) -> Entry {
        let Ok(Some(FieldState {
            element,
            text,
            editor,
        })) = self.script(place, "fieldState", (id,)).await
        else {
            return Entry {
                field: was,
                held: Held::Gone,
            };
        };
        let sent = if editor {
            sent.split_whitespace().collect::<Vec<_>>().join(" ")
        } else {
            sent.replace("\r\n", "\n")
        };
        let is_color = was
            .attributes
            .iter()
            .any(|(name, value)| name == "type" && value == "color");
        let held = if text == sent || (is_color && text.eq_ignore_ascii_case(&sent)) {
            Held::AsSent
        } else if text == before {
            Held::Unchanged
        } else if !whole && text.contains(&sent) {
            Held::AsSent
        } else {
            Held::Altered
        };
        Entry {
            field: self.element(place, element),
            held,
        }
    }

    pub async fn select(&mut self, reference: &str, indexes: &[u32]) -> Result<()> {
        let target = self.target(reference).await?;
        let Selection {
            receivers,
            mut labels,
            options,
        } = self
            .script_on(&target, "aimSelect", (target.id, indexes, &self.selectors))
            .await?;
        super::refs::mask_all(&self.masker(), labels.iter_mut(), &mut Vec::new());
        let frames = self.frame_path(&target.place).await?;
        // Each option is judged. The first decision carries the record of them all.
        let mut inputs = Vec::new();
        for inspected in receivers {
            let receiver = self.receiver(&target.place, inspected, frames.clone());
            let action = Action::Select {
                labels: std::mem::take(&mut labels),
            };
            inputs.push(
                self.permit_input(Attempt::new(action, receiver), &target.place)
                    .await?,
            );
        }
        let outcome = self
            .script_on::<()>(&target, "finishSelect", (target.id, options))
            .await;
        let first = inputs
            .first_mut()
            .ok_or_else(|| Error::Invalid("Name an option to select.".into()))?;
        self.ran(first, outcome, &target.place)?;
        inputs.into_iter().for_each(super::gate::Input::delivered);
        self.settle(Some(&target.place)).await;
        Ok(())
    }
}
