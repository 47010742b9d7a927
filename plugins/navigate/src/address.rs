//! Tells a file of the workspace from a web address.

use tabwarden_sdk::text::quote;
use tabwarden_sdk::types::ErrorKind;
use tabwarden_sdk::{Error, Result, workspace_pages};

/// No top-level domain is spelled like one of these.
const FILE_ENDINGS: [&str; 10] = [
    "html", "htm", "xhtml", "svg", "pdf", "txt", "json", "xml", "png", "jpg",
];

#[derive(Debug, PartialEq)]
enum Meaning {
    File,
    /// A file if there is one, since a host on a local network may have a name such as `coverage`.
    Either,
    Web,
}

/// The URL to open for what the caller wrote.
pub fn resolve(text: &str) -> Result<String> {
    let meaning = meaning(text.trim());
    if meaning == Meaning::Web {
        return Ok(text.to_owned());
    }
    match (workspace_pages::url_of(text)?, meaning) {
        (Some(url), _) => Ok(url),
        (None, Meaning::File) => Err(Error::invalid(format!(
            "The workspace has no file {}, or the policy withholds files. Give the path of a file, or of a folder with an index.html, or a whole URL.",
            quote(text)
        ))),
        (None, _) => Ok(text.to_owned()),
    }
}

/// Says of a failed load that `text` was taken for a web address, where it may have meant a file.
pub fn explain(mut error: Error, text: &str, url: &str) -> Error {
    if error.kind == ErrorKind::Failed && url == text && meaning(text.trim()) == Meaning::Either {
        error.message += " It was taken for a web address, since the workspace has no such file or the policy withholds files.";
    }
    error
}

fn meaning(text: &str) -> Meaning {
    let lower = text.to_ascii_lowercase();
    let path = lower.split(['?', '#']).next().unwrap_or_default();
    let first = path.split(['/', '\\']).next().unwrap_or_default();
    let has_drive = matches!(path.as_bytes(), [b'a'..=b'z', b':', b'/' | b'\\', ..]);
    let ending = first.rsplit_once('.').map(|(_, ending)| ending);
    if path.starts_with("//") || path.is_empty() {
        Meaning::Web
    } else if path.starts_with("file:") || path.starts_with(['.', '/']) || has_drive {
        Meaning::File
    } else if first.contains([':', '@']) || first == "localhost" {
        Meaning::Web
    } else if ending.is_some_and(|ending| FILE_ENDINGS.contains(&ending)) {
        Meaning::File
    } else if ending.is_none() {
        Meaning::Either
    } else {
        Meaning::Web
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_says_when_a_path_was_taken_for_a_host() {
        let says_so = |text, url| explain(Error::failed("No."), text, url).message != "No.";
        assert!(says_so("coverage/index.html", "coverage/index.html"));
        assert!(!says_so("coverage", "http://workspace.localhost/coverage/"));
        assert!(!says_so("example.com", "example.com"));
    }

    #[test]
    fn only_what_cannot_be_a_host_is_surely_a_file() {
        for file in ["./a", "../a", "/tmp/a", "FILE:///a", "a.HTML#b", r"C:\a"] {
            assert_eq!(meaning(file), Meaning::File, "{file}");
        }
        for either in ["coverage", "coverage/index.html", "wiki/a?b.c"] {
            assert_eq!(meaning(either), Meaning::Either, "{either}");
        }
        for web in [
            "a.com/b.html",
            "localhost/a",
            "web:80",
            "//a/b",
            "about:blank",
            "http://a",
            "",
        ] {
            assert_eq!(meaning(web), Meaning::Web, "{web}");
        }
    }
}
