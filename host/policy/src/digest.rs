//! How a script is named.

/// Whether a text is `sha256:` and 64 hexadecimal digits in lower case.
pub fn is_script_digest(text: &str) -> bool {
    let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
    (text.strip_prefix("sha256:")).is_some_and(|hex| hex.len() == 64 && hex.bytes().all(is_digit))
}
