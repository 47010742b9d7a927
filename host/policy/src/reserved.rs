//! The endpoints that the server keeps for itself.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::{Arc, PoisonError, RwLock};

use url::Url;

use crate::address::{canonical, is_loopback, is_private, literal_address};
use crate::origin::Origin;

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

    /// Removes the endpoints that were added with this port and description.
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

    pub(crate) fn is_empty(&self) -> bool {
        self.0
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .is_empty()
    }

    /// The description of the reserved endpoint at this origin or address, if there is one.
    pub(crate) fn find(&self, origin: &Origin, ip: Option<IpAddr>) -> Option<String> {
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
        found.map(|endpoint| endpoint.what.clone())
    }
}
