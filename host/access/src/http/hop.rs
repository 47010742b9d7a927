//! One hop of a request, before its secrets are filled in: what a plugin may write, and what a
//! redirect makes of it.

use tabwarden_browser::Headers;
use tabwarden_policy::{Body, Leak, Request, Secrets, Url, WEBSOCKET, quoted_value};

use super::error::{BadRequest, Failure};
use super::{MAX_BODY_BYTES, MAX_REDIRECTS, PluginRequest};

pub const MAX_HEADERS: usize = 100;
/// The URL and the headers together.
pub const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_METHOD_CHARS: usize = 32;
/// With the longest name that DNS has.
const MAX_HOST_CHARS: usize = 254;

/// The second and the third make a server send the headers back. The rules keep the last for messages.
const FORBIDDEN_METHODS: [&str; 4] = ["CONNECT", "TRACE", "TRACK", WEBSOCKET];
/// With these, a request or its response would not be what was judged or masked.
const FORBIDDEN_HEADERS: [&str; 15] = [
    "accept-encoding",
    "connection",
    "content-length",
    "expect",
    "forwarded",
    "host",
    "http2-settings",
    "keep-alive",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
    "x-forwarded-host",
    "x-original-url",
    "x-rewrite-url",
];
/// They describe a body. The rules read the first of each, and a server may read the last.
const BODY_HEADERS: [&str; 4] = [
    "content-encoding",
    "content-language",
    "content-location",
    "content-type",
];
pub const CREDENTIAL_HEADERS: [&str; 2] = ["authorization", "cookie"];

pub struct Hop {
    /// In upper case.
    pub method: String,
    pub url: Url,
    /// The names are in lower case.
    pub headers: Headers,
    pub body: Vec<u8>,
    /// The origins of the hops that led to it. With any, a server wrote its URL.
    pub redirected_by: Vec<String>,
    /// What a person let the hop before it carry to the same origin.
    pub leak_approved: Option<Leak>,
}

impl Hop {
    pub fn first(request: PluginRequest) -> Result<Self, BadRequest> {
        let sizes = (request.headers.iter()).map(|(name, value)| name.len() + value.len());
        if request.headers.len() > MAX_HEADERS
            || request.url.len() + sizes.sum::<usize>() > MAX_HEAD_BYTES
        {
            return Err(BadRequest::LargeHead);
        }
        if request.body.len() > MAX_BODY_BYTES {
            return Err(BadRequest::LargeBody);
        }
        if request.timeout.is_some_and(|timeout| timeout.is_zero()) {
            return Err(BadRequest::NoTime);
        }
        let method = method(&request.method)?;
        if matches!(&*method, "GET" | "HEAD") && !request.body.is_empty() {
            return Err(BadRequest::BodyNotAllowed(method));
        }
        Ok(Self {
            method,
            url: url(&request.url)?,
            headers: headers(&request.headers)?,
            body: request.body,
            redirected_by: Vec::new(),
            leak_approved: None,
        })
    }

    /// The next hop, as the Fetch standard makes it. `sent_to` is this one's URL as it was sent.
    pub fn redirect(mut self, sent_to: &Url, status: u16, location: &str) -> Result<Self, Failure> {
        if self.redirected_by.len() == MAX_REDIRECTS {
            return Err(Failure::TooManyRedirects);
        }
        let url = sent_to.join(location).ok().filter(is_web);
        self.url = url.ok_or(Failure::BadLocation)?;
        self.url.set_fragment(None);
        let _ = (self.url.set_username(""), self.url.set_password(None));
        if (matches!(status, 301 | 302) && self.method == "POST")
            || (status == 303 && self.method != "HEAD")
        {
            (self.method, self.body) = ("GET".into(), Vec::new());
            (self.headers).retain(|(name, _)| !BODY_HEADERS.contains(&name.as_str()));
        }
        if self.url.origin() != sent_to.origin() {
            self.headers.retain(|(name, value)| {
                !CREDENTIAL_HEADERS.contains(&name.as_str()) && !Secrets::mentioned(value)
            });
        }
        (self.redirected_by).push(sent_to.origin().ascii_serialization());
        Ok(self)
    }

