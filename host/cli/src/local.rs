//! One session on the command line.

use std::{path::PathBuf, sync::Arc};

use serde_json::{Map, Value};
use tabwarden_runtime::{
    Call, Client, Connection, Host, Outcome, Principal, PrincipalConfig, Tool,
};
use tokio_util::sync::CancellationToken;

use crate::{
    options::Options, report::Report, setup::Setup, signals::Signals, status::Status,
    terminal::Terminal,
};

pub struct Local {
    host: Host,
    principal: Principal,
    output: PathBuf,
    pub terminal: Arc<Terminal>,
    pub signals: Signals,
}

impl Local {
    /// Call it inside [`crate::block_on`]. The browser starts with the first call that needs it.
    pub fn start(options: &Options) -> anyhow::Result<Self> {
        let setup = Setup::load(options)?;
        Ok(Self {
            signals: Signals::listen()?,
            principal: setup.user(usize::MAX)?,
            host: setup.host(|_| {})?,
            output: setup.output(),
            terminal: Arc::default(),
        })
    }

    /// The same, for a host and a user that the caller has made.
    pub fn of(host: Host, user: PrincipalConfig) -> anyhow::Result<Self> {
        Ok(Self {
            signals: Signals::listen()?,
            output: user.output.clone(),
            principal: Principal::new(user)?,
            host,
            terminal: Arc::default(),
        })
    }

    pub fn tools(&self) -> Vec<Tool> {
        self.host.tools(&self.principal)
    }

    /// A signal cancels the call.
    pub async fn call(&self, tool: &str, arguments: Map<String, Value>) -> Outcome {
        self.call_for(self.terminal.clone(), tool, arguments).await
    }

    /// The same, with `client` in place of the terminal.
    pub async fn call_for(
        &self,
        client: Arc<dyn Client>,
        tool: &str,
        arguments: Map<String, Value>,
    ) -> Outcome {
        let cancel = CancellationToken::new();
        let mut work = std::pin::pin!(self.host.call(Call {
            principal: self.principal.clone(),
            connection: Connection {
                id: "command-line".into(),
                expires: false
            },
            tool: tool.into(),
            arguments,
            client,
            cancel: cancel.clone(),
        }));
        let outcome = tokio::select! {
            outcome = &mut work => outcome,
            () = self.signals.next() => {
                cancel.cancel();
                work.await
            }
        };
        self.terminal.end_progress();
        outcome
    }

    pub fn print(&self, outcome: &Outcome) -> anyhow::Result<Status> {
        Report::of(outcome, &self.output).print()
    }

    pub async fn shutdown(&self) {
        self.host.shutdown().await;
    }
}

/// Runs `work` in a session, and closes the browser however that ends.
pub fn with_session(
    options: &Options,
    work: impl AsyncFnOnce(&Local) -> anyhow::Result<Status>,
) -> anyhow::Result<Status> {
    crate::block_on(async {
        let local = Local::start(options)?;
        let result = work(&local).await;
        local.shutdown().await;
        result
    })
}
