//! The head of an HTTP/1 message, kept as the bytes that came.

use std::io;

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};

/// Chromium sends URLs of up to 2 MiB.
const LONGEST: u64 = 4 << 20;

pub struct Head(Vec<u8>);

impl Head {
    /// Reads up to the empty line, and not a byte more.
    pub async fn read(from: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Self> {
        let mut bytes = Vec::new();
        let mut from = from.take(LONGEST);
        while !bytes.ends_with(b"\r\n\r\n") {
            if from.read_until(b'\n', &mut bytes).await? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        Ok(Self(bytes))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.0.split_inclusive(|&byte| byte == b'\n')
    }

    fn first_line(&self) -> &str {
        self.lines()
            .next()
            .and_then(|line| str::from_utf8(line).ok())
            .unwrap_or_default()
    }

    /// The path of a request, or the status of a response.
    pub fn subject(&self) -> &str {
        self.first_line()
            .split_whitespace()
            .nth(1)
            .unwrap_or_default()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.lines().skip(1).find_map(|line| {
            let (key, value) = str::from_utf8(line).ok()?.split_once(':')?;
            key.eq_ignore_ascii_case(name).then(|| value.trim())
        })
    }

    pub fn is_websocket(&self) -> bool {
        self.header("upgrade")
            .is_some_and(|to| to.eq_ignore_ascii_case("websocket"))
    }

    /// The request as a proxy wants it: with the whole URL, and `extra` header lines.
    pub fn for_proxy(&self, origin: &str, extra: &str) -> Vec<u8> {
        let mut bytes = self
            .first_line()
            .replacen(" /", &format!(" {origin}/"), 1)
            .into_bytes();
        bytes.extend(extra.as_bytes());
        bytes.extend(self.lines().skip(1).flatten());
        bytes
    }
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Head;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_head_is_read_without_touching_the_body(path in "/[!-~]{0,30}", value in "[!-~]{0,20}", body: Vec<u8>) {
            let sent = [format!("POST {path} HTTP/1.1\r\nX-Name: {value}\r\n\r\n").as_bytes(), &body].concat();
            let mut rest = sent.as_slice();
            let head = block_on(Head::read(&mut rest)).unwrap();
            prop_assert_eq!(rest, body.as_slice());
            prop_assert_eq!(head.subject(), &path);
            prop_assert_eq!(head.header("x-name"), Some(value.as_str()));
            let proxied = format!("POST http://a{path} HTTP/1.1\r\nB: c\r\nX-Name: {value}\r\n\r\n");
            prop_assert_eq!(head.for_proxy("http://a", "B: c\r\n"), proxied.into_bytes());
        }
    }
}
