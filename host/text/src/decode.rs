//! From a file's bytes to its text, however an editor saved it.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// The text of a file, with no byte order mark and `\n` for each line end.
#[derive(Debug, PartialEq, Eq)]
pub struct Decoded {
    pub text: String,
    /// Some bytes were not valid, and the text has U+FFFD in their place.
    pub malformed: bool,
}

/// Decodes UTF-8 or UTF-16. Any other code page would be a guess, so it comes
/// out as malformed.
pub fn decode(bytes: &[u8]) -> Decoded {
    // A byte order mark overrides this. Without one, UTF-16 shows in the zero byte of an ASCII letter.
    let encoding = match bytes {
        [_, 0, ..] => UTF_16LE,
        [0, _, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, _, malformed) = encoding.decode(bytes);
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    Decoded { text, malformed }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_and_old_mac_files_read_the_same() {
        let text = "\u{feff}é 😀\r\n\u{fffd}\r";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let twice_marked = format!("\u{feff}{text}");
        for bytes in [
            text.as_bytes(),
            twice_marked.as_bytes(),
            &little,
            &big,
            &little[2..],
            &big[2..],
        ] {
            let decoded = decode(bytes);
            assert_eq!(
                (&*decoded.text, decoded.malformed),
                ("é 😀\n\u{fffd}\n", false)
            );
        }
    }

    #[test]
    fn another_code_page_half_a_unit_and_a_lone_surrogate_are_malformed() {
        for bytes in [&b"a\xe9"[..], b"a\0b", b"a\0\x3d\xd8"] {
            let decoded = decode(bytes);
            assert_eq!((&*decoded.text, decoded.malformed), ("a\u{fffd}", true));
        }
    }
}
