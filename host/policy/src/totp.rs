//! Time-based one-time codes (RFC 6238), from a seed in any form in which sites hand it out.

use std::time::{SystemTime, UNIX_EPOCH};

use totp_rs::{Algorithm, Builder, Secret, Totp};
use url::Url;

/// RFC 4226 asks for 128 bits, but many sites issue 80.
const MIN_KEY_BYTES: usize = 10;

/// Why a value is no seed. It holds no part of the value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum SeedError {
    #[error("it has characters other than the letters A to Z and the digits 2 to 7")]
    NotBase32,
    #[error("it is shorter than 16 characters")]
    TooShort,
    #[error("its URI does not start with otpauth://totp/")]
    NotTotpUri,
    #[error("its URI has no `secret`")]
    NoKey,
    #[error("its URI's `digits` is not 6, 7 or 8")]
    Digits,
    #[error("its URI's `period` is not a positive number of seconds")]
    Period,
    #[error("its URI's `algorithm` is not SHA1, SHA256 or SHA512")]
    Algorithm,
}

impl SeedError {
    /// What is wrong with the secret `name`, and what to do about it.
    pub(crate) fn sentences(self, name: &str, variable: &str) -> (String, String) {
        (
            format!("The secret {name} is not a seed for one-time codes: {self}."),
            format!(
                "An operator can set {variable} to the setup key that the site shows beside its QR code, \
                 or to the otpauth:// URI in that code, and restart the server."
            ),
        )
    }
}

/// A key and the settings by which codes are made from it. `Debug` leaves the key out.
#[derive(Debug, Clone)]
pub(crate) struct Seed(Totp);

impl Seed {
    /// Reads a base32 key or an `otpauth://totp/` URI.
    pub fn parse(value: &str) -> Result<Self, SeedError> {
        let builder = match value.contains("://") {
            true => from_uri(value)?,
            false => Builder::new().with_secret(key(value)?),
        };
        // The checked `build` differs only in refusing keys under 128 bits.
        Ok(Self(builder.build_noncompliant()))
    }

    pub fn code_at(&self, time: SystemTime) -> String {
        let elapsed = time.duration_since(UNIX_EPOCH).unwrap_or_default();
        self.0.generate(elapsed.as_secs()).to_string()
    }

    /// The key in upper case, with no spaces or padding.
    pub fn base32(&self) -> String {
        self.0.secret().to_base32()
    }
}

fn key(text: &str) -> Result<Secret, SeedError> {
    let compact = text.replace(|c: char| c.is_whitespace() || c == '-', "");
    let key = Secret::try_from_base32(compact.trim_end_matches('=').to_ascii_uppercase())
        .map_err(|_| SeedError::NotBase32)?;
    match key.len() < MIN_KEY_BYTES {
        true => Err(SeedError::TooShort),
        false => Ok(key),
    }
}

