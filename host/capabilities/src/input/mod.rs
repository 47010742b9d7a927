//! `input`: mouse, keyboard and dialogs.
//!
//! Each function aims in the page, has the gate judge what it aimed at, sends the input, and
//! reports it only once the page script's guard has seen it arrive.

mod aim;
mod dialog;
mod digit_boxes;
mod drag;
mod editor_fill;
mod fields;
mod fill;
mod keyboard;
mod keys;
mod mouse;
mod operation;
mod paste;
mod pointer;
mod scroll;
mod shortcuts;
mod signals;
mod slider;
mod state;
mod upload;

use std::time::Duration;

use tabwarden_access::{Error, Result};

use self::keys::Modifiers;
use self::operation::Operation;
pub use self::state::InputState;
pub use self::upload::upload;
use crate::bindings::wit::input as wit;
use crate::imports::{Imports, Reply};

/// Like [`Imports::import`], for a body that gives input.
async fn import<T, F>(imports: &mut Imports, body: impl FnOnce(Operation) -> F) -> Reply<T>
where
    F: Future<Output = Result<T>>,
{
    imports
        .import(|access| async move { body(Operation::start(&access).await?).await })
        .await
}

impl wit::Host for Imports {
    async fn click(
        &mut self,
        spot: wit::Spot,
        button: wit::Button,
        count: u8,
        held: wit::Modifiers,
    ) -> Reply<()> {
        let modifiers = Modifiers {
            alt: held.contains(wit::Modifiers::ALT),
            control: held.contains(wit::Modifiers::CONTROL),
            meta: held.contains(wit::Modifiers::META),
            shift: held.contains(wit::Modifiers::SHIFT),
        };
        import(self, |op| async move {
            pointer::click(&op, &spot, button, count, modifiers).await
        })
        .await
    }

    async fn hover(&mut self, spot: wit::Spot) -> Reply<()> {
        import(self, |op| async move { pointer::hover(&op, &spot).await }).await
    }

    async fn fill(&mut self, target: String, text: String) -> Reply<wit::Entry> {
        import(
            self,
            |op| async move { fill::fill(&op, &target, &text).await },
        )
        .await
    }

    async fn type_text(
        &mut self,
        target: Option<String>,
        text: String,
        delay_ms: u32,
    ) -> Reply<Option<wit::Entry>> {
        self.import(|access| async move {
            let (delay, left) = (Duration::from_millis(delay_ms.into()), access.clock().left());
            let keys = u32::try_from(text.chars().count()).unwrap_or(u32::MAX);
            if !delay.is_zero() && delay.saturating_mul(keys.saturating_sub(1)) > left {
                return Err(Error::Invalid(format!(
                    "Typing {keys} keys {delay_ms} ms apart would outlast the {} s that this call has left, so nothing was typed. Use a shorter delay, or type the text in parts.",
                    left.as_secs()
                )));
            }
            keyboard::type_text(&Operation::start(&access).await?, target.as_deref(), &text, delay).await
        })
        .await
    }

    async fn press(&mut self, target: Option<String>, key: String) -> Reply<Option<wit::Element>> {
        import(self, |op| async move {
            keyboard::press(&op, target.as_deref(), &key).await
        })
        .await
    }

    async fn paste(&mut self, target: Option<String>, text: Option<String>) -> Reply<wit::Pasted> {
        import(self, |op| async move {
            paste::paste(&op, target.as_deref(), text.as_deref()).await
        })
        .await
    }

    async fn select(&mut self, target: String, indexes: Vec<u32>) -> Reply<()> {
        import(self, |op| async move {
            fields::select(&op, &target, &indexes).await
        })
        .await
    }

    async fn scroll(
        &mut self,
        target: Option<String>,
        by: Option<wit::Offset>,
    ) -> Reply<wit::Scrolled> {
        import(self, |op| async move {
            scroll::scroll(&op, target.as_deref(), by).await
        })
        .await
    }

    async fn drag(&mut self, source: wit::Spot, destination: wit::Spot) -> Reply<()> {
        import(self, |op| async move {
            drag::drag(&op, &source, &destination, Duration::ZERO)
                .await
                .map(drop)
        })
        .await
    }

    async fn hold_and_drag(
        &mut self,
        source: wit::Spot,
        destination: wit::Spot,
        hold_ms: u32,
    ) -> Reply<wit::Dragged> {
        let hold = Duration::from_millis(hold_ms.into());
        import(self, |op| async move {
            drag::drag(&op, &source, &destination, hold).await
        })
        .await
    }

    async fn answer_dialog(&mut self, accept: bool, text: Option<String>) -> Reply<wit::Dialog> {
        import(
            self,
            |op| async move { dialog::answer(&op, accept, text).await },
        )
        .await
    }
}
