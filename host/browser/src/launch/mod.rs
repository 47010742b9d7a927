//! Starts a browser on this machine.

mod env;
mod find;
mod flags;
mod preferences;
mod scratch;

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::browser::GetVersionParams;
use parking_lot::Mutex;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, ChildStderr, Command};
use tokio::time::timeout;

pub use find::find_browser;
pub use flags::portable_flags;
pub use preferences::preferences;
pub use scratch::Scratch;

use crate::cdp::{self, Connection};
use crate::{Error, Options, Result};

const START_TIMEOUT: Duration = Duration::from_secs(45);
const EXIT_TIMEOUT: Duration = Duration::from_secs(5);
const LAST_LINES: usize = 8;

pub struct Launched {
    pub connection: Arc<Connection>,
    pub process: Process,
    pub program: PathBuf,
    pub version: String,
}

pub struct Process(Child);

impl Process {
    /// Waits for a browser that was asked to close, then ends what is left of it.
    pub async fn reap(mut self, wait_for_exit: bool) {
        #[cfg(unix)]
        let group = self
            .0
            .id()
            .and_then(|id| rustix::process::Pid::from_raw(id.try_into().ok()?));
        if wait_for_exit {
            let _ = timeout(EXIT_TIMEOUT, self.0.wait()).await;
        }
        #[cfg(unix)]
        if let Some(group) = group {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
        let _ = self.0.kill().await;
    }
}

pub async fn launch(
    options: &Options,
    scratch: &Scratch,
    extra_flags: &[String],
) -> Result<Launched> {
    let program = find_browser(options)?;
    let (connection, mut child) =
        spawn(&program, options, scratch, extra_flags).map_err(|error| {
            Error::Launch(format!(
                "The browser {} could not be run: {error}. Name another with --chrome PATH.",
                program.display()
            ))
        })?;
    let last_lines = Arc::default();
    let listening = tokio::spawn(keep_last_lines(
        child.stderr.take(),
        Arc::clone(&last_lines),
    ));

    let answer = timeout(
        START_TIMEOUT,
        connection.link(None).call(GetVersionParams {}),
    )
    .await;
    if let Ok(Ok(version)) = answer {
        tracing::info!("using {} ({})", program.display(), version.product);
        return Ok(Launched {
            connection,
            process: Process(child),
            program,
            version: version.product,
        });
    }
    let _ = timeout(Duration::from_secs(1), listening).await;
    Process(child).reap(false).await;
    let said = Vec::from(last_lines.lock().clone()).join("\n");
    Err(Error::Launch(explain(
        &program,
        options,
        answer.is_err(),
        &said,
    )))
}

fn spawn(
    program: &Path,
    options: &Options,
    scratch: &Scratch,
    extra_flags: &[String],
) -> io::Result<(Arc<Connection>, Child)> {
    let profile = match &options.profile {
        Some(profile) => std::path::absolute(profile)?,
        None => scratch.profile(),
    };
    if let Err(error) = preferences::write(&profile) {
        tracing::warn!(
            "The preferences in {} could not be changed, so the browser may make requests of its own: {error}.",
            profile.display()
        );
    }
    let (browser_reads, to_browser) = io::pipe()?;
    let (from_browser, browser_writes) = io::pipe()?;
    let mut command = command_for(program);
    command
        .args(flags::flags(options, &profile))
        .args(extra_flags);
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    env::limit(&mut command, options);
    // Chromium puts a socket in its temporary folder, and a socket's path is at most 108 bytes.
    #[cfg(unix)]
    command.env(
        "TMPDIR",
        if scratch.path().as_os_str().len() < 60 {
            scratch.path()
        } else {
            Path::new("/tmp")
        },
    );
    let child = spawn_with_pipes(command, browser_reads, browser_writes)?;
    Ok((cdp::over_pipes(from_browser, to_browser)?, child))
}

/// Chromium wants the pipes as descriptors 3 and 4, and a shell can put them there.
#[cfg(unix)]
fn command_for(program: &Path) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null"#]);
    command.arg(program);
    command
}

#[cfg(windows)]
fn command_for(program: &Path) -> Command {
    Command::new(program)
}

#[cfg(unix)]
fn spawn_with_pipes(
    mut command: Command,
    reads: PipeReader,
    writes: PipeWriter,
) -> io::Result<Child> {
    // In a group of its own, a Ctrl-C reaches the server alone, which then closes the browser in order.
    command.stdin(reads).stdout(writes).process_group(0).spawn()
}

#[cfg(windows)]
#[allow(unsafe_code)]
fn spawn_with_pipes(
    mut command: Command,
    reads: PipeReader,
    writes: PipeWriter,
) -> io::Result<Child> {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
    let handles = [reads.as_raw_handle(), writes.as_raw_handle()];
    for handle in handles {
        // SAFETY: both handles stay open until this function returns.
        if unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) } == 0 {
            return Err(io::Error::last_os_error());
        }
    }
    command
        .arg(format!(
            "--remote-debugging-io-pipes={},{}",
            handles[0] as usize, handles[1] as usize
        ))
        .spawn()
}

async fn keep_last_lines(stderr: Option<ChildStderr>, kept: Arc<Mutex<VecDeque<String>>>) {
    let Some(stderr) = stderr else { return };
    let mut lines = BufReader::new(stderr).split(b'\n');
    while let Ok(Some(line)) = lines.next_segment().await {
        let mut kept = kept.lock();
        if kept.len() == LAST_LINES {
            kept.pop_front();
        }
        kept.push_back(String::from_utf8_lossy(&line).chars().take(400).collect());
    }
}

fn explain(program: &Path, options: &Options, timed_out: bool, said: &str) -> String {
    let fix = if said.contains("shared libraries") {
        "A library that it needs is missing. Install the package that holds it, or run `npx playwright install-deps chromium`."
    } else if said.contains("No usable sandbox") || said.contains("SUID sandbox") {
        "Its sandbox cannot start here. Allow unprivileged user namespaces, or install the chromium-sandbox package."
    } else if options.headed && (said.contains("X server") || said.contains("DISPLAY")) {
        "There is no display for --headed. Leave that flag out, or set DISPLAY."
    } else if options.profile.is_some()
        && (said.is_empty() || said.contains("Singleton") || said.contains("profile"))
    {
        "Another browser may be using the --profile folder. Close it, or name another folder."
    } else {
        "Check that it is Chromium, Chrome or Edge, or name another with --chrome PATH."
    };
    let what = if timed_out {
        "did not answer"
    } else {
        "stopped at once"
    };
    let quote = if said.is_empty() {
        String::new()
    } else {
        format!("\nIts last words:\n{said}")
    };
    format!("The browser {} {what}. {fix}{quote}", program.display())
}
