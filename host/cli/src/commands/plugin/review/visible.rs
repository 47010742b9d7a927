//! Showing a plugin's text so that a person sees all that a model would read.

use tabwarden_policy::quoted_value;

/// Writes each control or invisible character as a JSON escape, such as `\u200b`.
pub fn escaped(text: &str) -> String {
    let mut shown = String::new();
    // Quotes and backslashes stay as they are, so this works on prose and on JSON alike.
    for piece in text.split_inclusive(['"', '\\']) {
        let plain = piece.strip_suffix(['"', '\\']).unwrap_or(piece);
        let quoted = quoted_value(plain, usize::MAX);
        shown += &quoted[1..quoted.len() - 1];
        shown += &piece[plain.len()..];
    }
    shown
}

/// The text is untrusted, and must not move the cursor or pass for a line of ours.
pub fn line(text: &str) -> String {
    escaped(&text.split_ascii_whitespace().collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn json_keeps_its_value_and_hides_nothing(text in any::<Vec<char>>()) {
            let text = String::from_iter(text) + "\u{e0041}\u{202e}";
            let shown = escaped(&serde_json::to_string(&text).unwrap());
            prop_assert!(!shown.contains(|c: char| c.is_control() || "\u{e0041}\u{202e}".contains(c)), "{shown}");
            prop_assert_eq!(serde_json::from_str::<String>(&shown).unwrap(), text);
        }
    }
}
