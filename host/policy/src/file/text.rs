//! Which undecodable bytes make a policy file an error.

use super::error::SpannedError;

/// Decodes UTF-8 or UTF-16, drops a byte order mark and makes line ends `\n`.
/// An error comes with as much of the text as can be shown.
pub(super) fn decode(bytes: &[u8]) -> Result<String, (String, SpannedError)> {
    let text = tabwarden_text::decode(bytes).text;
    // Guessing a legacy code page could turn a rule into one that matches nothing.
    // In a line that is only a comment, nothing is at stake.
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if let Some(at) = line
            .find('\u{fffd}')
            .filter(|_| !line.trim_start().starts_with('#'))
        {
            let span = start + at..start + at + '\u{fffd}'.len_utf8();
            let error = SpannedError::at(
                span,
                "this character is not in UTF-8 or UTF-16. Save the file as UTF-8.",
            );
            return Err((text, error));
        }
        start += line.len();
    }
    Ok(text)
}
