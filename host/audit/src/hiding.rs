//! What is kept out of a record.

use tabwarden_policy::{Masker, Piece, Secrets, Url};
use tabwarden_text::line;

use crate::{Action, varying};

/// Stands for a password that was typed without a secret.
pub const TYPED_PASSWORD: &str = "{{secret:PASSWORD}}";

/// The longest text that a record holds, in bytes.
const MAX_TEXT_BYTES: usize = 64 << 10;

/// It follows what is left of a longer text.
const CUT_MARK: &str = "… [cut: ";

/// The longest text of a page that a record holds, in characters.
pub(crate) const MAX_SEEN_CHARS: usize = 160;

/// Drops what is typed into a password field, and names each secret by
/// its environment variable, which is what an exported test reads.
pub(crate) fn hide_passwords(
    secrets: &Secrets,
    action: &mut Action,
    password_field: bool,
    masker: &mut Masker,
) {
    let (text, hidden) = match action {
        Action::Fill { text, .. } | Action::Type { text } | Action::Paste { text: Some(text) } => {
            (text, password_field)
        }
        Action::Dialog {
            message,
            text: Some(text),
            ..
        } => (text, message.to_lowercase().contains("passw")),
        Action::Press { key } if password_field && is_character(key) => {
            return *key = "[hidden]".into();
        }
        _ => return,
    };
    let mut kept = String::new();
    for piece in Secrets::pieces(text) {
        match piece {
            Piece::Secret(name) => kept += &format!("{{{{secret:{}}}}}", secrets.logged_name(name)),
            Piece::Text(typed) if hidden && !typed.trim().is_empty() => {
                let password = typed.trim_end_matches(['\r', '\n']);
                masker.learn(password);
                kept = kept + TYPED_PASSWORD + &typed[password.len()..];
            }
            Piece::Text(typed) => kept += typed,
        }
    }
    *text = kept;
}

/// Whether a key or a chord would type a character.
fn is_character(key: &str) -> bool {
    let key = key.strip_prefix("Shift+").unwrap_or(key);
    key.chars().count() == 1
        || ["Key", "Digit", "Numpad"]
            .iter()
            .any(|prefix| key.strip_prefix(prefix).is_some_and(|rest| rest.len() == 1))
}

/// Whether the log has only the start of a text.
pub(crate) fn was_cut(text: &str) -> bool {
    text.len() > MAX_TEXT_BYTES && text.contains(CUT_MARK)
}

/// Masks a text, drops a URL's password, and cuts what is very long.
pub(crate) fn clean(text: &mut String, maskers: [&Masker; 2]) {
    if text.contains('@')
        && let Ok(mut url) = Url::parse(text)
        && url.password().is_some()
        && url.set_password(Some("hidden")).is_ok()
    {
        *text = url.into();
    }
    for masker in maskers {
        *text = masker.mask(text).into_owned();
    }
    if text.len() > MAX_TEXT_BYTES {
        let (whole, end) = (text.len(), text.floor_char_boundary(MAX_TEXT_BYTES));
        text.replace_range(end.., &format!("{CUT_MARK}{whole} bytes in all]"));
    }
}

/// The same for what a page showed, as one short line with nothing that looks like a token.
pub(crate) fn clean_page_text(text: &mut String, maskers: [&Masker; 2]) {
    // A secret may be whole only once its spaces are collapsed.
    *text = line(text, MAX_TEXT_BYTES);
    clean(text, maskers);
    *text = line(&varying::without_tokens(text), MAX_SEEN_CHARS);
}
