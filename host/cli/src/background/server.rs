//! The background server's process: starting, accepting commands and ending.

use std::{
    io::{self, Write},
    sync::Arc,
    time::Duration,
};

use anyhow::Context;
use tabwarden_runtime::{Principal, PrincipalConfig};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::{
    Flags, Label, ServerFolder,
    connection::Server,
    platform::{self, Listener},
    protocol::{Channel, Greeting, Identity},
    settings::{self, Settings, StartingLogin},
};
use crate::{setup::Setup, signals::Signals, status::Status};

/// How long cancelled calls have to end, and their answers to go out.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(2);
/// The pause after a connection that could not be accepted, as for lack of descriptors.
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// Reads its flags from stdin, and writes one line to stdout when it is ready.
pub fn serve() -> anyhow::Result<Status> {
    platform::detach();
    let flags: Flags = serde_json::from_reader(io::stdin().lock())
        .context("Only `tabwarden call` starts this server")?;
    let folder = ServerFolder::find()?;
    let lock = folder
        .lock_server(ANSWER_TIMEOUT)?
        .context("This folder has a background server already. Call again.")?;
    // `stop` waits for it, so it goes only with the process.
    std::mem::forget(lock);
    crate::block_on(async {
        let signals = Signals::listen()?;
        let server = start(&flags, &folder)?;
        let listener = Listener::bind(&folder).with_context(|| {
            format!(
                "Cannot listen in {}. If a sandbox blocks local sockets, run the command outside it",
                folder.path.display()
            )
        })?;
        // The command may have been interrupted, and another may be on its way.
        _ = writeln!(io::stdout(), "ready");

        let idle_timeout = flags.idle_timeout.unsigned_abs();
        let mut connections = JoinSet::new();
        loop {
            tokio::select! {
                accepted = listener.accept() => match accepted {
                    Ok(stream) => _ = connections.spawn(server.clone().serve(Channel::new(stream))),
                    Err(error) => {
                        tracing::warn!("A command could not connect: {error}");
                        tokio::time::sleep(ACCEPT_RETRY).await;
                    }
                },
                Some(_) = connections.join_next() => {}
                () = tokio::time::sleep(idle_timeout), if connections.is_empty() => break,
                () = server.stop.cancelled() => break,
                () = signals.next() => break,
            }
        }
        drop(listener);
        server.stop.cancel();
        _ = tokio::time::timeout(ANSWER_TIMEOUT, connections.join_all()).await;
        server.host.shutdown().await;
        server.label.save().map(|()| Status::Done)
    })
}

fn start(flags: &Flags, folder: &ServerFolder) -> anyhow::Result<Arc<Server>> {
    let (identity, settings) = (Identity::own()?, Settings::read(flags)?);
    let label = Label::load(folder)?;
    let setup = Setup::load(&flags.options)?;
    let principal = Principal::new(PrincipalConfig {
        shown: Some(label.shown.clone()),
        ..setup.user_config(usize::MAX)
    })?;
    let login = StartingLogin::of(&setup);
    let host = setup.host(|config| config.idle_timeout = flags.idle_timeout.unsigned_abs())?;
    if let Some(reminder) = label.reminder() {
        errln!("{reminder}");
    }
    Ok(Arc::new(Server {
        greeting: Greeting {
            identity,
            variables: settings::variables(&setup.policy),
        },
        output: setup.output(),
        stop: CancellationToken::new(),
        host,
        principal,
        settings,
        login,
        label,
    }))
}
