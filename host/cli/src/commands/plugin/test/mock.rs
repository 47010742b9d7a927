//! A `[[mocks]]` table.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::Context;
use axum::http::{self, HeaderName, HeaderValue};
use serde::Deserialize;
use tabwarden_browser::routes;
use tabwarden_runtime::HttpResponse;
use toml::Spanned;
use url::Url;

use super::json::Json;
use super::source::Source;
use crate::commands::plugin::site;

const MAX_FILE_BYTES: u64 = 32 << 20;
const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Written {
    method: Option<Method>,
    url: Pattern,
    status: Option<u16>,
    #[serde(default)]
    headers: Headers,
    body: Option<String>,
    json: Option<Json>,
    file: Option<Spanned<String>>,
    times: Option<NonZeroUsize>,
}

#[derive(Clone)]
pub struct Mock {
    pub target: Target,
    pub response: HttpResponse,
    /// How many requests it has left to answer. None for any number.
    pub times: Option<usize>,
}

/// Which requests a mock or an expectation is about.
#[derive(Debug, Clone)]
pub struct Target {
    pub method: Option<Method>,
    pub url: Pattern,
}

/// In upper case.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Method(String);

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern(routes::Pattern);

/// With names in lower case.
#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "BTreeMap<String, String>")]
pub struct Headers(pub Vec<(String, String)>);

impl Mock {
    pub fn new(written: Spanned<Written>, source: &Source) -> anyhow::Result<Self> {
        let start = written.span().start;
        let written = written.into_inner();
        let mut headers = written.headers.0;
        let has_type = headers.iter().any(|(name, _)| name == "content-type");
        let (media_type, body) = match (written.body, written.json, written.file) {
            (text, None, None) => (PLAIN_TEXT, text.unwrap_or_default().into_bytes()),
            (None, Some(Json(json)), None) => ("application/json", json.to_string().into_bytes()),
            (None, None, Some(name)) => read_body(&source.file("file", &name)?, has_type)
                .map_err(|error| source.error(name.span().start, format!("{error:#}.")))?,
            _ => {
                let problem = "A mock has one body. Keep one of `body`, `json` and `file`.";
                return Err(source.error(start, problem));
            }
        };
        let status = written.status.unwrap_or(200);
        let transfer = ["content-length", "content-encoding", "transfer-encoding"];
        let transfer = (headers.iter()).find(|(name, _)| transfer.contains(&name.as_str()));
        let problem = match status {
            ..200 | 600.. => Some(routes::Invalid::Status),
            204 | 205 | 304 if !body.is_empty() => Some(routes::Invalid::BodyNotAllowed(status)),
            _ => transfer.map(|(name, _)| routes::Invalid::TransferHeader(name.clone())),
        };
        if let Some(problem) = problem {
            return Err(source.error(start, problem.to_string()));
        }
        if !has_type {
            let is_page = media_type == PLAIN_TEXT && body.trim_ascii_start().starts_with(b"<");
            let media_type = match is_page {
                true => site::media_type(".html"),
                false => media_type,
            };
            headers.push(("content-type".into(), media_type.into()));
        }
        Ok(Self {
            target: Target {
                method: written.method,
                url: written.url,
            },
            response: HttpResponse {
                status,
                headers,
                body,
            },
            times: written.times.map(NonZeroUsize::get),
        })
    }
}

/// Text is served as UTF-8, unless the mock has a content type of its own, which may say otherwise.
fn read_body(path: &Path, has_type: bool) -> anyhow::Result<(&'static str, Vec<u8>)> {
    let reading = || format!("Cannot read {}", path.display());
    anyhow::ensure!(
        path.metadata().with_context(reading)?.len() <= MAX_FILE_BYTES,
        "A mock's file is at most {} MiB",
        MAX_FILE_BYTES >> 20
    );
    let name = path.to_string_lossy().to_lowercase();
    let media_type = match name.rsplit('.').next() {
        Some("csv") => "text/csv; charset=utf-8",
        Some("xml") => "application/xml",
        Some("pdf") => "application/pdf",
        Some("png") => "image/png",
        Some("jpg" | "jpeg") => "image/jpeg",
        _ => site::media_type(&name),
    };
    let is_text = media_type.starts_with("text/") || media_type == "application/json";
    let body = match is_text && !has_type {
        true => tabwarden_authoring::read_decoded(path)?.into_bytes(),
        false => std::fs::read(path).with_context(reading)?,
    };
    Ok((media_type, body))
}

impl Target {
    pub fn matches(&self, method: &str, url: &Url) -> bool {
        let is_method = |own: &Method| own.0.eq_ignore_ascii_case(method);
        self.method.as_ref().is_none_or(is_method)
            && self.url.0.matches(&url[..url::Position::AfterQuery])
    }

    pub fn name(&self) -> String {
        match &self.method {
            Some(method) => format!("{} {}", method.0, self.url.0.text()),
            None => self.url.0.text().into(),
        }
    }
}

impl TryFrom<String> for Method {
    type Error = routes::Invalid;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        // A star is a valid name, and would match nothing.
        match text != "*" && text.parse::<http::Method>().is_ok() {
            true => Ok(Self(text.to_uppercase())),
            false => Err(routes::Invalid::Method),
        }
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.contains(super::scenario::SITE) {
            return Err(
                "Write only the path here, as in /api/users, which matches at any origin".into(),
            );
        }
        let pattern = routes::Pattern::parse(&text);
        pattern.map(Self).map_err(|error| error.to_string())
    }
}

impl TryFrom<BTreeMap<String, String>> for Headers {
    type Error = routes::Invalid;

    fn try_from(table: BTreeMap<String, String>) -> Result<Self, Self::Error> {
        let checked = |(name, value): (String, String)| {
            if name.parse::<HeaderName>().is_err() {
                return Err(routes::Invalid::HeaderName(name));
            }
            match HeaderValue::from_bytes(value.as_bytes()) {
                Ok(_) => Ok((name.to_lowercase(), value)),
                Err(_) => Err(routes::Invalid::HeaderValue(name)),
            }
        };
        let headers: Result<_, _> = table.into_iter().map(checked).collect();
        headers.map(Self)
    }
}
