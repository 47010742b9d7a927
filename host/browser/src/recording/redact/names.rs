//! Which names and values may be credentials.

/// These count anywhere in a name, as in `PHPSESSID`.
const PARTS: &str =
    "token sess cookie credential csrf xsrf jwt apikey accesskey privatekey authoriz signature";
/// The same, for a value that may be any text.
const PASSWORD_PARTS: &str = "passw passphrase passcode secret";
/// These count only as whole words, since `author` and `side` are harmless.
const WORDS: &str = "auth sid pass pw pwd pin otp totp sig cvv cvc assertion verifier";
/// These count in a URL, a form or a header, if the value looks random.
const WEAK_WORDS: &str = "key code ticket nonce state samlresponse";
/// A name that ends in one of these describes a credential and holds none, as `token_type` does.
const DESCRIPTIONS: &str = "type name title at in count method methods supported url uri endpoint";

fn words(name: &str) -> Vec<String> {
    let runs = name.split(|c: char| !c.is_ascii_alphanumeric());
    let is_same_word = |a: &u8, b: &u8| !(a.is_ascii_lowercase() && b.is_ascii_uppercase());
    runs.flat_map(|run| run.as_bytes().chunk_by(is_same_word))
        .map(|word| String::from_utf8_lossy(word).to_ascii_lowercase())
        .collect()
}

fn has_part(words: &[String], parts: &str) -> bool {
    let whole = words.concat();
    parts.split(' ').any(|part| whole.contains(part))
}

fn has_word(words: &[String], listed: &str) -> bool {
    (listed.split(' ')).any(|listed| words.iter().any(|word| word == listed))
}

pub fn is_credential_name(name: &str) -> bool {
    let words = words(name);
    has_part(&words, PARTS) || has_part(&words, PASSWORD_PARTS) || has_word(&words, WORDS)
}

pub fn is_weak_name(name: &str) -> bool {
    has_word(&words(name), WEAK_WORDS)
}

/// Whether a field of some data, such as JSON or a form, holds a credential.
pub fn is_credential_field(name: &str, value: &str) -> bool {
    let words = words(name);
    let last = &words[words.len().saturating_sub(1)..];
    if ["", "true", "false", "null"].contains(&value) || has_word(last, DESCRIPTIONS) {
        return false;
    }
    let is_url = value.starts_with("http://") || value.starts_with("https://");
    has_part(&words, PASSWORD_PARTS) || (!is_url && is_credential_name(name))
}

/// Whether a value is so unlike a word that it can be hidden wherever it occurs.
pub fn looks_random(value: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_.~+/=%:-|".contains(c);
    value.len() >= 8 && value.chars().all(is_plain) && (is_mixed(value) || value.len() >= 16)
}

pub fn is_mixed(value: &str) -> bool {
    value.contains(|c: char| c.is_ascii_digit()) && value.contains(char::is_alphabetic)
}
