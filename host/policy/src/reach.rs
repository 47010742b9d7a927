//! Where the browser may connect: the built-in address rules and `[origins]`.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::{Arc, PoisonError, RwLock};

use url::Url;

use crate::address::{canonical, is_link_local, is_loopback, is_private, literal_address};
use crate::origin::Origin;
use crate::{Policy, Refusal, Zone};

const NO_SETTING: &str = "No policy setting allows this.";

/// Endpoints that no page may reach, whatever the policy says: the server's
/// own, the Grid's and the browser's debugging endpoint. Clones share one list.
#[derive(Debug, Clone, Default)]
pub struct Reserved(Arc<RwLock<Vec<Endpoint>>>);

#[derive(Debug, PartialEq)]
struct Endpoint {
    host: String,
    address: Option<IpAddr>,
    port: u16,
    what: String,
}

impl Reserved {
    /// Adds `host:port`, described as `what` ("the server's own port"). For a
    /// host that is a name, add each address that it resolves to as well.
    pub fn add(&self, host: &str, port: u16, what: &str) {
        let host = host
            .trim_matches(['[', ']'])
            .trim_end_matches('.')
            .to_ascii_lowercase();
        let named = || literal_address(&Url::parse(&format!("http://{host}")).ok()?);
        let address = host.parse().ok().map(canonical).or_else(named);
        let endpoint = Endpoint {
            host,
            address,
            port,
            what: what.to_owned(),
        };
        let mut list = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if !list.contains(&endpoint) {
            list.push(endpoint);
        }
    }

    /// Takes back what [`Reserved::add`] was told about a port.
    pub fn remove(&self, port: u16, what: &str) {
        let mut list = self.0.write().unwrap_or_else(PoisonError::into_inner);
        list.retain(|each| each.port != port || each.what != what);
    }

    /// Each reserved port, once.
    pub fn ports(&self) -> Vec<u16> {
        let list = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let ports: BTreeSet<_> = list.iter().map(|each| each.port).collect();
        ports.into_iter().collect()
    }

    fn is_empty(&self) -> bool {
        self.0
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .is_empty()
    }

    fn check(&self, origin: &Origin, ip: Option<IpAddr>) -> Result<(), Refusal> {
        let list = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let found = list
            .iter()
            .filter(|each| each.port == origin.port)
            .find(|each| {
                each.host == origin.host
                    || each.address.zip(ip).is_some_and(|(own, ip)| {
                        own == ip
                        || (is_loopback(own) && is_loopback(ip))
                        // A listener on every interface also answers at the machine's private addresses.
                        || (own.is_unspecified() && is_private(ip))
                    })
            });
        found.map_or(Ok(()), |endpoint| {
            let reason = format!(
                "{origin} is {}, which the browser never reaches.",
                endpoint.what
            );
            Err(Refusal::new(
                Zone::Black,
                "built-in: reserved endpoint",
                reason,
                NO_SETTING,
            ))
        })
    }
}

impl Policy {
    /// Judges a URL before any name is resolved.
    pub fn admits(&self, url: &Url) -> Result<(), Refusal> {
        if url.scheme() == "about" && url.path() == "blank" {
            return Ok(());
        }
        let origin = web_origin(url)?;
        match literal_address(url) {
            Some(ip) => self.admits_ip(&origin, ip)?,
            None if origin.host == "metadata.google.internal" => return Err(link_local(&origin)),
            None => self.reserved.check(&origin, None)?,
        }
        self.lists_admit(&origin)
    }

    /// Judges the address that a URL's host resolved to.
    pub fn admits_address(&self, url: &Url, ip: IpAddr) -> Result<(), Refusal> {
        let origin = web_origin(url)?;
        let ip = canonical(ip);
        self.admits_ip(&origin, ip)?;
        // An address on the block list is not reached through a name for it.
        self.not_blocked(&at_address(&origin, ip))
    }

    /// Whether every request must be judged.
    pub fn watches_requests(&self) -> bool {
        self.limits_connections() || !self.requests.is_empty() || !self.reserved.is_empty()
    }

    pub fn has_request_rules(&self) -> bool {
        !self.requests.is_empty()
    }

    /// Whether some `[[requests]]` rule is about this request.
    pub fn has_rule_for(&self, method: &str, url: &Url) -> bool {
        self.requests.iter().any(|rule| rule.matches(method, url))
    }

    /// Whether `[origins]` or the defaults of a server with keys restrict connections.
    pub fn limits_connections(&self) -> bool {
        self.keyed || self.origins.allow.is_some() || !self.origins.block.is_empty()
    }

    fn admits_ip(&self, origin: &Origin, ip: IpAddr) -> Result<(), Refusal> {
        if is_link_local(ip) {
            return Err(link_local(origin));
        }
        self.reserved.check(origin, Some(ip))?;
        if !self.keyed || !is_private(ip) {
            return Ok(());
        }
        // A wildcard in `allow` does not count: whoever owns a name under it
        // could point that name at this network.
        let spelled_out = self
            .origins
            .allow
            .iter()
            .flatten()
            .filter(|each| each.names_one_host());
        let numeric = at_address(origin, ip);
        if spelled_out
            .chain(&self.origins.private)
            .any(|each| each.matches(origin) || each.matches(&numeric))
        {
            return Ok(());
        }
        Err(Refusal::new(
            Zone::Black,
            "origins.private",
            format!(
                "{origin} is a loopback or private address, which a server with keys keeps out of reach."
            ),
            format!(
                "An operator can add \"{origin}\" to `allow` or `private` under [origins] in this key's policy."
            ),
        ))
    }

    fn lists_admit(&self, origin: &Origin) -> Result<(), Refusal> {
        self.not_blocked(origin)?;
        match &self.origins.allow {
            Some(allow) if !allow.iter().any(|each| each.matches(origin)) => Err(Refusal::new(
                Zone::Black,
                "origins.allow",
                format!("{origin} is not among the origins that the policy allows."),
                format!(
                    "An operator can add \"{origin}\" to `allow` under [origins] in the policy (origins.allow)."
                ),
            )),
            _ => Ok(()),
        }
    }

    fn not_blocked(&self, origin: &Origin) -> Result<(), Refusal> {
        self.origins.block.iter().find(|each| each.blocks(origin)).map_or(Ok(()), |pattern| {
            Err(Refusal::new(
                Zone::Black,
                "origins.block",
                format!("The policy blocks {origin}."),
                format!("An operator can remove \"{pattern}\" from `block` under [origins] in the policy (origins.block)."),
            ))
        })
    }
}

fn web_origin(url: &Url) -> Result<Origin, Refusal> {
    let web = matches!(url.scheme(), "http" | "https" | "ws" | "wss");
    Origin::of(url).filter(|_| web).ok_or_else(|| {
        Refusal::new(
            Zone::Black,
            "built-in: schemes",
            format!(
                "The browser opens only http, https and about:blank, and this is a {}: URL.",
                url.scheme()
            ),
            "No policy setting allows this. Serve the content over http instead.",
        )
    })
}

fn at_address(origin: &Origin, ip: IpAddr) -> Origin {
    let host = if ip.is_ipv6() {
        format!("[{ip}]")
    } else {
        ip.to_string()
    };
    Origin { host, ..*origin }
}

fn link_local(origin: &Origin) -> Refusal {
    let reason = format!(
        "{origin} is a link-local or cloud metadata address, which the browser never reaches."
    );
    Refusal::new(Zone::Black, "built-in: link-local", reason, NO_SETTING)
}
