//! A proxy in this process that carries all the connections of one session.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, Weak};
use std::time::Duration;

use futures::FutureExt;
use parking_lot::Mutex;
use tabwarden_policy::Request;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use url::Url;

use super::dial::{self, DialError};
use super::head::Head;
use super::{Proxies, block, socks, source};
use crate::hooks::OutgoingRequest;
use crate::page::{Pages, Write};
use crate::routes::Mocked;

pub(super) const ANY_PRIVATE: IpAddr = IpAddr::V4(Ipv4Addr::new(10, 0, 0, 1));
/// Far more than the browser opens. Further ones wait.
const MAX_CONNECTIONS: usize = 1024;
const GREETING_TIMEOUT: Duration = Duration::from_secs(10);
const TLS_HANDSHAKE: u8 = 0x16;
/// The pause after a failure to accept, which is mostly a lack of file descriptors.
const BACK_OFF: Duration = Duration::from_millis(100);

/// Where a browser's gateways listen, and the one address that they serve.
#[derive(Clone, Copy)]
pub struct ListenAddr {
    pub at: IpAddr,
    pub browser: IpAddr,
}

impl ListenAddr {
    pub const LOOPBACK: Self = Self {
        at: IpAddr::V4(Ipv4Addr::LOCALHOST),
        browser: IpAddr::V4(Ipv4Addr::LOCALHOST),
    };
}

/// Dropping it cuts every connection, so a page that is closing sends nothing unjudged.
pub struct Gateway {
    address: SocketAddr,
    /// Guards which session the connections are for.
    served: Arc<Mutex<Served>>,
}

#[derive(Default)]
struct Served {
    session: Weak<Pages>,
    connections: CancellationToken,
    /// Ends the listener.
    closed: CancellationToken,
}

impl Gateway {
    /// Without this, the browser would reach loopback directly.
    pub const BYPASS_LIST: &str = "<-loopback>";

    /// It lets nothing through until it [serves](Self::serve) a session.
    pub async fn open(addr: ListenAddr, proxies: Arc<Proxies>) -> io::Result<Self> {
        let listener = TcpListener::bind((addr.at, 0)).await?;
        let gateway = Self {
            address: listener.local_addr()?,
            served: Arc::default(),
        };
        let closed = gateway.served.lock().closed.clone();
        let listening = listen(listener, addr, proxies, Arc::clone(&gateway.served));
        tokio::spawn(closed.run_until_cancelled_owned(listening));
        Ok(gateway)
    }

    pub fn url(&self) -> String {
        format!("socks5://{}", self.address)
    }

    /// Cuts the connections of the session before.
    pub fn serve(&self, session: Option<&Arc<Pages>>) {
        let mut served = self.served.lock();
        std::mem::take(&mut served.connections).cancel();
        served.session = session.map(Arc::downgrade).unwrap_or_default();
    }
}

impl Drop for Gateway {
    fn drop(&mut self) {
        self.serve(None);
        self.served.lock().closed.cancel();
    }
}

async fn listen(
    listener: TcpListener,
    addr: ListenAddr,
    proxies: Arc<Proxies>,
    served: Arc<Mutex<Served>>,
) {
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        match listener.accept().await {
            Ok((stream, from)) if from.ip() == addr.browser => {
                let served = served.lock();
                if let Some(pages) = served.session.upgrade() {
                    let carrying = carry(stream, pages, Arc::clone(&proxies)).map(|_| drop(place));
                    tokio::spawn(
                        served
                            .connections
                            .clone()
                            .run_until_cancelled_owned(carrying),
                    );
                }
            }
            Ok(_) => {}
            Err(error) => {
                tracing::warn!("A connection from the browser could not be accepted: {error}.");
                tokio::time::sleep(BACK_OFF).await;
            }
        }
    }
}

