//! Running one of the policy's commands, with no shell.

mod arguments;
mod capture;
mod tree;

use std::io;
use std::pin::pin;
use std::process::Stdio;
use std::time::{Duration, Instant};

use tokio::process::Command;

pub use self::arguments::Argument;
use self::capture::{Capture, relative_to};
use self::tree::Tree;
use crate::environment;
use crate::error::SystemError;
use crate::files::{Files, Root};

const MAX_STDOUT_BYTES: usize = 16 << 20;
const MAX_STDERR_BYTES: usize = 1 << 20;
const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);
/// A daemon that the command left behind may hold its pipes open for ever.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(1);

/// One of the policy's commands, whose arguments are checked.
pub struct Job<'a> {
    command: &'a tabwarden_policy::Command,
    argv: Vec<String>,
    workspace: &'a Root,
}

pub struct Finished {
    pub status: Option<i32>,
    pub timed_out: bool,
    pub stdout: String,
    pub stderr: String,
}

impl<'a> Job<'a> {
    pub fn new(
        command: &'a tabwarden_policy::Command,
        arguments: &[Argument],
        files: &Files<'a>,
    ) -> Result<Self, SystemError> {
        let workspace = files.folders.workspace().map_err(|_| {
            SystemError::Invalid(format!(
                "Cannot run the command {}. {}",
                command.name,
                files.about_workspace()
            ))
        })?;
        let argv = arguments::argv(command, arguments, files)?;
        Ok(Self {
            command,
            argv,
            workspace,
        })
    }

    pub fn argv(&self) -> &[String] {
        &self.argv
    }

    /// Runs it without the variables in `hidden_env`. Dropping the future ends the command and all
    /// that it started. `progress` gets a line about it once a second.
    pub async fn run(
        &self,
        hidden_env: &[String],
        progress: impl Fn(String),
    ) -> Result<Finished, SystemError> {
        let (name, program) = (&self.command.name, &self.argv[0]);
        let progress = |time: Duration, line: Option<String>| {
            let line = line.map(|line| format!(": {line}")).unwrap_or_default();
            progress(format!("Running {name} ({} s){line}", time.as_secs()));
        };
        let tree = self.start(hidden_env).map_err(|error| {
            let cause = match error.kind() {
                io::ErrorKind::NotFound => "it is not installed, or not on the server's PATH".into(),
                _ => error.to_string(),
            };
            SystemError::Invalid(format!(
                "Cannot start {program}: {cause}. Install it, or change `argv` under [commands.{name}] in the policy."
            ))
        })?;
        (self.finish(tree, progress).await)
            .map_err(|error| SystemError::Failed(format!("The command {name} was lost: {error}.")))
    }

    fn start(&self, hidden_env: &[String]) -> io::Result<Tree> {
        let (program, arguments) = self.argv.split_first().ok_or(io::ErrorKind::NotFound)?;
        // This also finds `npx.cmd` on Windows, and a path relative to the workspace.
        let found = environment::programs(program, self.workspace.path());
        let mut command = Command::new(found.first().ok_or(io::ErrorKind::NotFound)?);
        command.envs(environment::missing());
        for name in hidden_env {
            command.env_remove(name);
        }
        command
            .args(arguments)
            .current_dir(self.workspace.path())
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        Tree::spawn(&mut command)
    }

    async fn finish(
        &self,
        mut tree: Tree,
        progress: impl Fn(Duration, Option<String>),
    ) -> io::Result<Finished> {
        let (stdout, stderr) = (
            Capture::new(MAX_STDOUT_BYTES),
            Capture::new(MAX_STDERR_BYTES),
        );
        let workspace = self.workspace;
        let hide = |text: String| {
            let folders =
                [workspace.real(), workspace.path()].map(|folder| folder.to_string_lossy());
            folders
                .iter()
                .fold(text, |text, folder| relative_to(folder, &text))
        };

        let status = {
            let child = &mut tree.child;
            let drain = futures::future::join(
                stdout.drain(child.stdout.take()),
                stderr.drain(child.stderr.take()),
            );
            let mut drain = pin!(drain);
            let mut is_drained = false;
            let mut deadline = pin!(tokio::time::sleep(self.command.timeout));
            let mut ticks = tokio::time::interval(PROGRESS_INTERVAL);
            let started = Instant::now();
            let status = loop {
                tokio::select! {
                    status = child.wait() => break Some(status?),
                    () = &mut deadline => break None,
                    _ = &mut drain, if !is_drained => is_drained = true,
                    _ = ticks.tick() => progress(started.elapsed(), stderr.last_line().or_else(|| stdout.last_line()).map(hide)),
                }
            };
            tree.kill();
            if !is_drained {
                let _ = tokio::time::timeout(DRAIN_TIMEOUT, drain).await;
            }
            status
        };
        Ok(Finished {
            status: status.and_then(|status| status.code()),
            timed_out: status.is_none(),
            stdout: hide(stdout.into_text()),
            stderr: hide(stderr.into_text()),
        })
    }
}
