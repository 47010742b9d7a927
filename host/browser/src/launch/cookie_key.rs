//! Which key a profile's cookies are encrypted with.
//!
//! Chromium deletes the cookies that it cannot decrypt, so this must be known before it starts.

use std::path::Path;

use aes::Aes128;
use cbc::cipher::block_padding::Pkcs7;
use cbc::cipher::{BlockModeDecrypt, KeyIvInit};
use rusqlite::{Connection, OpenFlags};
use sha2::{Digest, Sha256};
use url::Url;

/// PBKDF2-SHA1 with the salt `saltysalt`: of `mock_password` in 1,003 rounds on macOS, and of
/// `peanuts` in one round elsewhere. Both are constants of Chromium.
const BUILT_IN_KEY: u128 = if cfg!(target_os = "macos") {
    0xaf0f762aaf6d7d11581b7aa8ce7218de
} else {
    0xfd621fe5a2b402539dfa147ca9272778
};
const IV: [u8; 16] = [b' '; 16];

/// In order of precedence, where the cookies differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CookieKey {
    /// Chromium's own, which `--password-store=basic` and `--use-mock-keychain` choose.
    BuiltIn,
    /// One from the keychain of macOS, or from the keyring of a Linux desktop.
    Keychain,
}

/// None if no profile in the folder has an encrypted cookie that could be looked at.
pub fn in_use(user_data_dir: &Path) -> Option<CookieKey> {
    let profiles = user_data_dir.read_dir().ok()?.flatten();
    let files = profiles
        .flat_map(|profile| ["Cookies", "Network/Cookies"].map(|name| profile.path().join(name)));
    let keys = files.filter(|file| file.is_file()).filter_map(|file| {
        let unread = |error| tracing::warn!("{} could not be read: {error}.", file.display());
        of_database(&file).map_err(unread).ok()?
    });
    keys.max()
}

fn of_database(file: &Path) -> rusqlite::Result<Option<CookieKey>> {
    let mut url =
        Url::from_file_path(file).map_err(|()| rusqlite::Error::InvalidPath(file.into()))?;
    // It then takes no lock, and leaves the journal of a browser that was killed to the next one.
    url.set_query(Some("immutable=1"));
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let database = Connection::open_with_flags(url.as_str(), flags)?;
    let mut cookies = database.prepare(
        "SELECT host_key, CAST(encrypted_value AS BLOB) FROM cookies WHERE length(encrypted_value) > 0",
    )?;
    let mut keys = cookies.query_map([], |row| {
        Ok(of_cookie(&row.get::<_, String>(0)?, row.get(1)?))
    })?;
    keys.try_fold(None, |most, key| Ok(most.max(Some(key?))))
}

/// On macOS both kinds start with `v10`, so only decrypting tells them apart.
fn of_cookie(host: &str, mut encrypted: Vec<u8>) -> CookieKey {
    let cipher = cbc::Decryptor::<Aes128>::new(&BUILT_IN_KEY.to_be_bytes().into(), &IV.into());
    let plain = match encrypted.starts_with(b"v10") {
        true => cipher.decrypt_padded::<Pkcs7>(&mut encrypted[3..]).ok(),
        false => None,
    };
    // Newer versions put the host's digest before the value.
    match plain {
        Some(plain) if plain.starts_with(&Sha256::digest(host)) || plain.is_ascii() => {
            CookieKey::BuiltIn
        }
        _ => CookieKey::Keychain,
    }
}

#[cfg(test)]
mod tests {
    use cbc::cipher::BlockModeEncrypt;

    use super::*;

    fn encrypted(version: &str, key: u128, plain: &[u8]) -> Vec<u8> {
        let cipher = cbc::Encryptor::<Aes128>::new(&key.to_be_bytes().into(), &IV.into());
        let mut room = [0; 64];
        let body = cipher.encrypt_padded_b2b::<Pkcs7>(plain, &mut room);
        [version.as_bytes(), body.unwrap()].concat()
    }

    #[test]
    fn only_a_cookie_that_decrypts_has_the_built_in_key() {
        let with_digest = [&Sha256::digest("a.test")[..], b"ada"].concat();
        for plain in [&with_digest[..], b"ada"] {
            let of = |version, key| of_cookie("a.test", encrypted(version, key, plain));
            assert_eq!(of("v10", BUILT_IN_KEY), CookieKey::BuiltIn);
            assert_eq!(of("v11", BUILT_IN_KEY), CookieKey::Keychain);
            // About one wrong key in 256 gives a valid padding.
            assert!((0..2000).all(|key| of("v10", key) == CookieKey::Keychain));
        }
    }
}
