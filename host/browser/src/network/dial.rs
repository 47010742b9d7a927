//! Resolves a host, judges its addresses, and connects to one that passed.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use tabwarden_policy::{Policy, Refusal, Rule};
use tokio::net::{TcpStream, lookup_host};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use url::{Host, Url};

use crate::page::LoadFailure;

const MAX_LOOKUPS: usize = 64;
pub const CONNECT_LIMIT: Duration = Duration::from_secs(25);
/// An address that is silent for this long gets the next one as a rival.
const HEAD_START: Duration = Duration::from_millis(250);

#[derive(Debug, thiserror::Error)]
pub enum DialError {
    #[error("{}", .0.reason())]
    Refused(Box<Refusal>),
    #[error("the host name was not found")]
    NotFound,
    #[error("{0}")]
    Connect(#[from] io::Error),
    #[error("the proxy {0}")]
    Proxy(String),
}

impl DialError {
    pub fn failure(&self) -> LoadFailure {
        match self {
            Self::Refused(_) => LoadFailure::Blocked,
            Self::NotFound => LoadFailure::NameNotResolved,
            Self::Connect(error) => match error.kind() {
                io::ErrorKind::ConnectionRefused => LoadFailure::ConnectionRefused,
                io::ErrorKind::TimedOut => LoadFailure::TimedOut,
                _ => LoadFailure::Other(error.to_string()),
            },
            Self::Proxy(_) => LoadFailure::Proxy(self.to_string()),
        }
    }
}

/// `host:port`.
pub fn place(url: &Url) -> String {
    format!(
        "{}:{}",
        url.host_str().unwrap_or_default(),
        url.port_or_known_default().unwrap_or_default()
    )
}

/// The addresses of a host that needs no look-up. As in a browser, `localhost`
/// and the names under it are this machine whatever a resolver says.
pub fn literal_addresses(url: &Url) -> Option<Vec<IpAddr>> {
    match url.host()? {
        Host::Ipv4(ip) => Some(vec![ip.into()]),
        Host::Ipv6(ip) => Some(vec![ip.into()]),
        Host::Domain(name) => (name.trim_end_matches('.').rsplit('.').next() == Some("localhost"))
            .then(|| vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()]),
    }
}

pub async fn addresses(url: &Url) -> Result<Vec<SocketAddr>, DialError> {
    let port = url.port_or_known_default().ok_or(DialError::NotFound)?;
    match literal_addresses(url) {
        Some(ips) => Ok(ips
            .into_iter()
            .map(|ip| SocketAddr::new(ip, port))
            .collect()),
        None => look_up(place(url)).await.ok_or(DialError::NotFound),
    }
}

/// A look-up holds a thread that files and stores share, and cannot be cancelled.
async fn look_up(place: String) -> Option<Vec<SocketAddr>> {
    static THREADS: Semaphore = Semaphore::const_new(MAX_LOOKUPS);
    let thread = THREADS.acquire().await.ok()?;
    let looking = tokio::spawn(async move {
        let _thread = thread;
        lookup_host(place).await.map(Vec::from_iter)
    });
    looking.await.ok()?.ok()
}

pub async fn admitted_addresses(policy: &Policy, url: &Url) -> Result<Vec<SocketAddr>, DialError> {
    let mut found = addresses(url).await?;
    let mut objections = Vec::new();
    found.retain(|address| {
        let verdict = policy.admits_address(url, address.ip());
        verdict.map_err(|refusal| objections.push(refusal)).is_ok()
    });
    let no_other = found.is_empty();
    // A name may have a private address beside a public one. A forbidden one taints it.
    let objection = objections
        .into_iter()
        .find(|refusal| no_other || refusal.rule != Rule::PrivateAddress);
    match objection {
        Some(refusal) => Err(DialError::Refused(Box::new(refusal))),
        _ => Ok(found),
    }
}

pub async fn connect(addresses: Vec<SocketAddr>) -> io::Result<TcpStream> {
    let racing = async {
        let mut untried = addresses.into_iter();
        let mut attempts = FuturesUnordered::new();
        let mut first_error = None;
        loop {
            attempts.extend(untried.next().map(TcpStream::connect));
            match timeout(HEAD_START, attempts.next()).await {
                Ok(Some(Ok(stream))) => return stream.set_nodelay(true).map(|()| stream),
                Ok(Some(Err(error))) => first_error = first_error.or(Some(error)),
                Ok(None) => {
                    return Err(first_error.unwrap_or(io::ErrorKind::AddrNotAvailable.into()));
                }
                Err(_) => {}
            }
        }
    };
    timeout(CONNECT_LIMIT, racing).await?
}
