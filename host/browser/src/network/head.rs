//! The heads of HTTP/1 messages. They are passed on as the bytes that came.

use std::io;

use httparse::{EMPTY_HEADER, Header, ParserConfig};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};

/// Chromium sends URLs of up to 2 MiB.
const MAX_HEAD_BYTES: u64 = 4 << 20;

/// The head of a request from the browser.
pub struct Head {
    bytes: Vec<u8>,
    path: String,
    /// Those whose value is text.
    headers: Vec<(String, String)>,
}

impl Head {
    /// Fails on anything but an HTTP request, since the policy could not judge it.
    pub async fn read(from: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Self> {
        let bytes = read_to_empty_line(from).await?;
        let mut slots = header_slots(&bytes);
        let mut request = httparse::Request::new(&mut slots);
        let parsed = ParserConfig::default()
            // A page may put control characters in a header's value.
            .ignore_invalid_headers_in_requests(true)
            .parse_request(&mut request, &bytes);
        if parsed != Ok(httparse::Status::Complete(bytes.len())) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let headers = request.headers.iter().filter_map(|header| {
            let value = str::from_utf8(header.value).ok()?;
            Some((header.name.to_owned(), value.to_owned()))
        });
        Ok(Self {
            path: request.path.unwrap_or_default().to_owned(),
            headers: headers.collect(),
            bytes,
        })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The path, with the query.
    pub fn subject(&self) -> &str {
        &self.path
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_str())
    }

    pub fn is_websocket(&self) -> bool {
        self.header("upgrade")
            .is_some_and(|to| to.eq_ignore_ascii_case("websocket"))
    }

    /// Returns the request as a proxy wants it: with the whole URL, and `extra` header lines.
    pub fn for_proxy(&self, origin: &str, extra: &str) -> Vec<u8> {
        let mut lines = self.bytes.split_inclusive(|&byte| byte == b'\n');
        let mut bytes = String::from_utf8_lossy(lines.next().unwrap_or_default())
            .replacen(" /", &format!(" {origin}/"), 1)
            .into_bytes();
        bytes.extend(extra.as_bytes());
        bytes.extend(lines.flatten());
        bytes
    }
}

/// The head of a proxy's response.
pub struct ResponseHead {
    pub bytes: Vec<u8>,
    /// `None` if the response is not HTTP.
    pub status: Option<u16>,
}

impl ResponseHead {
    pub async fn read(from: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Self> {
        let bytes = read_to_empty_line(from).await?;
        let mut response = httparse::Response::new(&mut []);
        // The status is set before the headers are parsed, and those are for the browser to judge.
        let _ = ParserConfig::default()
            .allow_multiple_spaces_in_response_status_delimiters(true)
            .parse_response(&mut response, &bytes);
        Ok(Self {
            status: response.code,
            bytes,
        })
    }
}

/// Reads up to the empty line, and not a byte more.
async fn read_to_empty_line(from: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut from = from.take(MAX_HEAD_BYTES);
    while !bytes.ends_with(b"\r\n\r\n") {
        if from.read_until(b'\n', &mut bytes).await? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    Ok(bytes)
}

/// One for each line, so that no request has too many headers.
fn header_slots(head: &[u8]) -> Vec<Header<'_>> {
    vec![EMPTY_HEADER; head.split(|&byte| byte == b'\n').count()]
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::{Head, ResponseHead};

    #[test]
    fn odd_and_many_headers_are_passed_on_and_hide_no_upgrade() {
        let many = "X: y\r\n".repeat(500);
        let sent = [
            b"GET /a HTTP/1.1\r\nControl: \x01\r\nLatin: \xe9\r\n",
            many.as_bytes(),
            b"Upgrade: WebSocket\r\n\r\n",
        ]
        .concat();
        let head = block_on(Head::read(&mut sent.as_slice())).unwrap();
        assert!(head.is_websocket());
        assert_eq!(head.bytes(), sent);
    }

    #[test]
    fn what_is_no_request_is_an_error() {
        for sent in ["hello\r\n\r\n", "\r\n\r\n", "GET / HTTP/1.1\r\n"] {
            assert!(
                block_on(Head::read(&mut sent.as_bytes())).is_err(),
                "{sent}"
            );
        }
    }

    #[test]
    fn a_status_is_read_whatever_follows_it() {
        for (sent, status) in [
            ("HTTP/1.1 200 OK\r\nVia: a\r\n\r\n", Some(200)),
            ("HTTP/1.0  407\r\nno header\r\n\r\n", Some(407)),
            ("SSH-2.0\r\n\r\n", None),
        ] {
            let head = block_on(ResponseHead::read(&mut sent.as_bytes())).unwrap();
            assert_eq!(head.status, status, "{sent}");
        }
    }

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

        #[test]
        fn any_bytes_end_in_a_head_or_an_error(text in r"(GET |HTTP/1\.1| 200|\r\n|\r\n\r\n|[\n\r :/aé\x00]){0,16}") {
            if let Ok(head) = block_on(Head::read(&mut text.as_bytes())) {
                prop_assert!(text.as_bytes().starts_with(head.bytes()));
                prop_assert!(head.for_proxy("http://a", "").ends_with(b"\r\n\r\n"));
            }
            if let Ok(head) = block_on(ResponseHead::read(&mut text.as_bytes())) {
                prop_assert!(text.as_bytes().starts_with(&head.bytes));
            }
        }
    }
}
