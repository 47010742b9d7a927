//! Which proxy a URL goes through: `--proxy`, or the usual variables.

use std::net::IpAddr;

use url::{Host, Url};

use super::dial::literal_addresses;
use super::upstream::Upstream;

#[derive(Default)]
pub struct Proxies {
    http: Option<Upstream>,
    https: Option<Upstream>,
    /// The entries of `NO_PROXY`.
    exceptions: Vec<String>,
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
                .map(String::from)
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
        if is_loopback || self.exceptions.iter().any(|entry| covers(entry, url)) {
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

/// An entry is `*`, a domain with what is under it, an address or a network, with a port or without.
fn covers(entry: &str, url: &Url) -> bool {
    let with_port = entry
        .rsplit_once(':')
        .filter(|(host, _)| !host.contains(':') || host.ends_with(']'))
        .and_then(|(host, port)| Some((host, port.parse::<u16>().ok()?)));
    if with_port.is_some_and(|(_, port)| Some(port) != url.port_or_known_default()) {
        return false;
    }
    let entry = with_port.map_or(entry, |(host, _)| host);
    match url.host() {
        _ if entry == "*" => true,
        Some(Host::Domain(name)) => name
            .trim_end_matches('.')
            .strip_suffix(entry.trim_start_matches(['*', '.']))
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('.')),
        Some(Host::Ipv4(ip)) => in_network(entry, ip.into()).unwrap_or(false),
        Some(Host::Ipv6(ip)) => in_network(entry, ip.into()).unwrap_or(false),
        None => false,
    }
}

fn in_network(entry: &str, ip: IpAddr) -> Option<bool> {
    let (network, prefix) = entry.split_once('/').unwrap_or((entry, "128"));
    let (differing, width) = match (network.trim_matches(['[', ']']).parse().ok()?, ip) {
        (IpAddr::V4(network), IpAddr::V4(ip)) => {
            ((network.to_bits() ^ ip.to_bits()).leading_zeros(), 32)
        }
        (IpAddr::V6(network), IpAddr::V6(ip)) => {
            ((network.to_bits() ^ ip.to_bits()).leading_zeros(), 128)
        }
        _ => return None,
    };
    Some(differing >= prefix.parse::<u32>().ok()?.min(width))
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
