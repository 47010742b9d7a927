//! The questions that the browser asks the host in the middle of a call.

use std::path::Path;

use crate::Permit;
use futures::future::BoxFuture;
use tabwarden_policy::{Gesture, Refusal, Subject, cap};
use url::Url;

use crate::{Button, Element, Modifiers};

pub trait Warden: Send + Sync {
    /// Judges input just before it is sent. The input can still be stopped
    /// after this, if the page changes under it.
    fn input<'a>(
        &'a self,
        attempt: &'a Attempt,
    ) -> BoxFuture<'a, Result<Permit<cap::Input>, Refusal>>;

    /// Told when permitted input has reached the page.
    fn delivered(&self, attempt: &Attempt);

    /// Told when permitted input was stopped before the page saw it, so that
    /// it does not use up the call's force.
    fn withdrawn(&self, attempt: &Attempt);

    /// Told of a refusal that the browser met by itself: an address, a secret
    /// or a frame. It must reach the audit log, and the client if `ends_call`.
    fn refused(&self, refusal: &Refusal, url: &str, ends_call: bool);

    /// Judges a request against `[[requests]]` before it leaves.
    fn request<'a>(&'a self, request: &'a RequestAttempt) -> BoxFuture<'a, Result<(), Refusal>>;

    /// Takes a finished download, which is deleted afterwards. Gives the path
    /// to report, or the reason that it was not kept. It may block.
    fn download(&self, suggested_name: &str, url: &str, file: &Path) -> Result<String, String>;
}

/// Input that is about to be sent.
#[derive(Clone)]
pub struct Attempt {
    pub action: Action,
    pub receiver: Receiver,
    /// The other end of a drag.
    pub destination: Option<Receiver>,
}

impl Attempt {
    pub fn new(action: Action, receiver: Receiver) -> Self {
        Self {
            action,
            receiver,
            destination: None,
        }
    }
}

/// What will receive input.
#[derive(Clone)]
pub struct Receiver {
    pub gesture: Gesture,
    /// The URL of its frame.
    pub url: String,
    pub subject: Subject,
    /// The element that was aimed at or has the focus, for the record.
    pub element: Option<Element>,
    /// The number of its tab.
    pub tab: u32,
    /// A CSS selector for each frame around it, outermost first.
    pub frames: Vec<String>,
}

/// Text is as the caller wrote it, with secrets still as `{{secret:NAME}}`. It
/// is `None` where it is a password that the caller spelled out.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Click {
        button: Button,
        count: u8,
        modifiers: Modifiers,
    },
    Hover,
    Fill {
        text: Option<String>,
    },
    Type {
        text: Option<String>,
    },
    Press {
        key: Option<String>,
    },
    Select {
        labels: Vec<String>,
    },
    Scroll {
        x: f64,
        y: f64,
    },
    Drag,
    Upload {
        names: Vec<String>,
    },
    Dialog {
        accept: bool,
        text: Option<String>,
    },
}

pub struct RequestAttempt {
    pub method: String,
    pub url: Url,
    /// The URL of the frame that sent it, where that is known.
    pub frame_url: Option<String>,
    /// Whether it comes from the tab that the call works in. Force covers no other.
    pub from_current_tab: bool,
    /// Whether it is the navigation that the call asked for.
    pub steered: bool,
}
