//! A `multipart/form-data` body.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::text::{clip, quote};
use crate::{Error, Result};

/// Fields and files, for [`Request::multipart`](super::Request::multipart).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Multipart {
    parts: Vec<Part>,
}

#[derive(Clone, Debug, Hash)]
struct Part {
    disposition: String,
    content_type: Option<String>,
    bytes: Vec<u8>,
}

impl Multipart {
    /// One with no parts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a field.
    pub fn text(mut self, name: &str, value: impl Into<String>) -> Self {
        self.parts.push(Part {
            disposition: format!("name={}", quoted(name)),
            content_type: None,
            bytes: value.into().into(),
        });
        self
    }

    /// Adds a file, with a media type such as `image/png`.
    pub fn file(
        mut self,
        name: &str,
        filename: &str,
        content_type: &str,
        bytes: impl Into<Vec<u8>>,
    ) -> Self {
        self.parts.push(Part {
            disposition: format!("name={}; filename={}", quoted(name), quoted(filename)),
            content_type: Some(content_type.to_owned()),
            bytes: bytes.into(),
        });
        self
    }

    /// One that no part holds. There are no random numbers here, so it comes from the content.
    pub(super) fn boundary(&self) -> String {
        let mut hasher = DefaultHasher::new();
        loop {
            self.parts.hash(&mut hasher);
            let boundary = format!("tabwarden-{:016x}", hasher.finish());
            let holds = |part: &Part| {
                (part.bytes.windows(boundary.len())).any(|window| window == boundary.as_bytes())
            };
            if !self.parts.iter().any(holds) {
                return boundary;
            }
        }
    }

    pub(super) fn encode(self, boundary: &str) -> Result<Vec<u8>> {
        let mut body = Vec::new();
        for part in self.parts {
            let mut head = format!(
                "--{boundary}\r\nContent-Disposition: form-data; {}\r\n",
                part.disposition
            );
            if let Some(content_type) = part.content_type {
                if !content_type.contains('/') || content_type.contains(char::is_control) {
                    return Err(Error::invalid(format!(
                        "{} is no media type. Give one such as image/png. Nothing was sent.",
                        quote(&clip(&content_type, 100))
                    )));
                }
                head += &format!("Content-Type: {content_type}\r\n");
            }
            for piece in [head.as_bytes(), b"\r\n", &part.bytes, b"\r\n"] {
                body.extend_from_slice(piece);
            }
        }
        body.extend_from_slice(format!("--{boundary}--\r\n").as_bytes());
        Ok(body)
    }
}

/// Escapes as browsers do. Some servers read a backslash as an escape, so that is encoded too.
fn quoted(name: &str) -> String {
    let escapes = [('"', "%22"), ('\r', "%0D"), ('\n', "%0A"), ('\\', "%5C")];
    let escaped = (escapes.iter()).fold(name.to_owned(), |text, (c, to)| text.replace(*c, to));
    format!("\"{escaped}\"")
}
