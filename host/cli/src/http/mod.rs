//! `serve --http`: Streamable HTTP at `/mcp`, with `/healthz` and `/metrics`.

mod endpoint;
mod guard;
mod listener;
mod rate;
mod rejected;
mod routes;
mod server;
mod sockets;

use std::{
    net::{Ipv4Addr, SocketAddr, ToSocketAddrs},
    sync::Arc,
    time::Duration,
};

use anyhow::{anyhow, ensure};
use tabwarden_ledger::Ledger;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use self::server::Server;
use crate::{
    options::parse_duration, session_options::SessionOptions, setup::Setup, signals::Signals,
};

/// How long clients have to disconnect once every stream has ended.
const DISCONNECT_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "HTTP")]
#[group(id = "http-options")]
pub struct Args {
    /// Serve at http://ADDR/mcp instead of on stdio. A port alone means loopback
    #[arg(id = "http", long, env = "TABWARDEN_HTTP", value_name = "ADDR", value_parser = parse_address)]
    pub address: Option<SocketAddr>,
    /// A name by which clients reach the server, beyond localhost (may be repeated)
    #[arg(long, env = "TABWARDEN_ALLOW_HOST", value_name = "NAME", value_delimiter = ',', value_parser = guard::parse_host)]
    allow_host: Vec<url::Host>,
    /// A site whose pages may call the server (may be repeated)
    #[arg(long, env = "TABWARDEN_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = guard::parse_origin)]
    allow_origin: Vec<url::Url>,
    /// Maximum calls a second for one key, with bursts of four times as many
    #[arg(long, env = "TABWARDEN_MAX_RATE", value_name = "N", default_value_t = 300,
        value_parser = clap::value_parser!(u32).range(1..))]
    max_rate: u32,
    /// How long running calls may go on after SIGTERM
    #[arg(long, env = "TABWARDEN_DRAIN_TIMEOUT", value_name = "TIME", default_value = "80s", value_parser = parse_duration)]
    drain_timeout: Duration,
}

fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    if let Ok(port) = text.trim_start_matches(':').parse() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    // For `localhost`, IPv4 is the one that every client tries.
    let found = text
        .to_socket_addrs()
        .ok()
        .and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or("write a host and a port, such as 127.0.0.1:8931, or a port alone")
}

pub async fn serve(
    address: SocketAddr,
    args: Args,
    sessions: SessionOptions,
    setup: Setup,
    signals: &Signals,
) -> anyhow::Result<()> {
    ensure!(
        setup.options.profile.is_none(),
        "--profile is one user's browser, and sessions over HTTP share nothing. Use --storage-state or saved logins."
    );
    let ledger = Ledger::open(&setup.options.ledger_file(&setup.folders))?;
    let keyed = ledger.has_keys()?;
    ensure!(
        keyed || address.ip().to_canonical().is_loopback(),
        "{address} is beyond loopback, and there are no keys. Run `tabwarden keys add NAME` first, or listen on 127.0.0.1."
    );
    ensure!(
        !keyed || setup.options.login.is_none(),
        "--login names a login of yours, and each key has logins of its own. To start every key's sessions signed in as you, give that login's file as --storage-state."
    );
    let listener = TcpListener::bind(address).await.map_err(|error| {
        anyhow!("Cannot listen on {address}: {error}. Choose another address with --http.")
    })?;
    let address = listener.local_addr()?;
    for host in std::iter::once(address.ip().to_string())
        .chain(args.allow_host.iter().map(ToString::to_string))
    {
        setup
            .policy
            .reserved()
            .add(&host, address.port(), "the server's own port");
    }

    let guard = guard::Guard {
        listens_on: address.ip(),
        hosts: args.allow_host,
        origins: args.allow_origin,
    };
    let server = Arc::new(Server::new(setup, ledger, guard, sessions, args.max_rate)?);
    let closed = CancellationToken::new();
    let (sockets, router) = (server.sockets.clone(), routes::router(server.clone()));
    let serving = tokio::spawn(listener::serve(listener, sockets, router, closed.clone()));
    let access = if keyed {
        "a key is needed"
    } else {
        "no keys, so any local program may call it"
    };
    errln!("Listening on http://{address}/mcp ({access})");

    let drain = async {
        signals.next().await;
        errln!("Letting running calls finish. A second signal stops them.");
        // The port stays open meanwhile, for the cancellations and approvals of those calls.
        tokio::select! {
            _ = tokio::time::timeout(args.drain_timeout, server.drain()) => {}
            () = signals.next() => {}
        }
    };
    tokio::select! {
        () = drain => {}
        () = server.watch_keys() => {}
        () = server.watch_ledger() => {}
    }
    server.close().await;
    closed.cancel();
    _ = tokio::time::timeout(DISCONNECT_TIMEOUT, serving).await;
    Ok(())
}
