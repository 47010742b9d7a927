//! Elements and URLs in few characters. All of it is page text, which the host has masked.

use serde::Deserialize;
use tabwarden_sdk::text::{clip, plain, quote};
use tabwarden_sdk::types::Element;

const MAX_WORDS_CHARS: usize = 36;
const MAX_SELECTOR_CHARS: usize = 36;
const MAX_URL_CHARS: usize = 70;

/// What `mention` in `page/dom.js` returns.
#[derive(Deserialize)]
pub struct Mention {
    /// None once it has left the page.
    pub element: Option<String>,
    id: String,
    classes: String,
    /// An image's.
    url: String,
}

/// The host's descriptions of the elements that one script returned.
pub struct Names(pub Vec<Element>);

impl Names {
    /// As a developer would look for it, such as `button.buy "Pay now" [ref=e5]`.
    pub fn of(&self, mention: &Mention) -> String {
        let described = (self.0.iter()).find(|it| Some(&it.ref_) == mention.element.as_ref());
        let Some(element) = described else {
            return "an element that is gone".into();
        };
        let hook = match mention.classes.split_whitespace().next() {
            _ if !mention.id.is_empty() => format!("#{}", mention.id),
            Some(class) => format!(".{class}"),
            None => String::new(),
        };
        let selector = format!("{}{hook}", element.tag);
        let words = match element.tag.as_str() {
            "html" | "body" | "script" | "style" => "",
            _ if !element.name.is_empty() => &element.name,
            _ if !element.text.is_empty() => &element.text,
            _ => file_name(&mention.url),
        };
        let mut name = plain(&clip(&selector, MAX_SELECTOR_CHARS));
        if !words.is_empty() {
            name += &format!(" {}", quote(&clip(words, MAX_WORDS_CHARS)));
        }
        let is_unseen = (element.attributes.iter()).any(|(fact, _)| fact == "unseen");
        let mark = if is_unseen { " [unseen]" } else { "" };
        format!("{name}{mark} [ref={}]", element.ref_)
    }
}

/// Without its query, and without its origin if that is the page's.
pub fn short_url(url: &str, origin: &str) -> String {
    let url = url.split(['?', '#']).next().unwrap_or_default();
    let path = url.strip_prefix(origin).filter(|it| it.starts_with('/'));
    let shown = path.unwrap_or_else(|| url.split_once("://").map_or(url, |(_, rest)| rest));
    match shown.chars().count() {
        0 => "an inline URL".into(),
        1..=MAX_URL_CHARS => plain(shown),
        _ => plain(&format!("…/{}", clip(file_name(url), MAX_URL_CHARS))),
    }
}

pub fn file_name(url: &str) -> &str {
    let path = url.split(['?', '#']).next().unwrap_or_default();
    path.rsplit('/').next().unwrap_or_default()
}

/// A duration, such as `340 ms` or `2.6 s`.
pub fn time(ms: f64) -> String {
    match ms < 999.5 {
        true => format!("{ms:.0} ms"),
        false => format!("{:.1} s", ms / 1000.0),
    }
}
