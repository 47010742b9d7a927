//! Which stored values may be credentials. A value is shown only if it reads as ordinary words and
//! numbers, and neither it nor its name speaks of signing in.

/// These count inside any word, as in `PHPSESSID`.
const PARTS: &str = "token secret sess passw passphrase credential csrf xsrf jwt bearer apikey \
    oauth authoriz authent login logged signin signature private remember nonce cookie mnemonic";
/// These count only as whole words, since `author` and `side` are harmless.
const WORDS: &str = "auth sid key keys pass pw pwd pin otp totp code sig cert refresh access \
    identity ticket sso saml hash salt seed";
/// A longer run of letters, of digits or of both is taken to be random.
const MAX_LETTERS: usize = 15;
const MAX_DIGITS: usize = 8;
const MAX_MIXED: usize = 5;

pub fn may_be_credential(name: &str, value: &str) -> bool {
    // A flag or a count signs nobody in, whatever its name.
    if value.len() <= 2 || ["true", "false", "null"].contains(&value) {
        return false;
    }
    let value = percent_encoding::percent_decode_str(value).decode_utf8_lossy();
    speaks_of_signing_in(name) || speaks_of_signing_in(&value) || runs(&value).any(looks_random)
}

fn runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|run| !run.is_empty())
}

/// Splits a run where a capital follows a small letter, as in `accessToken`.
fn words(run: &str) -> impl Iterator<Item = &[u8]> {
    run.as_bytes()
        .chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase()))
}

fn speaks_of_signing_in(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    let is_listed = |word: &[u8]| {
        WORDS
            .split(' ')
            .any(|listed| listed.as_bytes().eq_ignore_ascii_case(word))
    };
    PARTS.split(' ').any(|part| lower.contains(part)) || runs(text).flat_map(words).any(is_listed)
}

fn looks_random(run: &str) -> bool {
    match run.bytes().filter(u8::is_ascii_digit).count() {
        0 => {
            words(run).any(|word| word.len() > MAX_LETTERS)
                || (run.len() >= 8 && words(run).count() * 3 > run.len())
        }
        // A time in seconds or in milliseconds.
        digits @ (10 | 13) if digits == run.len() && run.starts_with('1') => false,
        digits if digits == run.len() => digits > MAX_DIGITS,
        _ => run.len() > MAX_MIXED,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::may_be_credential;

    #[test]
    fn settings_are_shown() {
        for (name, value) in [
            ("theme", "dark"),
            ("locale", "pt-BR"),
            ("author", "Ada Lovelace"),
            ("sidebarWidth", "320px"),
            ("isLoggedIn", "true"),
            (
                "cart",
                r#"{"items":[{"sku":17,"qty":2}],"updatedAt":1767225600000}"#,
            ),
            ("draft", "買い物リスト 2026-01-31T14:30"),
        ] {
            assert!(!may_be_credential(name, value), "{name}");
        }
    }

    #[test]
    fn a_name_or_a_field_that_speaks_of_signing_in_masks_a_plain_value() {
        for (name, value) in [
            ("PHPSESSID", "plain"),
            ("connect.sid", "plain"),
            ("apiKey", "plain"),
            ("user", r#"{"name":"ada","accessToken":"plain"}"#),
            ("state", "user%3Dada%26pw%3Dplain"),
        ] {
            assert!(may_be_credential(name, value), "{name}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_random_value_is_masked_under_any_name_and_inside_any_text(
            name in "[a-z]{1,3}",
            before in r"\PC{0,20}",
            random in "[0-9a-f]{32}|[A-Za-z0-9]{24,60}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[a-z]{16,40}",
        ) {
            let value = format!("{before} {random}");
            prop_assert!(may_be_credential(&name, &value));
        }
    }
}
