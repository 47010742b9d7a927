//! Reads a flow file however an editor saved it.

use super::Error;

/// The text of a UTF-8 or UTF-16 file, with no byte order mark and `\n` for each line end.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [_, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, _, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    }?;
    Ok(text
        .trim_start_matches('\u{FEFF}')
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}

/// Any other code page would be a guess, and a wrong guess types the wrong text into a page.
fn utf8(bytes: &[u8]) -> Result<String, Error> {
    str::from_utf8(bytes).map(Into::into).map_err(|error| {
        let before = &bytes[..error.valid_up_to()];
        Error::Encoding(before.split(|&byte| byte == b'\n').count())
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (pairs, rest) = bytes.as_chunks();
    let mut text = String::new();
    let broken = |text: &str| Error::Encoding(text.split('\n').count());
    for letter in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(letter.map_err(|_| broken(&text))?);
    }
    if rest.is_empty() {
        Ok(text)
    } else {
        Err(broken(&text))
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
