//! The `Host` and `Origin` checks, which keep web pages from reaching the server, whether
//! directly or by pointing a name of theirs at its address.

use std::net::IpAddr;

use axum::http::{HeaderMap, StatusCode, header};
use tabwarden_policy::is_localhost;
use url::{Host, Url};

use super::rejected::Rejected;

#[derive(Debug)]
pub struct Guard {
    pub listens_on: IpAddr,
    pub hosts: Vec<Host>,
    pub origins: Vec<Url>,
}

impl Guard {
    pub fn check(&self, headers: &HeaderMap) -> Result<(), Rejected> {
        let forbidden = |message| Rejected::new(StatusCode::FORBIDDEN, message);
        let text =
            |value: &header::HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
        let host = headers.get(header::HOST).map(text).unwrap_or_default();
        let Some(own) = parse_origin(&format!("http://{host}"))
            .ok()
            .filter(|own| self.serves(own))
        else {
            return Err(forbidden(format!(
                "The Host {host:?} is not allowed. If it is this server's name, start it with --allow-host NAME."
            )));
        };
        for origin in headers.get_all(header::ORIGIN).iter().map(text) {
            if !parse_origin(&origin)
                .is_ok_and(|page| self.origins.contains(&page) || same_server(&page, &own))
            {
                return Err(forbidden(format!(
                    "The Origin {origin:?} is not allowed. To let that site in, start the server with --allow-origin ORIGIN."
                )));
            }
        }
        Ok(())
    }

    fn serves(&self, own: &Url) -> bool {
        is_localhost(own)
            // Nobody can point a numeric address somewhere else.
            || (own.domain().is_none() && !self.listens_on.is_loopback())
            || own.host().is_some_and(|host| self.hosts.contains(&host.to_owned()))
    }
}

/// The scheme is not compared, because a reverse proxy hides it.
fn same_server(page: &Url, own: &Url) -> bool {
    page.port() == own.port()
        && (page.host() == own.host() || (is_localhost(page) && is_localhost(own)))
}

pub fn parse_origin(text: &str) -> Result<Url, &'static str> {
    Url::parse(text)
        .ok()
        .filter(|url| url.as_str() == format!("{}/", url.origin().ascii_serialization()))
        .ok_or("write a scheme and a host with no path, such as https://app.example.com")
}

pub fn parse_host(text: &str) -> Result<Host, &'static str> {
    parse_origin(&format!("http://{text}"))
        .ok()
        .and_then(|url| Some(url.host()?.to_owned()))
        .filter(|_| !text.contains('*'))
        .ok_or("write one name with no scheme, such as browser.example.com")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(listens_on: &str, host: &str, origin: Option<&str>) -> bool {
        let guard = Guard {
            listens_on: listens_on.parse().unwrap(),
            hosts: vec![parse_host("Browser.example.com").unwrap()],
            origins: vec![parse_origin("https://app.example.com").unwrap()],
        };
        let mut headers = HeaderMap::new();
        headers.insert(header::HOST, host.parse().unwrap());
        headers.extend(origin.map(|origin| (header::ORIGIN, origin.parse().unwrap())));
        guard.check(&headers).is_ok()
    }

    #[test]
    fn only_the_servers_own_names_are_served() {
        for host in [
            "localhost:80",
            "LOCALHOST",
            "127.0.0.1:9",
            "[::1]:9",
            "browser.example.com:443",
        ] {
            assert!(admits("127.0.0.1", host, None), "{host}");
        }
        for host in [
            "",
            "other.example",
            "localhost.other.example",
            "other.example@localhost",
            "192.0.2.1",
        ] {
            assert!(!admits("127.0.0.1", host, None), "{host}");
        }
        assert!(admits("0.0.0.0", "192.0.2.1:9", None));
        assert!(!admits("0.0.0.0", "other.example", None));
    }

    #[test]
    fn only_its_own_and_the_listed_origins_get_in() {
        for origin in [
            "http://localhost:9",
            "http://127.0.0.1:9",
            "https://app.example.com",
        ] {
            assert!(admits("127.0.0.1", "localhost:9", Some(origin)), "{origin}");
        }
        for origin in [
            "null",
            "",
            "http://localhost:8000",
            "http://app.example.com",
            "http://other.example:9",
        ] {
            assert!(
                !admits("127.0.0.1", "localhost:9", Some(origin)),
                "{origin}"
            );
        }
    }
}
