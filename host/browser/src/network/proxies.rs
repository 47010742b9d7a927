//! Which proxy a URL goes through: `--proxy`, or the usual variables.

use std::net::IpAddr;

use ipnet::IpNet;
use url::{Host, Url};

use super::dial::literal_addresses;
use super::upstream::Upstream;

/// The upstream proxies for HTTP and HTTPS, and the hosts that bypass them.
#[derive(Default)]
pub struct Proxies {
    http: Option<Upstream>,
    https: Option<Upstream>,
    exceptions: Vec<Exception>,
}

impl Proxies {
    /// `variable` reads the environment.
    pub fn new(
        flag: Option<&str>,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, String> {
        let set = |name: &str| {
            [name.to_lowercase(), name.to_owned()]
                .into_iter()
                .find_map(|name| {
                    variable(&name)
                        .filter(|value| !value.trim().is_empty())
                        .map(|value| (name, value))
                })
        };
        let choose = |name| {
            flag.map(|url| ("--proxy".to_owned(), url.to_owned()))
                .or_else(|| set(name).or_else(|| set("ALL_PROXY")))
                .map(|(setting, url)| Upstream::parse(&setting, &url))
                .transpose()
        };
        let exceptions = set("NO_PROXY").unwrap_or_default().1.to_lowercase();
        Ok(Self {
            http: choose("HTTP_PROXY")?,
            https: choose("HTTPS_PROXY")?,
            exceptions: exceptions
                .split([',', ' '])
                .filter(|entry| !entry.is_empty())
                .map(Exception::parse)
                .collect(),
        })
    }

    pub fn any(&self) -> bool {
        self.http.is_some() || self.https.is_some()
    }

    pub(super) fn for_url(&self, url: &Url) -> Option<&Upstream> {
        let is_loopback = literal_addresses(url).is_some_and(|ips| {
            ips.iter()
                .all(|ip| ip.to_canonical().is_loopback() || ip.is_unspecified())
        });
        if is_loopback || self.exceptions.iter().any(|entry| entry.matches(url)) {
            return None;
        }
        if url.scheme() == "https" {
            &self.https
        } else {
            &self.http
        }
        .as_ref()
    }
}

/// An entry of `NO_PROXY`. hyper-util's matcher knows neither ports nor `*.example.com`.
struct Exception {
    hosts: Hosts,
    port: Option<u16>,
}

enum Hosts {
    All,
    /// A domain and the names under it.
    Domain(String),
    Network(IpNet),
}

impl Exception {
    fn parse(entry: &str) -> Self {
        let (hosts, port) = entry
            .rsplit_once(':')
            .filter(|(host, _)| !host.contains(':') || host.ends_with(']'))
            .and_then(|(host, port)| Some((host, Some(port.parse().ok()?))))
            .unwrap_or((entry, None));
        let hosts = match parse_network(hosts) {
            Some(network) => Hosts::Network(network),
            None if hosts == "*" => Hosts::All,
            None => Hosts::Domain(hosts.trim_start_matches(['*', '.']).to_owned()),
        };
        Self { hosts, port }
    }

    fn matches(&self, url: &Url) -> bool {
        if self.port.is_some() && self.port != url.port_or_known_default() {
            return false;
        }
        match (&self.hosts, url.host()) {
            (Hosts::All, _) => true,
            (Hosts::Domain(domain), Some(Host::Domain(name))) => name
                .trim_end_matches('.')
                .strip_suffix(domain)
                .is_some_and(|rest| rest.is_empty() || rest.ends_with('.')),
            (Hosts::Network(network), Some(Host::Ipv4(ip))) => network.contains(&IpAddr::V4(ip)),
            (Hosts::Network(network), Some(Host::Ipv6(ip))) => network.contains(&IpAddr::V6(ip)),
            _ => false,
        }
    }
}

/// An address with no prefix length, or with one that is too long, stands for itself.
fn parse_network(text: &str) -> Option<IpNet> {
    let (address, prefix) = text.split_once('/').unwrap_or((text, "128"));
    let address: IpAddr = address.trim_matches(['[', ']']).parse().ok()?;
    Some(IpNet::new(address, prefix.parse().ok()?).unwrap_or(address.into()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn is_proxied(exceptions: &str, url: &str) -> bool {
        let variable = |name: &str| (name == "NO_PROXY").then(|| exceptions.to_owned());
        let proxies = Proxies::new(Some("proxy.test:3128"), variable).unwrap();
        proxies.for_url(&Url::parse(url).unwrap()).is_some()
    }

    #[test]
    fn exceptions_cover_domains_ports_and_networks() {
        let list = "Corp.test, .b.test,c.test:8080,10.1.0.0/16,[fd12::1]:81";
        for direct in [
            "corp.test",
            "a.corp.test",
            "x.b.test",
            "c.test:8080",
            "10.1.9.9",
            "[fd12::1]:81",
        ] {
            assert!(!is_proxied(list, &format!("http://{direct}")), "{direct}");
        }
        for proxied in ["notcorp.test", "c.test", "10.2.0.1", "[fd12::1]"] {
            assert!(is_proxied(list, &format!("http://{proxied}")), "{proxied}");
        }
    }

    #[test]
    fn an_exception_may_be_a_wildcard_or_any_form_of_address() {
        for (list, host, proxied) in [
            ("*", "10.0.0.1", false),
            ("*:81", "a.test", true),
            ("*.a.test", "b.a.test.", false),
            ("10.0.0.1", "10.0.0.1", false),
            ("10.0.0.1", "10.0.0.2", true),
            ("10.0.0.1/64", "10.0.0.1", false),
            ("10.0.0.9/8", "10.1.1.1", false),
            ("fd12::/16", "[fd12::5]", false),
            ("[fd12::]/16", "[fd13::5]", true),
            ("0.0.0.0/0", "[fd12::5]", true),
        ] {
            let url = format!("http://{host}");
            assert_eq!(is_proxied(list, &url), proxied, "{list} {host}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn loopback_is_never_proxied_and_no_list_is_an_error(list in "[a-c0-9:./*, \\[\\]]{0,30}") {
            for host in ["localhost", "app.localhost:3000", "127.0.0.2", "[::1]"] {
                let url = format!("http://{host}");
                prop_assert!(!is_proxied(&list, &url));
            }
            is_proxied(&list, "http://10.0.0.1");
        }
    }
}