/// The crate's own reader refuses short keys and labels that disagree with the issuer, and its
/// errors quote the key.
fn from_uri(text: &str) -> Result<Builder, SeedError> {
    let is_totp = |uri: &Url| {
        uri.scheme() == "otpauth"
            && uri
                .host_str()
                .is_some_and(|host| host.eq_ignore_ascii_case("totp"))
    };
    let uri = Url::parse(text)
        .ok()
        .filter(is_totp)
        .ok_or(SeedError::NotTotpUri)?;
    let parameter = |wanted: &str| {
        let mut pairs = uri.query_pairs();
        pairs.find_map(|(name, value)| name.eq_ignore_ascii_case(wanted).then_some(value))
    };
    let mut builder =
        Builder::new().with_secret(key(&parameter("secret").ok_or(SeedError::NoKey)?)?);
    if let Some(digits) = parameter("digits") {
        let digits = digits.parse().ok().filter(|count| (6..=8).contains(count));
        builder = builder.with_digits(digits.ok_or(SeedError::Digits)?);
    }
    if let Some(period) = parameter("period") {
        let period = period.parse().ok().filter(|seconds| *seconds > 0);
        builder = builder.with_step_duration(period.ok_or(SeedError::Period)?);
    }
    if let Some(name) = parameter("algorithm") {
        builder =
            builder.with_algorithm(match name.to_ascii_uppercase().replace('-', "").as_str() {
                "SHA1" => Algorithm::SHA1,
                "SHA256" => Algorithm::SHA256,
                "SHA512" => Algorithm::SHA512,
                _ => return Err(SeedError::Algorithm),
            });
    }
    Ok(builder)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    const KEY: &str = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";

    fn code(seed: &str, seconds: u64) -> String {
        Seed::parse(seed)
            .unwrap()
            .code_at(UNIX_EPOCH + Duration::from_secs(seconds))
    }

    #[test]
    fn the_vectors_of_rfc_6238_hold() {
        let vectors = [
            (59, ["94287082", "46119246", "90693936"]),
            (1111111109, ["07081804", "68084774", "25091201"]),
            (1111111111, ["14050471", "67062674", "99943326"]),
            (1234567890, ["89005924", "91819424", "93441116"]),
            (2000000000, ["69279037", "90698825", "38618901"]),
            (20000000000, ["65353130", "77737706", "47863826"]),
        ];
        let uris = [("SHA1", 20), ("SHA256", 32), ("SHA512", 64)].map(|(algorithm, bytes)| {
            let key = Secret::from(&b"1234567890".repeat(7)[..bytes]).to_base32();
            format!("otpauth://totp/ada?secret={key}&digits=8&algorithm={algorithm}")
        });
        for (seconds, codes) in vectors {
            assert_eq!(uris.each_ref().map(|uri| code(uri, seconds)), codes);
        }
    }

    #[test]
    fn a_seed_is_read_however_it_was_copied() {
        for seed in [
            KEY,
            "gezd gnbv gy3t qojq gezd gnbv gy3t qojq\r\n",
            "GEZDGNBV-GY3TQOJQ-GEZDGNBV-GY3TQOJQ",
            &format!(" otpauth://totp/A%20B:ada@example.com?issuer=Other&secret={KEY}\n"),
            &format!(
                "OTPAUTH://TOTP/a:b:c?Secret={}&algorithm=sha-1",
                KEY.to_lowercase()
            ),
        ] {
            assert_eq!(code(seed, 1111111109), "081804", "{seed}");
        }
        assert_eq!(
            code(&format!("otpauth://totp/a?secret={KEY}&period=60"), 119),
            "287082"
        );
        let unpadded = code(&KEY[..26], 59);
        assert_eq!(code(&format!("{}======\n", &KEY[..26]), 59), unpadded);
        assert_eq!(
            code(&format!("otpauth://totp/a?secret={}%3D%3D", &KEY[..26]), 59),
            unpadded
        );
        assert_eq!(code("JBSWY3DPEHPK3PXP", 59), "996554");
    }

    #[test]
    fn a_bad_seed_says_what_is_wrong() {
        let uri = |rest| format!("otpauth://totp/a?secret={KEY}&{rest}");
        for (seed, error) in [
            (
                "3132333435363738393031323334353637383930",
                SeedError::NotBase32,
            ),
            ("GEZDGNBVGY3TQOJQé", SeedError::NotBase32),
            ("234567", SeedError::TooShort),
            ("\n", SeedError::TooShort),
            (
                &format!("otpauth://hotp/a?secret={KEY}"),
                SeedError::NotTotpUri,
            ),
            (
                "otpauth-migration://offline?data=abc",
                SeedError::NotTotpUri,
            ),
            ("otpauth://totp/a?issuer=b", SeedError::NoKey),
            (&uri("digits=12"), SeedError::Digits),
            (&uri("period=0"), SeedError::Period),
            (&uri("algorithm=MD5"), SeedError::Algorithm),
        ] {
            assert_eq!(Seed::parse(seed).unwrap_err(), error, "{seed}");
        }
    }
}
