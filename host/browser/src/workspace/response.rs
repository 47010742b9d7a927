//! The answer to one request for a file.

use std::path::Path;
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use tabwarden_system::{Folders, PageFile};
use url::Url;

pub struct Response {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
}

impl Response {
    fn new(status: u16, content_type: String, body: Vec<u8>) -> Self {
        let headers = vec![
            ("Content-Type", content_type),
            // The file may be edited, and a cached answer would pass no checkpoint.
            ("Cache-Control", "no-store".into()),
            ("Cross-Origin-Resource-Policy", "same-origin".into()),
            ("Content-Security-Policy", "frame-ancestors 'self'".into()),
            ("Cross-Origin-Opener-Policy", "same-origin".into()),
            // Two hosts under one name could otherwise agree on `document.domain`.
            ("Origin-Agent-Cluster", "?1".into()),
        ];
        Self {
            status,
            headers,
            body,
        }
    }

    fn problem(status: u16, text: &str) -> Self {
        Self::new(status, "text/plain; charset=utf-8".into(), text.into())
    }
}

pub async fn respond(folders: &Arc<Folders>, method: &str, url: &Url) -> Response {
    if !matches!(method, "GET" | "HEAD") {
        return Response::problem(405, "The workspace's files can only be read.");
    }
    let path = percent_decode_str(url.path().trim_start_matches('/')).decode_utf8_lossy();
    match folders.read_page(Path::new(&*path)).await {
        // Its relative links need the slash.
        PageFile::Found { is_index: true, .. } if !url.path().ends_with('/') => {
            let mut folder = url.clone();
            folder.set_path(&format!("{}/", url.path()));
            let mut response = Response::problem(301, "");
            response.headers.push(("Location", folder.into()));
            response
        }
        PageFile::Found { is_index, content } => {
            let name = if is_index { "index.html" } else { &path };
            let content_type = content_type(name, &content);
            let body = if method == "GET" { content } else { Vec::new() };
            Response::new(200, content_type, body)
        }
        PageFile::Missing => Response::problem(404, "The workspace has no such file."),
        PageFile::Withheld(why) => Response::problem(403, &format!("Not served: {why}.")),
    }
}

/// Text that is not UTF-8 is left to the file's own mark or `<meta>`, and to the browser.
fn content_type(name: &str, content: &[u8]) -> String {
    let is_utf8 = str::from_utf8(content).is_ok() && !content.contains(&0);
    let guess = mime_guess::from_path(name).first_raw();
    match guess.filter(|guess| !is_utf8 || is_shown_as_itself(guess)) {
        Some(known) if is_utf8 && known.starts_with("text/") => format!("{known}; charset=utf-8"),
        Some(known) => known.into(),
        None if is_utf8 => "text/plain; charset=utf-8".into(),
        None => "application/octet-stream".into(),
    }
}

/// The browser would download text of any other type, such as Markdown or TypeScript.
fn is_shown_as_itself(content_type: &str) -> bool {
    let ends = ["html", "css", "javascript", "json", "xml", "pdf", "vtt"];
    ends.iter().any(|end| content_type.ends_with(end))
}
