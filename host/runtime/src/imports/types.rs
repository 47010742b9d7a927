//! `types`: what several interfaces share.

use tabwarden_browser::{Element, Error};

use crate::sandbox::Guest;
use crate::sandbox::bindings::wit::types as wit;

impl wit::Host for Guest {}

pub(super) fn error(error: &Error, message: String) -> wit::Error {
    let kind = match error {
        Error::Refused(_) => wit::ErrorKind::Denied,
        Error::Invalid(_) => wit::ErrorKind::Invalid,
        Error::Stale(_) => wit::ErrorKind::Stale,
        Error::NotReady(_) | Error::Obstructed(_) => wit::ErrorKind::NotReady,
        Error::DialogOpen(_) => wit::ErrorKind::DialogOpen,
        Error::Timeout(_) => wit::ErrorKind::Timeout,
        Error::Launch(_) | Error::Failed(_) => wit::ErrorKind::Failed,
    };
    wit::Error { kind, message }
}

impl From<Element> for wit::Element {
    fn from(element: Element) -> Self {
        let Element {
            reference,
            role,
            name,
            text,
            tag,
            visible,
            value,
            attributes,
        } = element;
        Self {
            ref_: reference,
            role,
            name,
            text,
            tag,
            visible,
            value,
            attributes,
        }
    }
}
