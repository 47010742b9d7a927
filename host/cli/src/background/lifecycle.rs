//! How a command finds, starts, replaces and stops the background server.

use std::{
    env,
    fs::{self, File},
    io::{Read, Write},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow, bail, ensure};
use semver::Version;

use super::{
    COMMAND, Flags, ServerFolder, platform,
    protocol::{Channel, Greeting, Identity, Request},
};

const GREETING_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a server has to close its browser and end.
const STOP_TIMEOUT: Duration = Duration::from_secs(20);

const RETRY: Duration = Duration::from_millis(20);

pub enum Stopped {
    WasNotRunning,
    Ended,
    Killed,
}

enum Found {
    Absent,
    Silent(Channel),
    Running(Channel, Greeting),
}

/// Connects to a server of this build, and starts one with `flags` if there is none.
pub async fn connect(folder: &ServerFolder, flags: &Flags) -> anyhow::Result<(Channel, Greeting)> {
    let own = Identity::own().context("Cannot look at this program or its working folder")?;
    let mut turn = None;
    // Starting takes the turn, and whoever had it before may have started a server.
    loop {
        match find(folder).await? {
            Found::Running(channel, greeting) if greeting.identity == own => {
                return Ok((channel, greeting));
            }
            Found::Silent(_) => bail!(
                "Nothing ran, because this folder's background server does not answer. Run `tabwarden stop`, and call again."
            ),
            _ if turn.is_none() => turn = Some(folder.lock_turn()?),
            Found::Running(channel, Greeting { identity, .. }) => {
                let cause = replaced_because(&identity, &own)?;
                end(folder, channel).await?;
                errln!(
                    "warning: The background server {cause}, so it was stopped. Its tabs are gone."
                );
                break;
            }
            Found::Absent => {
                if folder.address().exists() {
                    errln!(
                        "warning: The last background server was idle for too long, or was killed. Its tabs are gone."
                    );
                }
                break;
            }
        }
    }
    start(folder, flags)?;
    match find(folder).await? {
        Found::Running(channel, greeting) if greeting.identity == own => Ok((channel, greeting)),
        _ => bail!(
            "Nothing ran, because the new background server did not answer. Call again, or see {}.",
            folder.log().display()
        ),
    }
}

/// Returns once the server's process has ended. Hold the folder's turn meanwhile.
pub async fn stop(folder: &ServerFolder) -> anyhow::Result<Stopped> {
    let stopped = match find(folder).await? {
        Found::Running(channel, _) => end(folder, channel).await?,
        Found::Silent(channel) => kill(folder, platform::server_id(channel.stream())?)?,
        Found::Absent => Stopped::WasNotRunning,
    };
    folder.remove_address()?;
    Ok(stopped)
}

async fn find(folder: &ServerFolder) -> anyhow::Result<Found> {
    let deadline = Instant::now() + STOP_TIMEOUT;
    loop {
        let found = reach(folder).await?;
        // One that holds the lock and does not listen is starting or ending.
        if !matches!(found, Found::Absent) || folder.lock_server(RETRY)?.is_some() {
            return Ok(found);
        }
        ensure!(
            Instant::now() < deadline,
            "A background server holds {} and cannot be reached. End its process, `tabwarden {COMMAND}`, which may be on another machine that shares this home folder.",
            folder.path.display()
        );
    }
}

async fn reach(folder: &ServerFolder) -> anyhow::Result<Found> {
    let stream = platform::connect(folder).await.with_context(|| {
        format!(
            "Cannot reach the background server in {}. If a sandbox blocks local sockets, run the command outside it",
            folder.path.display()
        )
    })?;
    let Some(mut channel) = stream.map(Channel::new) else {
        return Ok(Found::Absent);
    };
    Ok(
        match tokio::time::timeout(GREETING_TIMEOUT, channel.receive()).await {
            Ok(Some(greeting)) => Found::Running(channel, greeting),
            Ok(None) => Found::Absent,
            Err(_) => Found::Silent(channel),
        },
    )
}

fn replaced_because(server: &Identity, own: &Identity) -> anyhow::Result<String> {
    let [theirs, ours] = [server, own].map(|it| Version::parse(&it.version).ok());
    ensure!(
        theirs <= ours,
        "Nothing ran, because this folder's background server is Tabwarden {}, and this command is the older {}. Use the newer one, or run `tabwarden stop`.",
        server.version,
        own.version
    );
    Ok(if server.folder == own.folder {
        format!("was another build of Tabwarden ({})", server.version)
    } else {
        "belonged to a folder that has been removed or moved".into()
    })
}

fn start(folder: &ServerFolder, flags: &Flags) -> anyhow::Result<()> {
    let log = folder.log();
    let mut command = Command::new(env::current_exe()?);
    command
        .args([COMMAND, "--log", &flags.options.log.to_string()])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(File::create(&log).with_context(|| format!("Cannot write {}", log.display()))?);
    platform::prepare(&mut command);
    let mut server = command
        .spawn()
        .context("Cannot start the background server")?;
    // Not as arguments, which other users can list. If it has failed, its log says why.
    if let Some(mut stdin) = server.stdin.take() {
        _ = stdin.write_all(&serde_json::to_vec(flags)?);
    }
    let is_ready = (server.stdout.take()).is_some_and(|mut it| it.read_exact(&mut [0]).is_ok());
    let said = String::from_utf8_lossy(&fs::read(&log)?).into_owned();
    if !is_ready {
        let status = server.wait()?;
        return Err(match said.strip_prefix("error: ") {
            Some(error) => anyhow!("{}", error.trim_end()),
            None => anyhow!("The background server did not start ({status}).\n{said}"),
        });
    }
    errln!(
        "{said}Started a background server for {}. `tabwarden stop` ends it.",
        folder.working.display()
    );
    Ok(())
}

async fn end(folder: &ServerFolder, mut channel: Channel) -> anyhow::Result<Stopped> {
    let id = platform::server_id(channel.stream());
    // One that has gone already has nothing to be told.
    _ = channel.send(&Request::Stop).await;
    match folder.lock_server(STOP_TIMEOUT)? {
        Some(_) => Ok(Stopped::Ended),
        None => kill(folder, id?),
    }
}

fn kill(folder: &ServerFolder, id: u32) -> anyhow::Result<Stopped> {
    platform::kill(id)
        .with_context(|| format!("Cannot end the background server, process {id}"))?;
    let ended = folder.lock_server(STOP_TIMEOUT)?.map(|_| Stopped::Killed);
    ended.with_context(|| {
        format!("The background server, process {id}, has not ended. End it yourself.")
    })
}
