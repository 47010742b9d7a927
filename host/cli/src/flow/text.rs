//! Reads a flow file however an editor saved it.

use tabwarden_text::Decoded;

use super::Error;

/// The text of a UTF-8 or UTF-16 file, with no byte order mark and `\n` for each line end.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let Decoded { text, malformed } = tabwarden_text::decode(bytes);
    // Any other code page would be a guess, and a wrong guess types the wrong text into a page.
    match text.split_once('\u{FFFD}').filter(|_| malformed) {
        Some((before, _)) => Err(Error::Encoding(before.split('\n').count())),
        None => Ok(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_and_old_mac_files_read_the_same() {
        let text = "\u{FEFF}type_text é\r\nbrowser_close\r";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &little, &big, &little[2..], &big[2..]] {
            assert_eq!(decode(bytes).unwrap(), "type_text é\nbrowser_close\n");
        }
    }

    #[test]
    fn another_code_page_is_refused_at_its_line() {
        assert_eq!(
            decode(b"browser_close\ntype_text caf\xE9"),
            Err(Error::Encoding(2))
        );
    }
}
