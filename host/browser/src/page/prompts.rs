//! What a result says about the browser's own prompts, which are never shown.

use super::state::PagesState;
use crate::notes::{Line, Rank};
use crate::view::{SharedMasker, Sites};

/// The schemes that the browser handles itself. `page/document/prompts.js` has the same list.
pub const OWN_SCHEMES: [&str; 19] = [
    "http",
    "https",
    "ws",
    "wss",
    "about",
    "blob",
    "data",
    "javascript",
    "file",
    "filesystem",
    "view-source",
    "devtools",
    "chrome",
    "chrome-error",
    "chrome-extension",
    "chrome-native",
    "chrome-search",
    "chrome-untrusted",
    "edge",
];
const MAX_URL_CHARS: usize = 200;

/// Whether the browser would hand a URL to another application.
pub fn is_for_application(url: &str) -> bool {
    url::Url::parse(url).is_ok_and(|url| !OWN_SCHEMES.contains(&url.scheme()))
}

pub fn note_application(state: &mut PagesState, masker: &SharedMasker, sites: Sites, url: &str) {
    let line = Line::new("The page tried to open ")
        .page(masker.text(sites, url, MAX_URL_CHARS))
        .words(" in another application. Nothing was opened.");
    state.notes.add(Rank::Prompt, line);
}

/// `kind` comes from the page's own world, so it only chooses among these sentences.
pub fn line(masker: &SharedMasker, sites: Sites, kind: &str) -> Option<Line> {
    let dismissed = |what| format!("The page asked {what}. The browser's prompt was dismissed.");
    let permission = |what| {
        format!(
            "The page asked for permission to {what}. It is refused, unless the site already has it."
        )
    };
    let sentence = match kind {
        "passkey" => dismissed("for a passkey or a security key (WebAuthn)"),
        "identity" => dismissed("for an account or an identity that the browser keeps"),
        "screen" => dismissed("to capture the screen"),
        "device" => dismissed("to connect to a device"),
        "payment" => dismissed("for a payment through the browser"),
        "share" => dismissed("to share something with another application"),
        "colour" => dismissed("to pick a colour from the screen"),
        "print" => dismissed("to print"),
        "location" => permission("know the location"),
        "notifications" => permission("show notifications"),
        "camera" => permission("use the camera or the microphone"),
        "midi" => permission("use MIDI devices"),
        "idle" => permission("know when the user is idle"),
        "fonts" => permission("list the installed fonts"),
        "screens" => permission("list the screens"),
        _ => return None,
    };
    Some(Line::default().page(masker.text(sites, &sentence, usize::MAX)))
}

#[cfg(test)]
mod tests {
    use super::is_for_application;

    #[test]
    fn only_a_whole_url_of_another_scheme_is_for_an_application() {
        for url in ["mailto:a@example.com", "TEL:1", " web+app://x", "ftp://x"] {
            assert!(is_for_application(url), "{url}");
        }
        for url in ["HTTP://x", "/next?to=tel:1", "//x/", "", "about:blank"] {
            assert!(!is_for_application(url), "{url}");
        }
    }
}
