//! Tells a mock that is plain data from one that could run script, or do what only a script could.

use std::fmt;

use serde::de::IgnoredAny;
use tabwarden_text::line;

/// Every other type may be one that a browser runs or renders as a document.
const DATA_TYPES: [&str; 14] = [
    "application/json",
    "application/jsonl",
    "application/octet-stream",
    "application/x-ndjson",
    "application/x-protobuf",
    "application/x-www-form-urlencoded",
    "application/yaml",
    "text/css",
    "text/csv",
    "text/event-stream",
    "text/json",
    "text/markdown",
    "text/plain",
    "text/vtt",
];
const MEDIA_TYPES: [&str; 4] = ["image", "audio", "video", "font"];

pub const STORAGE_HEADERS: [&str; 2] = ["set-cookie", "clear-site-data"];
/// These make the browser load or send something, or change what a site may do.
const ACTIVE_HEADERS: [&str; 13] = [
    "alt-svc",
    "content-security-policy",
    "content-security-policy-report-only",
    "nel",
    "refresh",
    "report-to",
    "reporting-endpoints",
    "secure-session-registration",
    "service-worker-allowed",
    "set-login",
    "speculation-rules",
    "strict-transport-security",
    "use-as-dictionary",
];
/// A `Link` header with only these is for the app to read, and the browser ignores it.
const PAGING_RELATIONS: [&str; 6] = ["first", "last", "next", "prev", "previous", "self"];

#[derive(Clone, Debug, PartialEq)]
pub enum ScriptRisk {
    ContentType(String),
    /// An app may put it into the page whatever its type.
    Markup,
    WebAssembly,
    /// It could lead to any content, and take the request's body along.
    Redirect,
    Header(String),
}

impl fmt::Display for ScriptRisk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ContentType(name) => write!(f, "the content type {:?}", line(name, 60)),
            Self::Markup => f.write_str("a body of HTML"),
            Self::WebAssembly => f.write_str("a body of WebAssembly"),
            Self::Redirect => f.write_str("a redirect"),
            Self::Header(name) => write!(f, "the header {name}"),
        }
    }
}

/// The headers' names are in lower case.
pub fn risk(status: u16, headers: &[(String, String)], body: &str) -> Option<ScriptRisk> {
    let of_header = |(name, value): &(String, String)| match name.as_str() {
        "content-type" => (!is_data_type(value)).then(|| ScriptRisk::ContentType(value.clone())),
        "location" => ((300..400).contains(&status)).then_some(ScriptRisk::Redirect),
        "link" if is_paging(value) => None,
        name => {
            (name == "link" || ACTIVE_HEADERS.contains(&name) || STORAGE_HEADERS.contains(&name))
                .then(|| ScriptRisk::Header(name.into()))
        }
    };
    (headers.iter().find_map(of_header))
        .or_else(|| body.starts_with("\0asm").then_some(ScriptRisk::WebAssembly))
        .or_else(|| is_markup(body).then_some(ScriptRisk::Markup))
}

fn is_data_type(value: &str) -> bool {
    let value = value.to_ascii_lowercase();
    // Of a list of types, a browser takes the last.
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "/+.-_;= ".contains(c);
    let essence = value.split(';').next().unwrap_or_default().trim();
    let Some((kind, subtype)) = essence.split_once('/') else {
        return false;
    };
    value.chars().all(is_plain)
        && !subtype.contains([' ', '/', '='])
        && (DATA_TYPES.contains(&essence)
            || (kind == "application" && subtype.ends_with("+json"))
            || (MEDIA_TYPES.contains(&kind)
                && !subtype.contains("xml")
                && !subtype.contains("svg")))
}

fn is_paging(links: &str) -> bool {
    let is_paging_link = |link: &str| {
        let relation = link.split_once('>')?.1.trim_end_matches([',', ' ']);
        let relation = relation.strip_prefix(';')?.trim().strip_prefix("rel=")?;
        Some(PAGING_RELATIONS.contains(&relation.trim_matches('"')))
    };
    let mut links = links.split('<');
    links.next() == Some("") && links.all(|link| is_paging_link(link) == Some(true))
}

/// The strings in JSON are data, which the app has to escape.
fn is_markup(body: &str) -> bool {
    let starts_tag =
        |rest: &str| rest.starts_with(|c: char| c.is_ascii_alphabetic() || "!?/".contains(c));
    body.split('<').skip(1).any(starts_tag) && serde_json::from_str::<IgnoredAny>(body).is_err()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_risky(name: &str, value: &str) -> bool {
        risk(200, &[(name.into(), value.into())], "").is_some()
    }

    #[test]
    fn only_a_known_type_that_is_plainly_written_is_data() {
        for data in [
            "Application/JSON; charset=utf-8",
            "application/problem+json",
            "image/png",
        ] {
            assert!(!is_risky("content-type", data), "{data}");
        }
        for other in [
            "",
            "json",
            "*/*",
            "image/svg+xml",
            "text/plain;,text/html",
            "image/png text/html",
        ] {
            assert!(is_risky("content-type", other), "{other}");
        }
    }

    #[test]
    fn a_link_may_page_and_may_not_load() {
        assert!(!is_risky(
            "link",
            r#"</a?page=2>; rel="next", </a?b,c>; rel=last"#
        ));
        for loading in [
            r#"</a>; rel="next preload""#,
            "</a>; rel=next, </b>; rel=prefetch",
            "a",
        ] {
            assert!(is_risky("link", loading), "{loading}");
        }
    }

    #[test]
    fn markup_counts_outside_json() {
        assert!(is_markup("Hello <img>") && is_markup(r#"{"a": 1} <b>"#));
        assert!(!is_markup("1 < 2") && !is_markup(r#"{"a": "<b>"}"#));
    }
}
