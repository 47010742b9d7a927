//! What a model could have put into a session's pages, after it was shown a private site.

use std::collections::HashSet;

use parking_lot::Mutex;
use tabwarden_audit::Action;
use tabwarden_browser::{OutgoingRequest, Purpose, Trigger, origin_of};
use tabwarden_policy::{Leak, Piece, Policy, PrivateOrigins, Secrets, Url, quoted_value};

const MAX_VALUE_CHARS: usize = 2000;
/// Keys that move about or submit, and put no text into a page.
const PLAIN_KEYS: [&str; 14] = [
    "Enter",
    "Tab",
    "Escape",
    "Backspace",
    "Delete",
    "Space",
    "Home",
    "End",
    "PageUp",
    "PageDown",
    "ArrowUp",
    "ArrowDown",
    "ArrowLeft",
    "ArrowRight",
];

/// A value that needed no person went to a private site or to one that it shares with. Each field
/// holds the private sites whose content such a value could carry on from there.
#[derive(Default)]
pub struct Exposure {
    /// All that any client has been shown in this session.
    pub shown: PrivateOrigins,
    /// A script can make any later request carry it.
    pub scripted: PrivateOrigins,
    /// A redirect, a form or a button can send on what was in a URL or was typed.
    pub supplied: PrivateOrigins,
    /// Guards what the last action was.
    pub last_step: Mutex<Step>,
    /// Guards the origins that a person has let a request go to.
    approved: Mutex<HashSet<String>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Step {
    /// It leads where its page says, whatever the model has supplied.
    Link,
    /// A person has seen it, so it may redirect.
    ApprovedUrl,
    #[default]
    Other,
}

impl Exposure {
    pub fn leak_by_request(&self, policy: &Policy, outgoing: &OutgoingRequest) -> Option<Leak> {
        if !policy.has_private_sites() {
            return None;
        }
        let to = outgoing.request.url.as_str();
        let is_at_home = web_origin(outgoing.sender()) == web_origin(to);
        // The URL that a call opens was judged before it was opened.
        let is_opened = outgoing.is_requested && !outgoing.is_redirect;
        let is_approved = (is_at_home || is_opened) && self.is_approved(to);
        let by_script = (self.scripted.leak_to(policy, to)).filter(|_| !is_approved);
        by_script.or_else(|| {
            (self.supplied.leak_to(policy, to))
                .filter(|_| self.may_carry_supplied(policy, outgoing))
        })
    }

    fn may_carry_supplied(&self, policy: &Policy, outgoing: &OutgoingRequest) -> bool {
        let last_step = *self.last_step.lock();
        if outgoing.is_requested {
            return outgoing.is_redirect && last_step != Step::ApprovedUrl;
        }
        let follows_link =
            last_step == Step::Link && matches!(outgoing.trigger, Trigger::Input | Trigger::Load);
        let leaves = outgoing.is_form || (outgoing.purpose == Purpose::Page && !follows_link);
        leaves && self.supplied.leak_to(policy, outgoing.sender()).is_none()
    }

    pub fn leak_by_connection(&self, policy: &Policy, to: &Url) -> Option<Leak> {
        let leak = self.scripted.leak_to(policy, to.as_str());
        leak.filter(|_| !self.is_approved(to.as_str()))
    }

    /// Lets connections go there, and a page there load from its own origin.
    pub fn approve(&self, url: &str) {
        self.approved.lock().insert(web_origin(url));
    }

    /// A script runs that could use what was approved before it.
    pub fn forget_approvals(&self) {
        self.approved.lock().clear();
    }

    /// They have gone with their pages.
    pub fn forget_scripts(&self) {
        self.scripted.clear();
    }

    fn is_approved(&self, url: &str) -> bool {
        self.approved.lock().contains(&web_origin(url))
    }
}

/// A WebSocket has the origin of its handshake.
fn web_origin(url: &str) -> String {
    match url.strip_prefix("ws") {
        Some(rest) => origin_of(&format!("http{rest}")),
        None => origin_of(url),
    }
}

/// The value that some input puts into a page, as a line for a person. None for a key or a click.
/// `text` is what it enters, if it enters any.
pub fn value_of(action: &Action, text: &str, mask: impl Fn(&str) -> String) -> Option<String> {
    let quoted = |text: &str| quoted_value(&mask(text), MAX_VALUE_CHARS);
    match action {
        Action::Fill { .. }
        | Action::Type { .. }
        | Action::Paste { text: Some(_) }
        | Action::Dialog { .. } => {
            // A secret has its own list of origins, and the model does not know it.
            let mut pieces = Secrets::pieces(text).into_iter();
            let is_written =
                pieces.any(|it| matches!(it, Piece::Text(text) if !matches!(text, "" | "\n")));
            is_written.then(|| format!("Value: {}", quoted(text)))
        }
        Action::Upload { paths, .. } => Some(format!("Files: {}", quoted(&paths.join(", ")))),
        _ => None,
    }
}

/// Whether a key or a click can put text into a page.
pub fn can_write(action: &Action) -> bool {
    match action {
        Action::Press { key } => !PLAIN_KEYS.iter().any(|it| it.eq_ignore_ascii_case(key)),
        Action::Paste { text: None } => true,
        // On Linux it pastes the selection.
        Action::Click { button, .. } => button == "middle",
        _ => false,
    }
}
