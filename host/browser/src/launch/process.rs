//! A browser's process, and the pipes to it.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter};
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::process::{Child, ChildStderr, Command};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use crate::cdp::{self, Connection};

const EXIT_TIMEOUT: Duration = Duration::from_secs(5);
const LAST_WORDS_TIMEOUT: Duration = Duration::from_secs(1);
const LAST_LINES: usize = 8;
const MAX_PART_BYTES: u64 = 8 << 10;

pub struct Process {
    child: Child,
    /// Until it has been killed.
    #[cfg(unix)]
    group: Option<rustix::process::Pid>,
    /// Guards the end of its stderr.
    last_lines: Arc<Mutex<VecDeque<String>>>,
    listening: JoinHandle<()>,
    #[cfg(windows)]
    _job: tabwarden_system::JobObject,
}

impl Process {
    /// Starts what [`command_for`] made.
    pub fn spawn(mut command: Command) -> io::Result<(Self, Arc<Connection>)> {
        let (browser_reads, to_browser) = io::pipe()?;
        let (from_browser, browser_writes) = io::pipe()?;
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        let mut child = spawn_with_pipes(command, browser_reads, browser_writes)?;
        let last_lines = Arc::default();
        let listening = keep_last_lines(child.stderr.take(), Arc::clone(&last_lines));
        let process = Self {
            #[cfg(windows)]
            _job: tabwarden_system::JobObject::around(&mut child)?,
            #[cfg(unix)]
            group: (child.id()).and_then(|id| rustix::process::Pid::from_raw(id.try_into().ok()?)),
            child,
            last_lines,
            listening: tokio::spawn(listening),
        };
        Ok((process, cdp::over_pipes(from_browser, to_browser)?))
    }

    /// Waits for a browser that was asked to close, then ends what is left of it.
    pub async fn reap(mut self, wait_for_exit: bool) {
        if wait_for_exit {
            let _ = timeout(EXIT_TIMEOUT, self.child.wait()).await;
        }
        self.kill_group();
        let _ = self.child.kill().await;
    }

    fn kill_group(&mut self) {
        #[cfg(unix)]
        if let Some(group) = self.group.take() {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
    }

    /// Ends a browser that did not start, and returns the end of its stderr.
    pub async fn last_words(mut self) -> String {
        let _ = timeout(LAST_WORDS_TIMEOUT, &mut self.listening).await;
        let last_lines = Arc::clone(&self.last_lines);
        self.reap(false).await;
        Vec::from(last_lines.lock().clone()).join("\n")
    }
}

/// For a start that is given up half way.
impl Drop for Process {
    fn drop(&mut self) {
        self.kill_group();
    }
}

/// Chromium wants the pipes as descriptors 3 and 4, and a shell can put them there.
#[cfg(unix)]
pub fn command_for(program: &Path) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null"#]);
    command.arg(program);
    command
}

#[cfg(windows)]
pub fn command_for(program: &Path) -> Command {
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
    let (mut stderr, mut part, mut starts_line) = (BufReader::new(stderr), Vec::new(), true);
    // A line may hold a page's console message, of any length.
    while let Ok(1..) = (&mut stderr)
        .take(MAX_PART_BYTES)
        .read_until(b'\n', &mut part)
        .await
    {
        let ends_line = part.pop_if(|byte| *byte == b'\n').is_some();
        if std::mem::replace(&mut starts_line, ends_line) {
            let mut kept = kept.lock();
            if kept.len() == LAST_LINES {
                kept.pop_front();
            }
            kept.push_back(String::from_utf8_lossy(&part).chars().take(400).collect());
        }
        part.clear();
    }
}
