//! JavaScript strings may hold half of a surrogate pair, which no Rust string can.

use std::borrow::Cow;

/// Replaces each escaped lone surrogate in JSON text with U+FFFD.
pub fn repair(json: &str) -> Cow<'_, str> {
    if !json.contains("\\ud") && !json.contains("\\uD") {
        return Cow::Borrowed(json);
    }
    let mut repaired = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(at) = rest.find('\\') {
        repaired.push_str(&rest[..at]);
        rest = &rest[at..];
        let kept = match unit(rest) {
            Some(0xD800..=0xDBFF) if matches!(unit(&rest[6..]), Some(0xDC00..=0xDFFF)) => 12,
            Some(0xD800..=0xDFFF) => {
                repaired.push_str("\\ufffd");
                rest = &rest[6..];
                continue;
            }
            _ if rest.starts_with("\\\\") => 2,
            _ => 1,
        };
        repaired.push_str(&rest[..kept]);
        rest = &rest[kept..];
    }
    repaired.push_str(rest);
    Cow::Owned(repaired)
}

fn unit(text: &str) -> Option<u16> {
    u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::repair;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_javascript_string_reads_as_its_lossy_form(
            units in prop::collection::vec(prop_oneof![0xD7FFu16..0xE001, Just(0x5C), Just(0x75), Just(0x64)], 0..12)
        ) {
            let escaped: String = units.iter().map(|&unit| match unit {
                0x5C => "\\\\".to_owned(),
                0..0x80 => char::from(unit as u8).to_string(),
                _ => format!("\\u{unit:04x}"),
            }).collect();
            let read: String = serde_json::from_str(&repair(&format!("\"{escaped}\""))).unwrap();
            prop_assert_eq!(read, String::from_utf16_lossy(&units));
        }
    }
}
