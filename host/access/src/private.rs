//! What a model could have put into a session's pages, after it was shown a private site.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use tabwarden_audit::Action;
use tabwarden_browser::{OutgoingRequest, Purpose, origin_of};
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
    /// The last URL that the model wrote can redirect.
    pub in_url: PrivateOrigins,
    /// A form or a button can send what was typed elsewhere.
    pub typed: PrivateOrigins,
    /// Whether the last input followed a link, which carries nothing that was typed.
    pub followed_link: AtomicBool,
    /// Guards the origins that a person has let a request go to.
    approved: Mutex<HashSet<String>>,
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
        let is_led_on = outgoing.purpose == Purpose::Page
            && (outgoing.is_redirect || !(is_opened || is_at_home));
        let is_submitted =
            outgoing.is_form || (is_led_on && !self.followed_link.load(Ordering::Relaxed));
        let was_typed_there = self.typed.leak_to(policy, outgoing.sender()).is_none();
        let carriers = [
            (&self.scripted, !is_approved),
            (&self.in_url, is_led_on),
            (&self.typed, is_submitted && was_typed_there),
        ];
        (carriers.iter().filter(|(_, applies)| *applies))
            .find_map(|(from, _)| from.leak_to(policy, to))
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

    /// The pages are gone, though the model's memory is not.
    pub fn forget_pages(&self) {
        self.scripted.clear();
        self.typed.clear();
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

/// The value that some input puts into a page, as a line for a person. None for a click and its like.
/// `text` is what it enters, if it enters any.
pub fn value_of(action: &Action, text: &str, mask: impl Fn(&str) -> String) -> Option<String> {
    let quoted = |text: &str| quoted_value(&mask(text), MAX_VALUE_CHARS);
    match action {
        Action::Fill { .. } | Action::Type { .. } | Action::Dialog { .. } => {
            // A secret has its own list of origins, and the model does not know it.
            let mut pieces = Secrets::pieces(text).into_iter();
            let is_written =
                pieces.any(|it| matches!(it, Piece::Text(text) if !matches!(text, "" | "\n")));
            is_written.then(|| format!("Value: {}", quoted(text)))
        }
        Action::Press { key } => {
            let is_plain = PLAIN_KEYS.iter().any(|it| it.eq_ignore_ascii_case(key));
            (!is_plain).then(|| format!("Key: {}", quoted(key)))
        }
        Action::Upload { paths } => Some(format!("Files: {}", quoted(&paths.join(", ")))),
        // On Linux it pastes the selection.
        Action::Click { button, .. } if button == "middle" => Some("Button: middle".into()),
        _ => None,
    }
}