async fn carry(stream: TcpStream, pages: Arc<Pages>, proxies: Arc<Proxies>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let mut browser = BufReader::new(stream);
    let (host, port) = timeout(GREETING_TIMEOUT, socks::accept(&mut browser)).await??;
    let (scheme, head) = match browser.fill_buf().await?.first().copied() {
        // A connection that was opened ahead of need, and never used.
        None => return Ok(()),
        Some(TLS_HANDSHAKE) => ("https", None),
        Some(_) => ("http", Some(Head::read(&mut browser).await?)),
    };
    let mut url = Url::parse(&format!("{scheme}://{host}:{port}")).map_err(io::Error::other)?;
    let handshake = head.as_ref().filter(|head| head.is_websocket());
    let what = if handshake.is_some() {
        "WebSocket"
    } else {
        "connection to"
    };
    if let Some(head) = handshake {
        let path = head.subject().strip_prefix('/').unwrap_or_default();
        url = Url::parse(&format!("ws://{host}:{port}/{path}")).map_err(io::Error::other)?;
    }
    let outgoing = OutgoingRequest {
        frame_url: head
            .as_ref()
            .and_then(|head| head.header("origin"))
            .map(String::from),
        ..OutgoingRequest::new(Request::bare(what, url.clone()))
    };
    let request = Write::new(&mut pages.lock(), outgoing);
    match pass(&mut browser, &pages, &proxies, &url, head).await {
        Ok(()) => {}
        Err(DialError::Refused(refusal)) => block::refuse(&pages, &request, &refusal),
        Err(error) => block::unreachable(&pages, &url, &error),
    }
    Ok(())
}

/// `head` is the first request, unless the connection is encrypted.
async fn pass(
    browser: &mut BufReader<TcpStream>,
    pages: &Pages,
    proxies: &Proxies,
    url: &Url,
    head: Option<Head>,
) -> Result<(), DialError> {
    let policy = &pages.policy;
    policy
        .admits(url)
        .map_err(|refusal| DialError::Refused(Box::new(refusal)))?;
    let is_websocket = url.scheme() == "ws";
    if is_websocket && policy.judges_requests() {
        let from_current_tab = source::is_current_tabs_socket(pages, url).await;
        let outgoing = OutgoingRequest {
            frame_url: head
                .as_ref()
                .and_then(|head| head.header("origin"))
                .map(String::from),
            from_current_tab,
            trigger: (pages.lock().cause.triggers).of_request(from_current_tab, None),
            ..OutgoingRequest::new(Request::bare("GET", url.clone()))
        };
        let handshake = Write::new(&mut pages.lock(), outgoing);
        if !matches!(block::by_rules(pages, &handshake, None).await, Some(Ok(_))) {
            return Ok(());
        }
    }
    (pages.hooks().connection(url)).map_err(|refusal| DialError::Refused(Box::new(refusal)))?;
    let mocked = pages.subscriber::<Mocked>();
    if mocked.0.get().is_some_and(|mocks| !mocks.may_connect(url)) {
        // Most are opened ahead of a request that a mock answers, so this is no failure to report.
        return Ok(());
    }
    let mut server = match proxies.for_url(url) {
        None => BufReader::new(dial::connect(dial::admitted_addresses(policy, url).await?).await?),
        Some(proxy) => {
            // The proxy does the resolving, and may know names that this machine does not.
            // A look-up here is worth its leak only where private addresses are off limits.
            if policy.admits_address(url, ANY_PRIVATE).is_err()
                && let Err(refused @ DialError::Refused(_)) =
                    dial::admitted_addresses(policy, url).await
            {
                return Err(refused);
            }
            match head {
                Some(head) if !proxy.is_socks && !is_websocket => {
                    return proxy.forward(browser, url, head).await;
                }
                _ => proxy.tunnel(url).await?,
            }
        }
    };
    if let Some(head) = head {
        server.write_all(head.bytes()).await?;
    }
    // From here on the browser sees a failure for itself.
    let _ = copy_bidirectional(browser, &mut server).await;
    Ok(())
}
