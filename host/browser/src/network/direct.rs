//! Connections that the host makes for a session, by the way that its browser's would take.

use std::sync::Arc;

use parking_lot::Mutex;
use tabwarden_policy::Policy;
use tokio::net::TcpStream;
use url::Url;

use super::Proxies;
use super::dial::{self, DialError};
use super::gateway::ANY_PRIVATE;
use crate::events::{Event, Subscriber};

/// A stream and, if it ends at a proxy that reads plain HTTP, the header lines for that proxy.
type Dialled = (TcpStream, Option<String>);

/// Guards the proxies, which are there only if the browser's connections start on this machine.
#[derive(Default)]
pub struct Direct(Mutex<Option<Arc<Proxies>>>);

impl Direct {
    pub fn set(&self, proxies: Option<Arc<Proxies>>) {
        *self.0.lock() = proxies;
    }

    /// None if the browser has a network of its own.
    pub async fn connect(&self, policy: &Policy, url: &Url) -> Result<Option<Dialled>, DialError> {
        let Some(proxies) = self.0.lock().clone() else {
            return Ok(None);
        };
        Self::dial(&proxies, policy, url).await.map(Some)
    }

    /// Judges the addresses as a gateway does.
    pub async fn dial(proxies: &Proxies, policy: &Policy, url: &Url) -> Result<Dialled, DialError> {
        let Some(proxy) = proxies.for_url(url) else {
            let addresses = dial::admitted_addresses(policy, url).await?;
            return Ok((dial::connect(addresses).await?, None));
        };
        if policy.admits_address(url, ANY_PRIVATE).is_err()
            && let Err(refused @ DialError::Refused(_)) =
                dial::admitted_addresses(policy, url).await
        {
            return Err(refused);
        }
        // Many proxies tunnel only to port 443.
        if url.scheme() == "http" && !proxy.is_socks {
            let stream = proxy.connect().await?.into_inner();
            return Ok((stream, Some(proxy.authorization())));
        }
        Ok((proxy.tunnel(url).await?.into_inner(), None))
    }
}

impl Subscriber for Direct {
    fn on_event(&self, _: &Event) {}
}
