//! `tabwarden serve`.

use std::time::Duration;

use rmcp::{ServiceExt, service::ServerInitializeError};
use tabwarden_runtime::Config;

use crate::{
    http,
    mcp::{Handler, Tenant, stdio::Stdio},
    options::{Options, parse_duration},
    setup::Setup,
    signals::Signals,
    status::Status,
};

/// How long stopped calls have to end, and their answers to go out.
const LAST_WORDS: Duration = Duration::from_secs(1);

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    sessions: Sessions,
    #[command(flatten)]
    http: http::Args,
}

#[derive(Debug, Clone, Copy, clap::Args)]
#[command(next_help_heading = "Sessions")]
pub struct Sessions {
    /// End a session that has had no call for this long. The default one on stdio stays
    #[arg(long, env = "TABWARDEN_IDLE_TIMEOUT", value_name = "TIME", default_value = "30m", value_parser = parse_duration)]
    pub idle_timeout: Duration,
    /// The most sessions in all
    #[arg(long, env = "TABWARDEN_MAX_SESSIONS", value_name = "N", default_value_t = 200,
        value_parser = clap::value_parser!(u32).range(1..))]
    pub max_sessions: u32,
    /// The most sessions of one key
    #[arg(long, env = "TABWARDEN_MAX_SESSIONS_PER_KEY", value_name = "N", default_value_t = 100,
        value_parser = clap::value_parser!(u32).range(1..))]
    pub max_sessions_per_key: u32,
}

impl Sessions {
    pub fn apply(self, config: &mut Config) {
        config.idle_timeout = self.idle_timeout;
        config.max_sessions = self.max_sessions as usize;
    }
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

async fn stdio(sessions: Sessions, setup: &Setup, signals: &Signals) -> anyhow::Result<()> {
    let principal = setup.user(usize::MAX)?;
    let host = setup.host(|config| sessions.apply(config))?;
    let tenant = Tenant::new(host.clone(), principal, None, Default::default());
    if std::io::IsTerminal::is_terminal(&std::io::stdin()) {
        eprintln!(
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
    _ = tokio::time::timeout(LAST_WORDS, tenant.finish()).await;
    host.shutdown().await;
    result
}
