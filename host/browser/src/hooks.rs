//! What the engine asks the host about the things that pages do by themselves.

use std::path::Path;
use std::sync::Arc;

use futures::future::BoxFuture;
use tabwarden_policy::{Refusal, Request};
use url::Url;

pub trait PolicyHooks: Send + Sync {
    /// Puts a write to the plugins' guards, ahead of [`request`](Self::request). None if no guard
    /// gets it. Nothing starts until the future is polled.
    fn guard<'a>(&'a self, outgoing: &'a OutgoingRequest) -> Option<Guarding<'a>>;

    /// Judges a request or a WebSocket message before it leaves.
    fn request<'a>(&'a self, outgoing: &'a Arc<OutgoingRequest>) -> BoxFuture<'a, Ruling>;

    /// Judges a connection that is about to be opened. It records nothing.
    fn connection(&self, url: &Url) -> Result<(), Refusal>;

    /// Reports a write that has left, with its status if an answer has come.
    fn sent(&self, outgoing: &OutgoingRequest, status: Option<u16>);

    /// The session has a new browser context, in which nothing has run yet.
    fn context_opened(&self);

    /// A person has to answer the browser itself, as `prompt` says, until the result is dropped.
    fn waiting_for_person(&self, _prompt: &str) -> Box<dyn Send + '_> {
        Box::new(())
    }

    /// Reports an address that the engine has blocked. The refusal must reach the audit log, and
    /// the client if `ends_call`.
    fn refused(&self, refusal: &Refusal, url: &str, ends_call: bool);

    /// Takes a finished download, whose file is deleted afterwards. Returns the path to report,
    /// or the reason that it was not kept.
    fn download<'a>(
        &'a self,
        download: &'a Download,
        file: &'a Path,
    ) -> BoxFuture<'a, Result<String, String>>;
}

/// The verdict of the plugins' guards.
pub type Guarding<'a> = BoxFuture<'a, Result<(), Refusal>>;

pub enum Ruling {
    Now(Release),
    /// It waits for a later call, and holds up nothing meanwhile.
    Later(BoxFuture<'static, Release>),
}

/// If a request may leave, whether a person was asked about this very one.
pub type Release = Result<bool, Refusal>;

/// What made a page send something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    /// The input or the script that is under way.
    Input,
    /// The loading of a page that a call is waiting for.
    Load,
    /// A timer that earlier input started.
    EarlierInput,
    /// The page itself.
    Page,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// A document for a tab.
    Page,
    /// One that expects no answer, or is meant to outlast its page.
    Beacon,
    /// The browser's own question ahead of a cross-origin request.
    Preflight,
    Other,
}

pub struct OutgoingRequest {
    pub request: Request,
    /// The URL of the frame that sent it, where that is known.
    pub frame_url: Option<String>,
    /// Whether it comes from the tab that the call works in. Force covers no other.
    pub from_current_tab: bool,
    /// Whether it is the navigation that the call asked for.
    pub is_requested: bool,
    pub is_redirect: bool,
    /// Whether it submits a form.
    pub is_form: bool,
    pub purpose: Purpose,
    pub trigger: Trigger,
    /// Whether it comes from a timer that has fired before.
    pub repeats: bool,
    /// Whether an action is under way, which need not be its cause.
    pub during_action: bool,
}

impl OutgoingRequest {
    /// One that the page sends by itself, from no known frame.
    pub(crate) fn new(request: Request) -> Self {
        Self {
            request,
            frame_url: None,
            from_current_tab: false,
            is_requested: false,
            is_redirect: false,
            is_form: false,
            purpose: Purpose::Other,
            trigger: Trigger::Page,
            repeats: false,
            during_action: false,
        }
    }

    /// The URL of the frame that sent it, or else nothing.
    pub fn sender(&self) -> &str {
        self.frame_url.as_deref().unwrap_or_default()
    }

    /// Whether `[[requests]]` and `[writes]` apply. A preflight must not use up the force that is
    /// meant for its request, and a socket's own traffic is no write.
    pub fn is_subject_to_rules(&self) -> bool {
        match self.request.is_message() {
            true => matches!(self.trigger, Trigger::Input | Trigger::EarlierInput),
            false => self.purpose != Purpose::Preflight,
        }
    }

    pub fn is_write(&self) -> bool {
        self.is_subject_to_rules() && self.request.is_write()
    }
}

#[derive(Clone)]
pub struct Download {
    /// The name that the page or its server suggests.
    pub name: String,
    pub url: String,
    /// The URL of the frame that started it.
    pub frame_url: String,
}
