//! The `DevToolsActivePort` file, in which a browser says where it accepts debugging.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroU16;
use std::path::Path;
use std::time::SystemTime;

pub const NAME: &str = "DevToolsActivePort";
const MAX_BYTES: usize = 256;
const BROWSER_PATH: &str = "/devtools/browser";

/// It names no host: the browser listens on loopback.
#[derive(Debug, PartialEq)]
pub struct PortFile {
    pub port: u16,
    pub path: String,
}

impl PortFile {
    /// Also returns when it was written.
    pub fn read(file: &Path) -> io::Result<(Self, SystemTime)> {
        let junk = || io::Error::other("it does not hold a port and a debugging path");
        let about = file.metadata()?;
        // Opening a pipe would wait for ever.
        if !about.is_file() {
            return Err(junk());
        }
        let mut bytes = Vec::new();
        (File::open(file)?.take(MAX_BYTES as u64 + 1)).read_to_end(&mut bytes)?;
        Ok((Self::parse(&bytes).ok_or_else(junk)?, about.modified()?))
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        let mut lines = str::from_utf8(bytes).ok()?.trim().lines().map(str::trim);
        let (port, path) = (lines.next()?.parse::<NonZeroU16>().ok()?, lines.next()?);
        let id = path.strip_prefix(BROWSER_PATH)?;
        let is_id = |id: &str| id.chars().all(|it| it.is_ascii_alphanumeric() || it == '-');
        let is_plain = id.is_empty() || id.strip_prefix('/').is_some_and(is_id);
        (is_plain && lines.next().is_none() && bytes.len() <= MAX_BYTES).then(|| Self {
            port: port.get(),
            path: path.into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use url::Url;

    use super::PortFile;

    #[test]
    fn junk_is_refused() {
        for text in [
            "",
            "9222",
            "0\n/devtools/browser/a",
            "65536\n/devtools/browser/a",
            "9222\n/devtools/page/a",
            "9222\n/devtools/browser/../../json/new",
            "9222\n/devtools/browser/a\nmore",
        ] {
            assert_eq!(PortFile::parse(text.as_bytes()), None, "{text:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn what_a_browser_writes_is_read(port in 1u16.., id in "(/[0-9a-f-]{36})?", between in "\r?\n", end in "(\r?\n)?") {
            let path = format!("/devtools/browser{id}");
            let text = format!("{port}{between}{path}{end}");
            prop_assert_eq!(PortFile::parse(text.as_bytes()), Some(PortFile { port, path }));
        }

        #[test]
        fn no_text_changes_the_host_or_the_port(
            text in "[0-9]{1,5}[@:.a ]?\n[@/]?/devtools/browser[/@]?[a/@:.?#%\\\\\r\n é]{0,3}",
            noise in prop::collection::vec(any::<u8>(), 0..2),
        ) {
            if let Some(PortFile { port, path }) = PortFile::parse(&[text.as_bytes(), &noise].concat()) {
                let url = Url::parse(&format!("ws://127.0.0.1:{port}{path}")).unwrap();
                prop_assert_eq!(url.host_str(), Some("127.0.0.1"));
                prop_assert_eq!(url.port_or_known_default(), Some(port));
                prop_assert_eq!(url.path(), path);
            }
        }
    }
}
