//! Where a component comes from.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

use oci_client::Reference;
use percent_encoding::percent_decode_str;
use url::Url;

use super::digest::Digest;
use super::error::TransferError;
use crate::Name;

/// The query fields that only choose a file. Any other may be a credential, whatever its name.
const PLAIN_FIELDS: &[&str] = &[
    "branch", "channel", "dl", "download", "file", "filename", "format", "inline", "job", "name",
    "path", "raw", "ref", "ref_type", "tag", "v", "version",
];

/// Displayed without what may be a credential.
#[derive(Clone, PartialEq, Eq)]
pub enum Source {
    File(PathBuf),
    Web(Url),
    Registry(Reference),
}

impl Source {
    pub fn parse(text: &OsStr) -> Result<Self, TransferError> {
        let is_in_scheme = |c: char| c.is_ascii_alphanumeric() || "+-.".contains(c);
        let is_scheme = |it: &str| it.len() > 1 && it.chars().all(is_in_scheme);
        let whole = text.to_str().unwrap_or_default().trim();
        // A mistyped URL must not be taken for a path, which an error would repeat with its login.
        let Some((scheme, rest)) = whole.split_once(":/").filter(|it| is_scheme(it.0)) else {
            return Ok(Self::File(text.into()));
        };
        let url = || Url::parse(whole).map_err(|error| TransferError::BadUrl(error.to_string()));
        match scheme.to_ascii_lowercase().as_str() {
            "http" | "https" => Ok(Self::Web(url()?)),
            "oci" => reference(rest.strip_prefix('/').unwrap_or(rest)).map(Self::Registry),
            "file" => (url()?.to_file_path().map(Self::File))
                .map_err(|()| TransferError::BadUrl("it names no file of this machine".into())),
            other => Err(TransferError::BadScheme(other.into())),
        }
    }

    /// The name of the file, or the last part of the repository.
    pub fn name(&self) -> Result<Name, TransferError> {
        let file: PathBuf = match self {
            Self::File(path) => path.clone(),
            Self::Web(url) => {
                let last = url.path().rsplit('/').next().unwrap_or_default();
                percent_decode_str(last).decode_utf8_lossy().as_ref().into()
            }
            Self::Registry(reference) => {
                let repository = reference.repository();
                format!("{}.wasm", repository.trim_end_matches(".wasm")).into()
            }
        };
        Name::of_file(Path::new(&file)).map_err(|_| TransferError::NoName)
    }

    /// Whether its displayed form lacks something that fetching it takes.
    pub fn is_redacted(&self) -> bool {
        let Self::Web(url) = self else { return false };
        without_login(url) != *url || fields(url).any(|field| !is_plain(field))
    }

    /// Whether it names its content by digest, and so can never give another file.
    pub fn is_immutable(&self) -> bool {
        matches!(self, Self::Registry(reference) if reference.digest().is_some())
    }

    /// Whether both are the same file or URL, or in the same repository.
    pub fn is_same_place(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Registry(a), Self::Registry(b)) => {
                (a.registry(), a.repository()) == (b.registry(), b.repository())
            }
            _ => self.to_string() == other.to_string(),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => write!(f, "{}", path.display()),
            Self::Registry(reference) => write!(f, "oci://{reference}"),
            Self::Web(url) => {
                let kept: Vec<_> = fields(url).filter(|field| is_plain(field)).collect();
                let mut shown = without_login(url);
                shown.set_query(Some(kept.join("&")).filter(|it| !it.is_empty()).as_deref());
                shown.set_fragment(None);
                write!(f, "{shown}")
            }
        }
    }
}

pub(super) fn without_login(url: &Url) -> Url {
    let mut url = url.clone();
    // These fail only for a URL that can have no login.
    let _ = (url.set_username(""), url.set_password(None));
    url
}

fn fields(url: &Url) -> impl Iterator<Item = &str> {
    (url.query().unwrap_or_default().split('&')).filter(|field| !field.is_empty())
}

fn is_plain(field: &str) -> bool {
    PLAIN_FIELDS.contains(&field.split('=').next().unwrap_or(field))
}

fn reference(text: &str) -> Result<Reference, TransferError> {
    // With no host, the parser would choose Docker Hub, where anyone may hold the name.
    let is_host = |host: &str| host.contains(['.', ':']) || host == "localhost";
    let has_host = text.split_once('/').is_some_and(|(host, _)| is_host(host));
    let is_sha256 = |it: &Reference| it.digest().is_none_or(|it| it.parse::<Digest>().is_ok());
    (text.parse().ok())
        .filter(|reference| has_host && text.is_ascii() && is_sha256(reference))
        .ok_or(TransferError::BadReference)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parse(text: &str) -> Result<Source, TransferError> {
        Source::parse(text.as_ref())
    }

    #[test]
    fn the_name_is_the_last_part() {
        for (text, name) in [
            ("dist/Link Report.wasm", "link-report"),
            ("https://a.test/x/Link%20Report.wasm?raw=1#b", "link-report"),
            ("https://a.test/..%2F..%2Fnotes.wasm", "notes"),
            ("oci://a.test/me/my.notes:1.0.0", "my-notes"),
            ("OCI://localhost:5000/notes.wasm", "notes"),
        ] {
            assert_eq!(parse(text).unwrap().name().unwrap().as_str(), name);
        }
        assert!(parse("https://a.test/").unwrap().name().is_err());
    }

    #[test]
    fn a_reference_names_its_host_and_no_login() {
        for text in ["notes", "me/notes", "a.test/Notes", "u:p@a.test/notes"] {
            assert!(parse(&format!("oci://{text}")).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_credential_is_shown(field in "[A-Za-z_-]{9,12}", secret in "Z[0-9]{8}") {
            for text in [
                format!("https://me:{secret}@a.test/n.wasm?ref=main"),
                format!("https://{secret}@a.test/n.wasm?ref=main"),
                format!("https://a.test/n.wasm?{field}={secret}&ref=main"),
                format!("https://a.test/n.wasm?ref=main&{secret}#{secret}"),
            ] {
                let source = parse(&text).unwrap();
                prop_assert!(source.is_redacted());
                prop_assert_eq!(source.to_string(), "https://a.test/n.wasm?ref=main");
            }
        }

        #[test]
        fn what_is_shown_parses_to_the_same_place(text in "(oci://|https://|)[ab.:/@?=1]{0,14}") {
            if let Ok(source) = parse(&text) {
                let again = parse(&source.to_string()).unwrap();
                prop_assert!(again.is_same_place(&source) && !again.is_redacted());
            }
        }
    }
}
