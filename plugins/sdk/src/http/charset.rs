//! Decoding a body. A library with every charset would make each plugin's first build slower.

/// The bytes 0x80 to 0x9F in Windows-1252, which is what the web means by Latin-1.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// None if the bytes are not valid, or their charset is unknown.
pub(super) fn decode(bytes: &[u8], content_type: &str) -> Option<String> {
    match (bytes, charset(content_type).as_deref()) {
        ([0xEF, 0xBB, 0xBF, rest @ ..], _) => utf8(rest),
        ([0xFF, 0xFE, rest @ ..], _) => utf16(rest, u16::from_le_bytes),
        ([0xFE, 0xFF, rest @ ..], _) => utf16(rest, u16::from_be_bytes),
        (_, None | Some("utf-8" | "utf8")) => utf8(bytes),
        (_, Some("utf-16" | "utf-16le")) => utf16(bytes, u16::from_le_bytes),
        (_, Some("utf-16be")) => utf16(bytes, u16::from_be_bytes),
        (_, Some("iso-8859-1" | "latin1" | "us-ascii" | "windows-1252")) => {
            bytes.iter().map(|&byte| latin1(byte)).collect()
        }
        _ if bytes.is_ascii() => utf8(bytes),
        _ => None,
    }
}

fn charset(content_type: &str) -> Option<String> {
    let mut parameters = content_type.split(';').filter_map(|it| it.split_once('='));
    let (_, value) = parameters.find(|(name, _)| name.trim().eq_ignore_ascii_case("charset"))?;
    Some(value.trim().trim_matches('"').to_ascii_lowercase())
}

fn utf8(bytes: &[u8]) -> Option<String> {
    str::from_utf8(bytes).ok().map(String::from)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else {
        return None;
    };
    let chars = char::decode_utf16(pairs.iter().copied().map(unit));
    chars.map(Result::ok).collect()
}

fn latin1(byte: u8) -> Option<char> {
    match byte {
        0x80..=0x9F => WINDOWS_1252.chars().nth(usize::from(byte - 0x80)),
        _ => Some(byte.into()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn the_charset_of_the_type_decides() {
        let latin = decode(b"\x80 \x9f \xe9", "text/plain; Charset=\"ISO-8859-1\"");
        assert_eq!(latin.unwrap(), "€ Ÿ é");
        assert_eq!(decode(b"ok", "text/plain; charset=koi8-r").unwrap(), "ok");
        assert_eq!(decode(b"\xc3\xa9", "text/plain; charset=koi8-r"), None);
        assert_eq!(decode(b"\xe9", "text/plain"), None);
        assert_eq!(decode(b"\xff\xfea", "text/plain"), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_byte_order_mark_overrides_any_type(text: String, content_type: String) {
            let marked = format!("\u{feff}{text}");
            let wide = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
            for bytes in [marked.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
                prop_assert_eq!(decode(&bytes, &content_type), Some(text.clone()));
            }
        }
    }
}
