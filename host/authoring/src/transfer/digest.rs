//! A file's SHA-256.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest as _, Sha256};

use super::error::TransferError;

/// Shown as `sha256:` and 64 digits in lower case.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Digest([u8; 32]);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// As sha256sum prints it.
    pub fn hex(&self) -> String {
        hex::encode(self.0)
    }

    /// Fails unless a file has this digest, which the user gave.
    pub fn require(&self, found: Self) -> Result<(), TransferError> {
        if *self == found {
            return Ok(());
        }
        Err(TransferError::WrongDigest {
            wanted: self.to_string(),
            found: found.to_string(),
        })
    }
}

/// Takes either case, with or without `sha256:`.
impl FromStr for Digest {
    type Err = TransferError;

    fn from_str(text: &str) -> Result<Self, TransferError> {
        let text = text.trim().to_ascii_lowercase();
        let mut bytes = [0; 32];
        hex::decode_to_slice(text.strip_prefix("sha256:").unwrap_or(&text), &mut bytes)
            .map_err(|_| TransferError::BadDigest)?;
        Ok(Self(bytes))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "sha256:{}", self.hex())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_spelling_is_the_same_digest(bytes in any::<Vec<u8>>(), cut in 0usize..64) {
            let digest = Digest::of(&bytes);
            for text in [digest.hex(), digest.to_string(), format!(" {digest}\r\n").to_uppercase()] {
                prop_assert_eq!(&text.parse::<Digest>().unwrap(), &digest);
            }
            prop_assert!(digest.hex()[..cut].parse::<Digest>().is_err());
        }
    }
}