    /// As the rules, the log and a person get it.
    pub fn as_judged(&self) -> Request {
        // Behind CGI and its like, a server reads an underscore as a hyphen.
        let names = Vec::from_iter((self.headers.iter()).map(|(name, _)| name.replace('_', "-")));
        let values = self.headers.iter().map(|(_, value)| value.as_str());
        let headers = Vec::from_iter(names.iter().map(String::as_str).zip(values));
        let body = Body::Whole(&self.body);
        Request::new(&self.method, self.url.clone(), &headers, body)
    }
}

fn is_token(text: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(c);
    !text.is_empty() && text.chars().all(is_allowed)
}

fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
        && (url.host_str()).is_some_and(|host| host.len() <= MAX_HOST_CHARS)
}

fn method(text: &str) -> Result<String, BadRequest> {
    let method = text.to_ascii_uppercase();
    if !is_token(&method) || method.len() > MAX_METHOD_CHARS {
        return Err(BadRequest::Method);
    }
    match FORBIDDEN_METHODS.contains(&method.as_str()) {
        true => Err(BadRequest::ForbiddenMethod(method)),
        false => Ok(method),
    }
}

fn url(text: &str) -> Result<Url, BadRequest> {
    let wrong = |why: &str| BadRequest::Url(why.into());
    // The parser would drop some of them in silence.
    if text.contains(char::is_control) {
        return Err(wrong("it has a line break or another control character"));
    }
    let mut url = Url::parse(text).map_err(|error| wrong(&error.to_string()))?;
    if !is_web(&url) {
        return Err(wrong("it must be an http or https URL"));
    }
    if !url.username().is_empty() || url.password().is_some() {
        return Err(BadRequest::UserInUrl);
    }
    if Secrets::mentioned(text.split('?').next().unwrap_or_default()) {
        return Err(BadRequest::SecretInUrl);
    }
    url.set_fragment(None);
    Ok(url)
}

fn headers(given: &Headers) -> Result<Headers, BadRequest> {
    let mut headers = Headers::new();
    for (name, value) in given {
        if !is_token(name) {
            return Err(BadRequest::HeaderName(quoted_value(name, 80)));
        }
        let name = name.to_ascii_lowercase();
        let plain = name.replace('_', "-");
        let is_body_header = BODY_HEADERS.contains(&plain.as_str());
        if FORBIDDEN_HEADERS.contains(&plain.as_str())
            || plain.starts_with("proxy-")
            || (is_body_header && plain != name)
        {
            return Err(BadRequest::ForbiddenHeader(name));
        }
        if is_body_header && headers.iter().any(|(other, _)| *other == name) {
            return Err(BadRequest::RepeatedHeader(name));
        }
        if value.contains(|c: char| c.is_control() && c != '\t') {
            return Err(BadRequest::HeaderValue(name));
        }
        headers.push((name, value.trim_matches([' ', '\t']).into()));
    }
    Ok(headers)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn first(method: &str, url: &str, name: &str, value: &str) -> Result<Hop, BadRequest> {
        Hop::first(PluginRequest {
            method: method.into(),
            url: url.into(),
            headers: vec![(name.into(), value.into())],
            body: Vec::new(),
            timeout: None,
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn nothing_that_is_accepted_can_start_a_line(
            method in "[a-z]{1,6}[ \r\n]?",
            path in "[ -~]{0,12}[\r\n]?[ -~]{0,4}",
            name in "[a-z]{1,6}[:\r\n]?",
            value in "\\PC{0,8}[\r\n\0]?\\PC{0,4}",
        ) {
            if let Ok(hop) = first(&method, &format!("https://a.test/{path}"), &name, &value) {
                let words = [&hop.method, hop.url.as_str(), &hop.headers[0].0].concat();
                prop_assert!(!words.contains([' ', '\r', '\n']));
                prop_assert!(![method, path, name, value].concat().contains(['\r', '\n', '\0']));
            }
        }

        #[test]
        fn a_secret_follows_a_redirect_only_within_its_origin(location in "(https?:)?[/\\\\]{0,3}[ab@:.#?]{0,4}(\\.test)?") {
            let hop = first("GET", "https://a.test/", "x-key", "{{secret:KEY}}").unwrap();
            let from = hop.url.clone();
            if let Ok(next) = hop.redirect(&from, 307, &location) {
                prop_assert_eq!(next.headers.is_empty(), !next.url.as_str().starts_with("https://a.test/"));
            }
        }
    }
}
