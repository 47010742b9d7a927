//! A made-up answer.

use tabwarden_policy::Secrets;
use url::Url;

use super::rule::Invalid;
use super::script::{self, ScriptRisk};

pub const MAX_BODY_BYTES: usize = 1 << 20;
pub const MAX_HEADERS: usize = 50;
pub const MAX_HEADER_BYTES: usize = 8192;
const TRANSFER_HEADERS: [&str; 3] = ["content-length", "content-encoding", "transfer-encoding"];

#[derive(Clone, Debug)]
pub struct Mock {
    status: u16,
    /// With names in lower case.
    headers: Vec<(String, String)>,
    body: String,
    script_risk: Option<ScriptRisk>,
}

impl Mock {
    pub fn new(status: u16, headers: Vec<(String, String)>, body: String) -> Result<Self, Invalid> {
        match status {
            ..200 | 600.. => return Err(Invalid::Status),
            204 | 205 | 304 if !body.is_empty() => return Err(Invalid::BodyNotAllowed(status)),
            _ if body.len() > MAX_BODY_BYTES => return Err(Invalid::BodySize),
            _ if headers.len() > MAX_HEADERS => return Err(Invalid::HeaderSize),
            _ => {}
        }
        let headers = (headers.into_iter().map(checked)).collect::<Result<Vec<_>, _>>()?;
        for single in ["content-type", "location"] {
            if headers.iter().filter(|(name, _)| name == single).count() > 1 {
                return Err(Invalid::RepeatedHeader(single));
            }
        }
        if Secrets::mentioned(&body) || headers.iter().any(|(_, it)| Secrets::mentioned(it)) {
            return Err(Invalid::Secret);
        }
        Ok(Self {
            script_risk: script::risk(status, &headers, &body),
            status,
            headers,
            body,
        })
    }

    pub fn status(&self) -> u16 {
        self.status
    }

    pub fn headers(&self) -> &[(String, String)] {
        &self.headers
    }

    pub fn body(&self) -> &str {
        &self.body
    }

    /// How it could run script, whatever request it answers.
    pub fn script_risk(&self) -> Option<&ScriptRisk> {
        self.script_risk.as_ref()
    }

    /// Whether it holds any text of its author's.
    pub fn has_text(&self) -> bool {
        !self.body.is_empty() || !self.headers.is_empty()
    }

    pub fn changes_storage(&self) -> bool {
        script::STORAGE_HEADERS.iter().any(|it| self.has(it))
    }

    /// Where it points a request for `url`.
    pub fn location(&self, url: &str) -> Option<Url> {
        let (_, location) = self.headers.iter().find(|(name, _)| name == "location")?;
        let base = Url::parse(url).ok();
        Url::options().base_url(base.as_ref()).parse(location).ok()
    }

    /// Its own headers and the defaults. `origin` is the request's `Origin` header.
    pub(crate) fn headers_for(&self, origin: Option<&str>) -> Vec<(String, String)> {
        // Only the first such header counts. It keeps data from running as a script later, as it
        // could from a service worker's cache.
        let no_sniffing =
            (self.script_risk.is_none()).then_some(("x-content-type-options", "nosniff"));
        let names = Vec::from_iter(self.headers.iter().map(|(name, _)| name.as_str())).join(", ");
        let mut defaults = vec![
            ("content-type", "text/plain; charset=utf-8"),
            ("cache-control", "no-store"),
        ];
        if let Some(origin) = origin.filter(|_| !self.has("access-control-allow-origin")) {
            defaults.push(("access-control-allow-origin", origin));
            defaults.push(("access-control-allow-credentials", "true"));
            defaults.push(("access-control-expose-headers", &names));
        }
        defaults.retain(|(name, value)| !self.has(name) && !value.is_empty());
        let own = self.headers.iter().map(|(name, it)| (&**name, &**it));
        let all = no_sniffing.into_iter().chain(own).chain(defaults);
        all.map(|(name, it)| (name.into(), it.into())).collect()
    }

    fn has(&self, header: &str) -> bool {
        self.headers.iter().any(|(name, _)| name == header)
    }
}

fn checked((name, value): (String, String)) -> Result<(String, String), Invalid> {
    if name.len() + value.len() > MAX_HEADER_BYTES {
        return Err(Invalid::HeaderSize);
    }
    let Ok(name) = ureq::http::HeaderName::try_from(name.as_str()) else {
        return Err(Invalid::HeaderName(name));
    };
    let (name, value) = (name.as_str().to_owned(), value.trim_matches(' '));
    let is_on_web = || {
        let url = Url::parse("http://base.invalid/").and_then(|base| base.join(value));
        url.is_ok_and(|url| matches!(url.scheme(), "http" | "https"))
    };
    match name.as_str() {
        _ if value.contains(char::is_control) => Err(Invalid::HeaderValue(name)),
        known if TRANSFER_HEADERS.contains(&known) => Err(Invalid::TransferHeader(name)),
        "location" if !is_on_web() => Err(Invalid::Location),
        _ => Ok((name, value.into())),
    }
}
