//! `tabwarden serve`.

use std::time::Duration;

use rmcp::{ServiceExt, service::ServerInitializeError};

use crate::{
    http,
    mcp::{Handler, Tenant, stdio::Stdio},
    options::Options,
    session_options::SessionOptions,
    setup::Setup,
    signals::Signals,
    status::Status,
};

/// How long stopped calls have to end, and their answers to go out.
const STOP_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    sessions: SessionOptions,
    #[command(flatten)]
    http: http::Args,
}

pub fn run(args: Args, options: &Options) -> anyhow::Result<Status> {
    let setup = Setup::load(options)?;
    crate::block_on(async {
        let signals = Signals::listen()?;
        match args.http.address {
            Some(address) => {
                http::serve(address, args.http, args.sessions, setup, &signals).await?
            }
            None => stdio(args.sessions, &setup, &signals).await?,
        }
        Ok(Status::Done)
    })
}

async fn stdio(sessions: SessionOptions, setup: &Setup, signals: &Signals) -> anyhow::Result<()> {
    let principal = setup.user(usize::MAX)?;
    let host = setup.host(|config| sessions.apply(config))?;
    let tenant = Tenant::new(host.clone(), principal, None, Default::default());
    if std::io::IsTerminal::is_terminal(&std::io::stdin()) {
        errln!(
            "Serving MCP on stdio, for a client to start. To type calls yourself, use `tabwarden run`."
        );
    }
    let transport = Stdio::open();
    let mut serving = std::pin::pin!(async {
        match Handler::for_stdio(tenant.clone()).serve(transport).await {
            Ok(service) => service
                .waiting()
                .await
                .map(drop)
                .map_err(anyhow::Error::from),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(error.into()),
        }
    });
    // A client that sends a signal follows it with SIGKILL in a moment, so calls get no time.
    let result = tokio::select! {
        result = &mut serving => result,
        () = signals.next() => Ok(()),
    };
    tenant.stop("The server is shutting down.");
    _ = tokio::time::timeout(STOP_TIMEOUT, tenant.finish()).await;
    host.shutdown().await;
    result
}
