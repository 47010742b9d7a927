//! Lets a browser on the Grid connect back to this process, so that its
//! traffic passes through the same gateways as a local browser's.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::Arc;
use std::time::Duration;

use tabwarden_cdp::target;
use tokio::net::{TcpListener, UdpSocket};
use tokio::time::timeout;

use super::Grid;
use crate::Result;
use crate::cdp::Connection;
use crate::network::{Gateway, socks};

const VARIABLE: &str = "TABWARDEN_GRID_CALLBACK_IP";
const CALL_TIMEOUT: Duration = Duration::from_secs(20);
const GREETING_TIMEOUT: Duration = Duration::from_secs(3);

/// This machine's address on the way to the Grid.
pub async fn own_address(grid: &Grid) -> Result<IpAddr> {
    let found = async {
        if let Ok(given) = std::env::var(VARIABLE) {
            return given
                .trim()
                .parse()
                .map_err(|_| io::Error::other(format!("{given:?} is not an IP address")));
        }
        let url = &grid.0.url;
        let place = format!(
            "{}:{}",
            url.host_str().unwrap_or_default(),
            url.port_or_known_default().unwrap_or_default()
        );
        let hub = tokio::net::lookup_host(place)
            .await?
            .min_by_key(std::net::SocketAddr::is_ipv6);
        let hub = hub.ok_or(io::ErrorKind::AddrNotAvailable)?;
        let any: IpAddr = if hub.is_ipv4() {
            Ipv4Addr::UNSPECIFIED.into()
        } else {
            Ipv6Addr::UNSPECIFIED.into()
        };
        // Connecting a UDP socket picks the route, and sends nothing.
        let socket = UdpSocket::bind((any, 0)).await?;
        socket.connect(hub).await?;
        Ok(socket.local_addr()?.ip())
    };
    found
        .await
        .map_err(|error: io::Error| unenforceable(grid, &error.to_string()))
}

/// Has the browser ask for a name that only it knows, and returns the address
/// that it called from. The gateways then serve that address alone.
pub async fn browser_address(
    grid: &Grid,
    connection: &Arc<Connection>,
    own: IpAddr,
) -> Result<IpAddr> {
    let failed = |error: io::Error| unenforceable(grid, &format!("{own}: {error}"));
    let listener = TcpListener::bind((own, 0)).await.map_err(failed)?;
    let mut token = [0; 16];
    getrandom::fill(&mut token).map_err(|error| unenforceable(grid, &error.to_string()))?;
    let name = format!("{}.invalid", hex::encode(token));

    let root = connection.link(None);
    let create = target::CreateBrowserContextParams {
        dispose_on_detach: Some(true),
        proxy_server: Some(format!(
            "socks5://{}",
            listener.local_addr().map_err(failed)?
        )),
        proxy_bypass_list: Some(Gateway::BYPASS_LIST.into()),
    };
    let calling = async {
        let context = root.call(create).await?.browser_context_id;
        root.fire(target::CreateTargetParams {
            browser_context_id: Some(context.clone()),
            ..target::CreateTargetParams::new(format!("http://{name}/"))
        });
        loop {
            let (mut stream, from) = listener.accept().await.map_err(failed)?;
            let asked = timeout(GREETING_TIMEOUT, socks::accept(&mut stream)).await;
            if matches!(asked, Ok(Ok((host, _))) if host.to_string() == name) {
                root.run(target::DisposeBrowserContextParams::new(context))
                    .await?;
                return Ok(from.ip());
            }
        }
    };
    timeout(CALL_TIMEOUT, calling)
        .await
        .map_err(|_| unenforceable(grid, &format!("nothing arrived at {own}")))?
}

fn unenforceable(grid: &Grid, cause: &str) -> crate::Error {
    grid.failed(&format!(
        "has browsers that cannot connect back to this server ({cause}), so [origins], [[requests]], the address rules \
         for keys and --proxy cannot be enforced there. Let the nodes reach this machine on any port, \
         or set {VARIABLE} to an address of it that they can reach"
    ))
}
