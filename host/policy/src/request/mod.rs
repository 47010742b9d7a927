//! A request as its server would read it, and whether it may change something there.

mod body;
mod graphql;
mod json;
mod kind;
pub(crate) mod path;
pub(crate) mod show;
mod told;

use std::sync::LazyLock;

use regex::Regex;
use url::Url;

pub use body::{Body, MAX_BODY_BYTES};
pub(crate) use body::{Content, Field};
pub(crate) use graphql::{GraphQl, Operation};
pub use kind::RequestKind;
pub use told::ToldWrite;

use crate::masker::Masker;
use crate::origin::Origin;

/// Stands for the method of a WebSocket message.
pub const WEBSOCKET: &str = "WEBSOCKET";

const PROTOCOL: &str = "sec-websocket-protocol";

/// The headers and fields from which frameworks take the real method.
const OVERRIDES: [&str; 6] = [
    "_method",
    "_httpmethod",
    "$httpmethod",
    "x-http-method",
    "x-http-method-override",
    "x-method-override",
];

/// An HTTP request or a WebSocket message.
#[derive(Debug, Clone)]
pub struct Request {
    pub method: String,
    pub url: Url,
    /// The other methods that it asks to be taken for.
    pub(crate) overrides: Vec<String>,
    /// Those of the query, then those of the body.
    pub(crate) fields: Vec<Field>,
    pub(crate) content: Content,
    pub(crate) graphql: Option<GraphQl>,
}

impl Request {
    pub fn new(method: &str, url: Url, headers: &[(&str, &str)], body: Body<'_>) -> Self {
        let header = |wanted: &str| {
            let found = headers
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(wanted));
            found.map(|(_, value)| *value)
        };
        let body = body::read(body, header("content-type"), header("content-encoding"));
        let (query, graphql) = match method {
            // A socket's query was sent when it connected.
            WEBSOCKET => (
                Vec::new(),
                graphql::of_message(&body, header(PROTOCOL).unwrap_or_default()),
            ),
            _ => {
                let query = Vec::from_iter(body::form_fields(
                    url.query().unwrap_or_default().as_bytes(),
                ));
                let graphql = graphql::of_request(&query, &body);
                (query, graphql)
            }
        };
        let fields = [query, body.fields].concat();
        let named = (fields.iter().map(|field| (&*field.name, &*field.value)))
            .chain(headers.iter().copied());
        let mut overrides: Vec<_> = named
            .filter(|(name, _)| is_override(name))
            .map(|(_, value)| value.trim().to_uppercase())
            .filter(|other| !other.is_empty() && !other.eq_ignore_ascii_case(method))
            .collect();
        overrides.sort();
        overrides.dedup();
        Self {
            method: method.to_owned(),
            url,
            overrides,
            fields,
            content: body.content,
            graphql,
        }
    }

    /// One with no body and no header.
    pub fn bare(method: &str, url: Url) -> Self {
        Self::new(method, url, &[], Body::Whole(&[]))
    }

    /// A message on the WebSocket at `url`, which speaks this subprotocol.
    pub fn message(url: Url, protocol: &str, body: Body<'_>) -> Self {
        Self::new(WEBSOCKET, url, &[(PROTOCOL, protocol)], body)
    }

    /// Roughly the memory that it holds.
    pub fn size(&self) -> usize {
        let field = |it: &Field| size_of::<Field>() + it.name.len() + it.value.len();
        let text = match &self.content {
            Content::Text(text) => text.len(),
            _ => 0,
        };
        self.method.len()
            + self.url.as_str().len()
            + text
            + self.fields.iter().map(field).sum::<usize>()
    }

    pub fn is_message(&self) -> bool {
        self.method == WEBSOCKET
    }

    /// Whether it may change something on a server. Whatever is not provably a read may.
    pub fn is_write(&self) -> bool {
        let graphql = self.graphql.as_ref();
        !self.overrides.is_empty()
            || match self.method.as_str() {
                "GET" | "HEAD" | "OPTIONS" => graphql.is_some_and(GraphQl::may_mutate),
                "POST" | WEBSOCKET => !graphql.is_some_and(GraphQl::only_reads),
                _ => true,
            }
    }

    /// Whether a WebSocket message only keeps its connection alive.
    pub fn is_keepalive(text: &str) -> bool {
        static KEEPALIVE: LazyLock<Regex> = LazyLock::new(|| {
            let word = "(ping|pong|heartbeat|keep-?alive)";
            let key = "(type|event|op|action|method|command)";
            let rest = r#"([\s,:\[\]{}\d.]|"\w+":|null)*"#;
            let forms =
                format!(r#"[23](probe)?|\s*|"?{word}"?|(\d*\[|\{{"{key}": ?)"{word}"{rest}"#);
            Regex::new(&format!("(?i)^({forms})$")).expect("the pattern is valid")
        });
        text.len() <= 200 && KEEPALIVE.is_match(text)
    }

    /// Such as `POST /orders/17/refund`. The origin is left out where it is that of `page_url`.
    pub fn summary(&self, page_url: &str) -> String {
        let other = Origin::of(&self.url).filter(|it| Origin::parse(page_url).as_ref() != Some(it));
        let origin = other.map_or(String::new(), |it| it.to_string());
        format!("{} {origin}{}", show::verb(self), self.url.path())
    }

    /// What the summary leaves out, such as `as DELETE` or `mutation addComment`. It may be empty.
    pub fn detail(&self) -> String {
        show::detail(self)
    }

    /// What a plugin's guard is told of it.
    pub fn for_guard(&self, masker: &Masker) -> ToldWrite {
        told::tell(self, masker)
    }

    /// Its own method, then those that override it.
    pub(crate) fn methods(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.method)
            .chain(&self.overrides)
            .map(String::as_str)
    }
}

/// A server may read `_method[]` as `_method`, and PHP reads `.method` so.
fn is_override(name: &str) -> bool {
    let name = name.split('[').next().unwrap_or_default().trim();
    name.eq_ignore_ascii_case(".method")
        || OVERRIDES.iter().any(|each| each.eq_ignore_ascii_case(name))
}
