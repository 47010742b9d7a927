//! One event of the mouse.

use tabwarden_access::{CdpError, Link, Point};
use tabwarden_cdp::input::{DispatchMouseEventParams, DispatchMouseEventType as Kind, MouseButton};

use super::keys::Modifiers;
use crate::bindings::wit::input::Button;

/// The state of the mouse at one event.
#[derive(Clone, Copy)]
pub struct Mouse {
    pub at: Point,
    pub button: Option<Button>,
    pub clicks: u8,
    pub modifiers: Modifiers,
}

impl Mouse {
    pub fn at(at: Point) -> Self {
        Self {
            at,
            button: None,
            clicks: 0,
            modifiers: Modifiers::default(),
        }
    }

    /// Sends an event at once. The future is the browser's receipt.
    pub fn send(
        self,
        link: &Link,
        kind: Kind,
    ) -> impl Future<Output = Result<(), CdpError>> + use<> {
        let (button, bit) = match self.button {
            None => (MouseButton::None, 0),
            Some(Button::Left) => (MouseButton::Left, 1),
            Some(Button::Right) => (MouseButton::Right, 2),
            Some(Button::Middle) => (MouseButton::Middle, 4),
        };
        let is_down = bit != 0 && kind != Kind::MouseReleased;
        link.run(DispatchMouseEventParams {
            button: Some(button),
            buttons: Some(if is_down { bit } else { 0 }),
            force: is_down.then_some(0.5),
            click_count: Some(self.clicks.into()),
            modifiers: Some(self.modifiers.bits()),
            ..DispatchMouseEventParams::new(kind, self.at.x, self.at.y)
        })
    }
}
