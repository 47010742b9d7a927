//! Hiding secrets in what a server answers a plugin, which need not be text.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;

use crate::masker::Masker;

/// A shorter run of base64 would turn up by chance.
const MIN_BASE64_CHARS: usize = 8;

/// A [`Masker`] that also knows the secrets in base64, and reads bytes.
#[derive(Debug, Clone)]
pub struct EchoMasker(pub(crate) Masker);

impl EchoMasker {
    /// Also hides a form that the host has given to the secret `name`.
    pub fn add_form(&mut self, name: &str, form: &str) {
        self.0.add_secret(name, form);
    }

    pub fn text(&self, text: &str) -> String {
        self.0.mask(text).into_owned()
    }

    /// The names of the secrets that the text holds.
    pub fn secrets_in(&self, text: &str) -> Vec<String> {
        self.0.secrets_in(text, 0..text.len())
    }

    /// A value in UTF-8 becomes its label, also among other bytes. One in Latin-1, UTF-16 or UTF-32
    /// is overwritten with asterisks, which keeps the rest readable.
    pub fn bytes(&self, bytes: Vec<u8>) -> Vec<u8> {
        if self.0.is_empty() {
            return bytes;
        }
        let mut bytes = self.in_utf8(&bytes);
        if bytes.contains(&0) || str::from_utf8(&bytes).is_err() {
            self.in_other_encodings(&mut bytes);
        }
        bytes
    }

    fn in_utf8(&self, bytes: &[u8]) -> Vec<u8> {
        // Each place in the text is the same place in the bytes.
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|_| '\0'));
        }
        let (mut masked, mut done) = (Vec::with_capacity(bytes.len()), 0);
        for (range, label) in self.0.find(&text) {
            masked.extend_from_slice(&bytes[done..range.start]);
            masked.extend_from_slice(label.as_bytes());
            done = range.end;
        }
        masked.extend_from_slice(&bytes[done..]);
        masked
    }

    /// Without their zeros, these encodings are all Latin-1 up to U+00FF.
    fn in_other_encodings(&self, bytes: &mut [u8]) {
        let characters = bytes.iter().filter(|byte| **byte != 0);
        let text: String = characters.map(|byte| char::from(*byte)).collect();
        let places = text.char_indices().map(|(place, _)| place);
        let mut placed = places.zip(bytes.iter_mut().filter(|byte| **byte != 0));
        for (range, _) in self.0.find(&text) {
            let count = text[range.clone()].chars().count();
            let from_start = placed.by_ref().skip_while(|(at, _)| *at < range.start);
            from_start.take(count).for_each(|(_, byte)| *byte = b'*');
        }
    }
}

/// The characters that a value alone decides in a longer base64 text, at each of its three offsets.
pub(crate) fn base64_forms(value: &str) -> impl Iterator<Item = String> {
    (0..3_usize).filter_map(move |offset| {
        let bytes = [&[0; 2][..offset], value.as_bytes()].concat();
        let own = (offset * 8).div_ceil(6)..bytes.len() * 8 / 6;
        (own.len() >= MIN_BASE64_CHARS).then(|| BASE64_STANDARD_NO_PAD.encode(&bytes)[own].into())
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{Policy, Secrets};

    const VALUE: &str = "t0ken-é-4711";

    fn masker() -> EchoMasker {
        let policy = Policy::parse("[secrets.T]\norigins = [\"https://a.test\"]").unwrap();
        let secrets = Secrets::load(&policy, |_| Some(VALUE.into()));
        secrets.echo_masker(secrets.masker())
    }

    #[test]
    fn a_value_is_hidden_among_any_bytes_and_nothing_else_changes() {
        let config = ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        };
        let masker = masker();
        proptest!(config, |(before: Vec<u8>, after: Vec<u8>)| {
            let among = |middle: &[u8]| [&before, middle, &after].concat();
            prop_assert_eq!(masker.bytes(among(b"")), among(b""));
            prop_assert_eq!(masker.bytes(among(VALUE.as_bytes())), among(b"[secret:T]"));

            let stars = "*".repeat(VALUE.chars().count());
            let encodings: [fn(char) -> Vec<u8>; 3] =
                [|c| vec![c as u8], |c| vec![c as u8, 0], |c| vec![0, 0, 0, c as u8]];
            for encode in encodings {
                let encoded = |text: &str| among(&Vec::from_iter(text.chars().flat_map(encode)));
                prop_assert_eq!(masker.bytes(encoded(VALUE)), encoded(&stars));
            }

            let base64 = BASE64_STANDARD_NO_PAD.encode(among(VALUE.as_bytes()));
            prop_assert!(masker.text(&base64).contains("[secret:T]"));
        });
    }
}
