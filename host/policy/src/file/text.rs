//! From a file's bytes to its text, however an editor saved it.

use super::error::SpannedError;

/// Decodes UTF-8 or UTF-16, drops a byte order mark and makes line ends `\n`.
/// An error comes with as much of the text as can be shown.
pub(super) fn decode(bytes: &[u8]) -> Result<String, (String, SpannedError)> {
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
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

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes
        .chunks(2)
        .map(|pair| pair.try_into().map_or(0xfffd, unit));
    char::decode_utf16(units)
        .map(|each| each.unwrap_or('\u{fffd}'))
        .collect()
}
