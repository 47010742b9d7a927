//! `input`: mouse, keyboard and dialogs. The permit comes from the gate, in `call/warden.rs`.

use std::time::Duration;

use tabwarden_browser::{Button, Dialog, Entry, Error, Held, Modifiers, Offset, Scrolled, Spot};

use super::Reply;
use crate::call::Scope;
use crate::sandbox::Guest;
use crate::sandbox::bindings::wit::input as wit;

impl Guest {
    /// Like [`Guest::import`], for a body that gives input.
    pub(super) async fn input<T, F>(&mut self, body: impl FnOnce(Scope) -> F) -> Reply<T>
    where
        F: Future<Output = Result<T, Error>>,
    {
        self.import(|scope| async move {
            let result = body(scope.clone()).await;
            scope.learn_passwords().await;
            result
        })
        .await
    }
}

impl wit::Host for Guest {
    async fn click(
        &mut self,
        spot: wit::Spot,
        button: wit::Button,
        count: u8,
        held: wit::Modifiers,
    ) -> Reply<()> {
        let button = match button {
            wit::Button::Left => Button::Left,
            wit::Button::Middle => Button::Middle,
            wit::Button::Right => Button::Right,
        };
        let modifiers = Modifiers {
            alt: held.contains(wit::Modifiers::ALT),
            control: held.contains(wit::Modifiers::CONTROL),
            meta: held.contains(wit::Modifiers::META),
            shift: held.contains(wit::Modifiers::SHIFT),
        };
        self.input(|scope| async move {
            scope
                .hands()
                .await?
                .click(&spot.into(), button, count, modifiers)
                .await
        })
        .await
    }

    async fn hover(&mut self, spot: wit::Spot) -> Reply<()> {
        self.input(|scope| async move { scope.hands().await?.hover(&spot.into()).await })
            .await
    }

    async fn fill(&mut self, target: String, text: String) -> Reply<wit::Entry> {
        self.input(
            |scope| async move { Ok(scope.hands().await?.fill(&target, &text).await?.into()) },
        )
        .await
    }

    async fn type_text(
        &mut self,
        target: Option<String>,
        text: String,
        delay_ms: u32,
    ) -> Reply<Option<wit::Entry>> {
        self.input(|scope| async move {
            let delay = Duration::from_millis(delay_ms.into());
            let keys = u32::try_from(text.chars().count()).unwrap_or(u32::MAX);
            let left = scope.authority().clock.left();
            if !delay.is_zero() && delay.saturating_mul(keys.saturating_sub(1)) > left {
                return Err(Error::Invalid(format!(
                    "Typing {keys} keys {delay_ms} ms apart would outlast the {} s that this call has left, so nothing was typed. Use a shorter delay, or type the text in parts.",
                    left.as_secs()
                )));
            }
            Ok(scope.hands().await?.type_text(target.as_deref(), &text, delay).await?.map(Into::into))
        })
        .await
    }

    async fn press(&mut self, target: Option<String>, key: String) -> Reply<Option<wit::Element>> {
        self.input(|scope| async move {
            Ok(scope
                .hands()
                .await?
                .press(target.as_deref(), &key)
                .await?
                .map(Into::into))
        })
        .await
    }

    async fn select(&mut self, target: String, indexes: Vec<u32>) -> Reply<()> {
        self.input(|scope| async move { scope.hands().await?.select(&target, &indexes).await })
            .await
    }

    async fn scroll(
        &mut self,
        target: Option<String>,
        by: Option<wit::Offset>,
    ) -> Reply<wit::Scrolled> {
        self.input(|scope| async move {
            let Scrolled {
                moved,
                position,
                end,
            } = scope
                .hands()
                .await?
                .scroll(target.as_deref(), by.map(Into::into))
                .await?;
            Ok(wit::Scrolled {
                moved: moved.into(),
                position: position.into(),
                end: end.into(),
            })
        })
        .await
    }

    async fn drag(&mut self, source: wit::Spot, destination: wit::Spot) -> Reply<()> {
        self.input(|scope| async move {
            scope
                .hands()
                .await?
                .drag(&source.into(), &destination.into())
                .await
        })
        .await
    }

    async fn answer_dialog(&mut self, accept: bool, text: Option<String>) -> Reply<wit::Dialog> {
        self.input(|scope| async move {
            let Dialog { kind, message } = scope
                .hands()
                .await?
                .answer_dialog(accept, text.as_deref())
                .await?;
            Ok(wit::Dialog { kind, message })
        })
        .await
    }
}

impl From<wit::Spot> for Spot {
    fn from(spot: wit::Spot) -> Self {
        Self {
            target: spot.target,
            at: spot.at.map(Into::into),
        }
    }
}

impl From<wit::Offset> for Offset {
    fn from(wit::Offset { x, y }: wit::Offset) -> Self {
        Self { x, y }
    }
}

impl From<Offset> for wit::Offset {
    fn from(Offset { x, y }: Offset) -> Self {
        Self { x, y }
    }
}

impl From<Entry> for wit::Entry {
    fn from(entry: Entry) -> Self {
        let held = match entry.held {
            Held::AsSent => wit::Held::AsSent,
            Held::Altered => wit::Held::Altered,
            Held::Unchanged => wit::Held::Unchanged,
            Held::Gone => wit::Held::Gone,
        };
        Self {
            field: entry.field.into(),
            held,
        }
    }
}
