//! Serves a plugin's test pages on loopback, since the browser opens no `file:` URL.

use std::path::{Path, PathBuf};

use axum::Router;
use axum::extract::{self, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use tabwarden_text::{MAX_DATA_MIB, read_file};
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;
use url::Url;

/// It stops when it is dropped.
pub struct Site {
    pub url: Url,
    _server: AbortOnDropHandle<std::io::Result<()>>,
}

impl Site {
    pub async fn serve(folder: &Path) -> anyhow::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let url = format!("http://localhost:{}/", listener.local_addr()?.port()).parse()?;
        // Any method gets the file, so that a form can post to the next page.
        let routes = Router::new().route("/{*path}", axum::routing::any(file));
        let server = axum::serve(listener, routes.with_state(folder.canonicalize()?));
        let _server = AbortOnDropHandle::new(tokio::spawn(server.into_future()));
        Ok(Self { url, _server })
    }
}

async fn file(
    State(folder): State<PathBuf>,
    extract::Path(name): extract::Path<String>,
) -> Response {
    let path = folder.join(&name).canonicalize().ok();
    let inside = path.filter(|path| path.starts_with(&folder));
    match inside.and_then(|path| read_file(path, MAX_DATA_MIB).ok()) {
        Some(body) => ([(header::CONTENT_TYPE, media_type(&name))], body).into_response(),
        // Browsers request it by themselves, and its absence would show as a console error.
        None if name == "favicon.ico" => StatusCode::NO_CONTENT.into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

/// The types that a browser requires. It recognizes images and fonts by their content.
pub fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html" | "htm") => "text/html; charset=utf-8",
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("txt") => "text/plain; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}
