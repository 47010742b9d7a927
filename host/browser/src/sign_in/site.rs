//! Which cookies and origins belong to the site that a person named.

use std::collections::BTreeSet;

use serde_json::Value;
use url::Url;

use crate::error::{Error, Result};
use crate::page::cookies;

/// One host, and not all of its domain: a sibling such as `sso.example.com` is often the key to
/// every other site there, and `a.github.io` has nothing to do with `b.github.io`.
#[derive(Clone)]
pub struct Site {
    /// As the person gave it.
    pub url: Url,
    origins: BTreeSet<Url>,
}

impl Site {
    /// `also` has further addresses that count as the site.
    pub fn new(url: &str, also: &[String]) -> Result<Self> {
        let url = web_url(url)?;
        let mut origins = BTreeSet::from_iter(web_origin(url.as_str()));
        for other in also {
            origins.extend(web_origin(web_url(other)?.as_str()));
        }
        Ok(Self { url, origins })
    }

    pub fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    pub(super) fn origins(&self) -> impl Iterator<Item = String> {
        (self.origins.iter()).map(|url| url.origin().ascii_serialization())
    }

    /// Adds an origin that the browser has been at, if it differs only by its scheme or by `www.`.
    pub(super) fn add_alias(&mut self, origin: &str) {
        let is_alias = |it: &Url| it.port() == self.url.port() && base(it) == base(&self.url);
        self.origins.extend(web_origin(origin).filter(is_alias));
    }

    /// Adds the origin at which a sign-in ended, if it lies under the named host, as
    /// `app.example.com` does under `example.com`.
    pub(super) fn add_destination(&mut self, origin: &str) {
        let base = base(&self.url);
        // The names under `localhost` are sites of their own.
        let is_under = |it: &Url| {
            it.port() == self.url.port() && base.contains('.') && is_under(host(it), base)
        };
        self.origins.extend(web_origin(origin).filter(is_under));
    }

    /// The origin that a host would have with the site's scheme and port.
    pub(super) fn origin_at(&self, host: &str) -> String {
        let port = self.url.port().map(|port| format!(":{port}"));
        format!("{}://{host}{}", self.url.scheme(), port.unwrap_or_default())
    }

    pub(super) fn has_origin(&self, origin: &str) -> bool {
        web_origin(origin).is_some_and(|origin| self.origins.contains(&origin))
    }

    pub(super) fn has_host(&self, name: &str) -> bool {
        self.hosts().any(|host| host == name)
    }

    pub(super) fn has_port(&self, port: u64) -> bool {
        let mut ports = self.origins.iter().filter_map(Url::port);
        matches!(port, 80 | 443) || ports.any(|own| u64::from(own) == port)
    }

    /// Whether a browser sends a cookie to the site, on some path, while its tab is at the site.
    pub(super) fn is_sent(&self, cookie: &Value) -> bool {
        let partition = cookie["partitionKey"]["topLevelSite"].as_str();
        let is_in_partition = partition.and_then(web_origin).is_none_or(|top| {
            (self.hosts()).any(|own| own == host(&top) || is_under(own, host(&top)))
        });
        is_in_partition && self.hosts().any(|host| cookies::goes_to(cookie, host))
    }

    /// Whether a domain's cookies reach further than the site and the names under it.
    pub(super) fn is_wider(&self, domain: &str) -> bool {
        !self.has_host(domain) && domain != base(&self.url)
    }

    /// Whether a host looks like a part of the same service. It is a hint, and decides nothing.
    pub(super) fn is_related(&self, name: &str) -> bool {
        let base = base(&self.url);
        let parent = (self.url.domain().and(base.split_once('.'))).map(|(_, parent)| parent);
        let domain = parent.filter(|it| it.contains('.')).unwrap_or(base);
        name == domain || is_under(name, domain)
    }

    fn hosts(&self) -> impl Iterator<Item = &str> {
        self.origins.iter().map(host)
    }
}

/// None unless it is http or https.
pub fn web_origin(url: &str) -> Option<Url> {
    let url = Url::parse(url).ok().filter(is_web)?;
    Url::parse(&url.origin().ascii_serialization()).ok()
}

fn web_url(text: &str) -> Result<Url> {
    let url = tabwarden_policy::parse_url(text).map_err(|it| Error::Invalid(it.to_string()))?;
    match is_web(&url) {
        true => Ok(url),
        false => Err(Error::Invalid(format!(
            "A {}: URL has no login. Give a site's http or https address.",
            url.scheme()
        ))),
    }
}

fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

fn host(url: &Url) -> &str {
    url.host_str().unwrap_or_default()
}

fn base(url: &Url) -> &str {
    host(url).strip_prefix("www.").unwrap_or(host(url))
}

fn is_under(host: &str, domain: &str) -> bool {
    (host.strip_suffix(domain)).is_some_and(|rest| rest.ends_with('.'))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn site(url: &str) -> Site {
        Site::new(url, &[]).unwrap()
    }

    #[test]
    fn a_sign_in_may_end_under_the_named_host_and_not_beside_it() {
        for (named, ended_at, counts) in [
            ("example.com", "https://app.example.com", true),
            ("www.example.com", "https://app.example.com", true),
            ("example.com", "https://notexample.com", false),
            ("example.com", "https://app.example.com:8443", false),
            ("app.example.com", "https://sso.example.com", false),
            ("app.example.com", "https://example.com", false),
            ("a.github.io", "https://b.github.io", false),
            ("localhost:3000", "http://sso.localhost:3000", false),
            ("localhost:3000", "http://localhost:4000", false),
        ] {
            let mut site = site(named);
            site.add_alias(ended_at);
            site.add_destination(ended_at);
            assert_eq!(site.has_origin(ended_at), counts, "{named} {ended_at}");
        }
    }

    #[test]
    fn only_the_scheme_and_www_make_an_alias() {
        for (named, seen, counts) in [
            ("example.com", "https://www.example.com", true),
            ("www.example.com", "https://example.com", true),
            ("http://example.com", "https://example.com", true),
            ("example.com", "https://sso.example.com", false),
        ] {
            let mut site = site(named);
            site.add_alias(seen);
            assert_eq!(site.has_origin(seen), counts, "{named} {seen}");
        }
    }

    #[test]
    fn a_cookie_belongs_to_the_site_if_the_site_is_sent_it() {
        let site = site("app.example.com");
        for (domain, partition, is_sent) in [
            ("app.example.com", None, true),
            (".example.com", None, true),
            ("example.com", None, false),
            ("sso.example.com", None, false),
            (".ample.com", None, false),
            ("x.app.example.com", None, false),
            ("app.example.com", Some("https://example.com"), true),
            ("app.example.com", Some("https://other.com"), false),
            ("widget.com", Some("https://example.com"), false),
        ] {
            let cookie = json!({ "domain": domain, "partitionKey": { "topLevelSite": partition } });
            assert_eq!(site.is_sent(&cookie), is_sent, "{cookie}");
        }
    }
}
