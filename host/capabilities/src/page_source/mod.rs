//! `page-source`: the live DOM as HTML.

pub mod redact;

use std::time::Duration;

use serde::Deserialize;
use tabwarden_access::{Access, Error, Frame, Intent, PAGE_TIMEOUT, Result, cap};
use tabwarden_text::start;

use self::redact::Redactor;
use crate::bindings::wit::page_source as wit;
use crate::imports::{Imports, Reply};

const MAX_CHARS: u32 = 4_000_000;
const FRAME_TIMEOUT: Duration = Duration::from_secs(3);

/// What `markupOf` in the page script returns.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    parts: Vec<Part>,
    /// The ids of the elements that may hold a frame.
    owners: Vec<u32>,
    is_whole: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Part {
    Open(String, Vec<(String, String)>),
    Close(String),
    Text(String),
    /// The text of a script or a style sheet, which HTML does not escape.
    Raw(String),
    Comment(String),
    Doctype(String),
}

impl wit::Host for Imports {
    async fn html(&mut self, target: Option<String>, max_chars: u32) -> Reply<wit::Markup> {
        self.import(|access| async move {
            html(&access, target.as_deref(), max_chars.min(MAX_CHARS)).await
        })
        .await
    }
}

async fn html(access: &Access, target: Option<&str>, max_chars: u32) -> Result<wit::Markup> {
    let permit = access
        .authorize::<cap::PageSource>(Intent::default())
        .await?;
    let tab = permit.tab().await?;
    let element = target.map(|target| tab.element(target)).transpose()?;
    let frame = match &element {
        Some(element) => element.frame.clone(),
        None => tab.main_frame()?,
    };
    frame.find_closed_roots(PAGE_TIMEOUT).await?;
    let listed: Listed = match &element {
        Some(element) => element.call("markupOf", (element.id, max_chars)).await?,
        None => frame.call("markupOf", ((), max_chars)).await?,
    };
    let redactor = Redactor::of(access, &frame).await?;
    let whole: String = (listed.parts.iter())
        .map(|part| write(part, &redactor))
        .collect();
    // A secret may also span several parts.
    let whole = access.mask(&whole);
    let html = start(&whole, max_chars as usize).to_owned();
    Ok(wit::Markup {
        truncated: !listed.is_whole || html.len() < whole.len(),
        html,
        frames: frame_roots(&frame, &listed.owners).await?,
    })
}

async fn frame_roots(frame: &Frame, owners: &[u32]) -> Result<Vec<String>> {
    let mut roots = Vec::new();
    for (owner, child) in frame.children().await? {
        if !owners.contains(&owner) || !child.is_shown() {
            continue;
        }
        let root = child.call_within::<Option<u32>>(FRAME_TIMEOUT, "rootElement", [(); 0]);
        match root.await {
            Ok(root) => roots.extend(root.map(|id| child.mint(id))),
            Err(Error::NotReady(_) | Error::Timeout(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(roots)
}

fn write(part: &Part, redactor: &Redactor) -> String {
    let escaped = |text: &str| {
        let text = redactor.text(text).replace('&', "&amp;");
        text.replace('<', "&lt;").replace('>', "&gt;")
    };
    match part {
        Part::Open(tag, attributes) => {
            let mut out = format!("<{tag}");
            for (name, value) in attributes {
                let value = escaped(value).replace('"', "&quot;");
                out.extend([" ", &redactor.text(name), "=\"", &value, "\""]);
            }
            out + ">"
        }
        Part::Close(tag) => format!("</{tag}>"),
        Part::Text(text) => escaped(text),
        Part::Raw(text) => redactor.text(text),
        Part::Comment(text) => format!("<!--{}-->", redactor.text(text)),
        Part::Doctype(name) => format!("<!DOCTYPE {name}>"),
    }
}
