//! What happens in a session's pages, for anything that subscribes.

mod console;
pub mod loaded_files;
pub mod own_requests;
pub mod stack;

use std::any::Any;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tabwarden_cdp::network::{GetRequestPostDataParams, GetResponseBodyParams};
use tokio::time::timeout;

pub use self::console::{
    CallFrame, ConsoleMessage, LoggedObject, MapLink, ParsedScript, Part, Reading, Realm, RealmKey,
    Stack, StackKind, Trace,
};
use crate::cdp::Link;
use crate::notes::Note;
use crate::view::{PageText, Sealed, SharedMasker, Sites, View};

const BODY_TIMEOUT: Duration = Duration::from_secs(5);

/// State that lives as long as its session, and follows that session's events.
pub trait Subscriber: Any + Send + Sync {
    /// Runs on the thread that reads from the browser, so it must not block. It runs before the
    /// answer to any later command is delivered.
    fn on_event(&self, event: &Event);

    /// Lines for the result of the running call.
    fn notes(&self) -> Vec<Note> {
        Vec::new()
    }
}

pub enum Event {
    /// A console message or an uncaught exception.
    Console(ConsoleMessage),
    /// Only while a debugger is on.
    ScriptParsed(Box<ParsedScript>),
    /// `id` is the browser's, which all the hops of a redirect share.
    Request { id: String, change: RequestChange },
    /// A page script called `post`.
    PageMessage {
        tab: u32,
        kind: String,
        value: Sealed,
    },
    /// With the file input behind the chooser.
    FileChooser { input: NodeId },
    /// An HTML drag has begun, with what it carries.
    DragStarted { data: Sealed },
    /// CDP's header of a style sheet, masked. Only while a capability has the `CSS` domain enabled.
    StyleSheetAdded { header: serde_json::Value },
    /// With the tabs that are still open.
    CallEnded { tabs: Vec<u32> },
    /// The session's tabs were closed, and nothing of them may be kept.
    Closed,
}

/// Names with masked values. A header that may be a credential has none of its value.
pub type Headers = Vec<(String, String)>;

pub enum RequestChange {
    Sent(Box<SentRequest>),
    /// The headers as they went out. They may be reported ahead of their request.
    SentHeaders(Headers),
    Answered {
        status: u16,
        headers: Headers,
        /// None for a redirect, which has no body.
        bodies: Option<Bodies>,
    },
    Ended {
        /// Seconds, on the browser's clock.
        at: f64,
        failure: Option<String>,
    },
    /// One of the session's routes applied. It may be reported ahead of its request.
    Routed(Routed),
}

/// What a route did with a request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Routed {
    Mocked,
    Delayed,
    Aborted,
}

#[derive(Clone)]
pub struct SentRequest {
    pub method: String,
    /// It is withheld with its own site, and with that of the frame that sent it.
    pub url: PageText,
    /// `document`, `fetch`, `websocket` and so on.
    pub kind: String,
    pub headers: Headers,
    pub has_body: bool,
    /// A short body, kept because the browser forgets it at the next navigation.
    pub body: Option<PageText>,
    pub bodies: Bodies,
    /// Seconds, on the browser's clock. Zero if it is not known.
    pub at: f64,
}

/// A DOM node as the browser knows it.
#[derive(Clone)]
pub struct NodeId {
    pub(crate) frame: String,
    pub(crate) backend: i64,
}

/// Fetches the bodies of one request from the browser, which keeps them for a while.
#[derive(Clone)]
pub struct Bodies {
    pub(crate) link: Link,
    pub(crate) id: String,
    pub(crate) sites: Sites,
    pub(crate) masker: SharedMasker,
}

pub enum Body {
    /// Masked.
    Text(String),
    /// With its size in bytes.
    Binary(u64),
}

impl Bodies {
    pub async fn of_request(&self, view: &dyn View) -> Option<Body> {
        self.sites.are_shown(view).then_some(())?;
        let asking = self
            .link
            .call(GetRequestPostDataParams::new(self.id.clone()));
        let sent = timeout(BODY_TIMEOUT, asking).await.ok()?.ok()?;
        Some(Body::Text(self.masker.mask(&sent.post_data)))
    }

    pub async fn of_response(&self, view: &dyn View) -> Option<Body> {
        self.sites.are_shown(view).then_some(())?;
        let asking = self.link.call(GetResponseBodyParams::new(self.id.clone()));
        let answer = timeout(BODY_TIMEOUT, asking).await.ok()?.ok()?;
        if !answer.base64_encoded {
            return Some(Body::Text(self.masker.mask(&answer.body)));
        }
        let bytes = BASE64_STANDARD.decode(answer.body).ok()?;
        Some(match str::from_utf8(&bytes) {
            Ok(text) if !text.contains('\0') => Body::Text(self.masker.mask(text)),
            _ => Body::Binary(bytes.len() as u64),
        })
    }
}
