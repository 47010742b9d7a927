//! File names that are safe on every system and overwrite nothing.

use tabwarden_text as text;

/// Leaves room for a number and an extension in the usual 255 bytes.
const MAX_STEM_BYTES: usize = 180;
const MAX_EXTENSION_BYTES: usize = 20;

/// Makes one plain, visible file name of whatever a server suggested.
pub(super) fn safe(suggested: &str) -> String {
    let last = suggested.rsplit(['/', '\\']).next().unwrap_or_default();
    let plain = text::printable(last).replace(
        |c: char| c.is_control() || "<>:\"|?*\u{fffd}".contains(c),
        "_",
    );
    // A result would change this, so that it cannot pass for a ref.
    let plain = plain.replace("[ref=", "[ref_");
    let is_padding = |c: char| c == '.' || c.is_whitespace();
    let (stem, extension) = split(
        plain
            .trim_end_matches(is_padding)
            .trim_start_matches(|c| is_padding(c) || c == '-'),
    );
    match stem[..stem.floor_char_boundary(MAX_STEM_BYTES)].trim_end_matches(is_padding) {
        "" => format!("download{extension}"),
        stem if is_device(stem) => format!("_{stem}{extension}"),
        stem => format!("{stem}{extension}"),
    }
}

/// Whether a result can show the path as it is.
pub(super) fn is_printable(path: &str) -> bool {
    !path.contains(char::is_control) && text::printable(path) == path
}

/// The name to try when `taken` earlier tries have failed: `a.txt`, `a-1.txt`, `a-2.txt`.
pub(super) fn numbered(name: &str, taken: u32) -> String {
    let (stem, extension) = split(name);
    match taken {
        0 => name.to_owned(),
        _ => format!("{stem}-{taken}{extension}"),
    }
}

/// The extension keeps its dot, and `.tar.gz` stays whole.
fn split(name: &str) -> (&str, &str) {
    let dot = name
        .rfind('.')
        .filter(|dot| name.len() - dot <= MAX_EXTENSION_BYTES);
    let stem = &name[..dot.unwrap_or(name.len())];
    name.split_at(stem.strip_suffix(".tar").unwrap_or(stem).len())
}

/// Windows opens a device for these names, whatever follows a dot.
fn is_device(stem: &str) -> bool {
    let first = stem
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_ascii_uppercase();
    matches!(
        first.as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_suggested_name_cannot_lead_anywhere_or_hide() {
        for (suggested, expected) in [
            ("report 2024.csv", "report 2024.csv"),
            ("../../.bashrc", "bashrc"),
            ("C:\\Windows\\a.exe", "a.exe"),
            ("..", "download"),
            ("nul.txt", "_nul.txt"),
            ("a\nb\u{202e}.txt", "a_b_.txt"),
            ("-rf", "rf"),
            ("請求書.pdf", "請求書.pdf"),
        ] {
            assert_eq!(safe(suggested), expected);
        }
    }

    #[test]
    fn a_number_goes_before_the_whole_extension() {
        assert_eq!(numbered("a.tar.gz", 2), "a-2.tar.gz");
        assert_eq!(numbered("README", 1), "README-1");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_name_becomes_one_visible_component(suggested in r"(\.|/|\\| |\PC|\n|tar){0,300}") {
            let name = safe(&suggested);
            prop_assert!(!name.is_empty() && name.len() < 240);
            prop_assert!(!name.starts_with('.') && !name.ends_with(['.', ' ']));
            prop_assert!(is_printable(&name));
            prop_assert!(!name.contains(['/', '\\', '\n', ':']));
        }
    }
}
