//! Running one of the policy's commands, with no shell.

mod capture;
mod tree;

use std::pin::pin;
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{env, io};

use tokio::process::Command;

use self::capture::{Capture, relative_to};
use self::tree::Tree;
use crate::files::Root;

const MAX_STDOUT_BYTES: usize = 16 << 20;
const MAX_STDERR_BYTES: usize = 1 << 20;
const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);
/// A daemon that the command left behind may hold its pipes open for ever.
const DRAIN_LIMIT: Duration = Duration::from_secs(1);

/// A command whose arguments are checked.
pub(crate) struct Job<'a> {
    pub argv: Vec<String>,
    pub workspace: &'a Root,
    /// The variables that hold secrets.
    pub hidden_env: Vec<&'a str>,
    pub timeout: Duration,
}

pub(crate) struct Finished {
    pub status: Option<i32>,
    pub timed_out: bool,
    pub stdout: String,
    pub stderr: String,
}

/// Dropping it ends the command and all that it started.
pub(crate) struct Running<'a> {
    tree: Tree,
    job: Job<'a>,
}

impl<'a> Job<'a> {
    pub fn start(self) -> io::Result<Running<'a>> {
        let (program, arguments) = self.argv.split_first().ok_or(io::ErrorKind::NotFound)?;
        // This also finds `npx.cmd` on Windows, and a path relative to the workspace.
        let program = which::which_in(program, env::var_os("PATH"), self.workspace.path())
            .map_err(|_| io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        for name in &self.hidden_env {
            command.env_remove(name);
        }
        command
            .args(arguments)
            .current_dir(self.workspace.path())
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        Ok(Running {
            tree: Tree::spawn(&mut command)?,
            job: self,
        })
    }
}

impl Running<'_> {
    /// Gives `progress` the time so far and the latest line of output, once a second.
    pub async fn finish(
        mut self,
        progress: impl Fn(Duration, Option<String>),
    ) -> io::Result<Finished> {
        let (stdout, stderr) = (
            Capture::new(MAX_STDOUT_BYTES),
            Capture::new(MAX_STDERR_BYTES),
        );
        let workspace = self.job.workspace;
        let hide = |text: String| {
            let folders =
                [workspace.real(), workspace.path()].map(|folder| folder.to_string_lossy());
            folders
                .iter()
                .fold(text, |text, folder| relative_to(folder, &text))
        };

        let status = {
            let child = &mut self.tree.child;
            let drain = futures::future::join(
                stdout.drain(child.stdout.take()),
                stderr.drain(child.stderr.take()),
            );
            let mut drain = pin!(drain);
            let mut is_drained = false;
            let mut deadline = pin!(tokio::time::sleep(self.job.timeout));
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
            self.tree.kill();
            if !is_drained {
                let _ = tokio::time::timeout(DRAIN_LIMIT, drain).await;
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
