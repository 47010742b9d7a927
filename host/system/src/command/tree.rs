//! Ending a command together with every process that it started.
//!
//! A process group is not enough: test runners put their browsers and web
//! servers in groups of their own.

use tokio::process::{Child, Command};

/// Kills what is left of a command when it is dropped.
pub(super) struct Tree {
    pub child: Child,
    #[cfg(unix)]
    root: u32,
    #[cfg(windows)]
    job: Option<crate::JobObject>,
}

#[cfg(windows)]
impl Tree {
    pub fn spawn(command: &mut Command) -> std::io::Result<Self> {
        let mut child = command.kill_on_drop(true).spawn()?;
        let job = Some(crate::JobObject::around(&mut child)?);
        Ok(Self { child, job })
    }

    pub fn kill(&mut self) {
        self.job.take();
    }
}

#[cfg(unix)]
impl Tree {
    pub fn spawn(command: &mut Command) -> std::io::Result<Self> {
        system::prepare(command);
        let child = command.kill_on_drop(true).spawn()?;
        let root = child
            .id()
            .ok_or_else(|| std::io::Error::other("it has no process id"))?;
        Ok(Self { child, root })
    }

    pub fn kill(&mut self) {
        // Once the root has been waited for, its id may be another process's.
        system::kill(self.root, self.child.id().is_some());
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.kill();
    }
}

#[cfg(unix)]
mod system {
    use rustix::process::{Pid, Signal, kill_process, kill_process_group};
    use tokio::process::Command;

    #[allow(unsafe_code)]
    pub fn prepare(command: &mut Command) {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        // SAFETY: the closure makes three system calls, and neither allocates nor locks.
        unsafe {
            command.pre_exec(|| {
                use rustix::process::{
                    getpid, set_child_subreaper, set_parent_process_death_signal,
                };
                // Orphans then stay under the root, where `kill` finds them.
                set_child_subreaper(Some(getpid()))?;
                // If the host is killed, the command cleans up as after Ctrl+C.
                Ok(set_parent_process_death_signal(Some(Signal::INT))?)
            });
        }
    }

    /// A signal fails only for a process that has ended, so errors are ignored.
    pub fn kill(root: u32, is_running: bool) {
        let Some(root) = i32::try_from(root).ok().and_then(Pid::from_raw) else {
            return;
        };
        if is_running {
            for pid in freeze(root).into_iter().rev() {
                let _ = kill_process(pid, Signal::KILL);
            }
        }
        let _ = kill_process_group(root, Signal::KILL);
    }

    /// Stops a process and its descendants, so that none can fork past the search.
    fn freeze(root: Pid) -> Vec<Pid> {
        let mut frozen = Vec::new();
        let mut found = vec![root];
        while !found.is_empty() {
            for &pid in &found {
                let _ = kill_process(pid, Signal::STOP);
            }
            frozen.append(&mut found);
            let is_new_child =
                |(pid, parent): &(Pid, Pid)| frozen.contains(parent) && !frozen.contains(pid);
            found.extend(
                parents()
                    .into_iter()
                    .filter(is_new_child)
                    .map(|(pid, _)| pid),
            );
        }
        frozen
    }

    fn parse(pid: &str) -> Option<Pid> {
        Pid::from_raw(pid.parse().ok()?)
    }

    /// Every process, with its parent.
    #[cfg(target_os = "linux")]
    fn parents() -> Vec<(Pid, Pid)> {
        let read = |entry: std::fs::DirEntry| {
            let pid = parse(entry.file_name().to_str()?)?;
            let stat = std::fs::read(entry.path().join("stat")).ok()?;
            // The name, in brackets, may hold anything. The state and the parent follow it.
            let stat = String::from_utf8_lossy(&stat);
            Some((
                pid,
                parse(stat.rsplit_once(')')?.1.split_whitespace().nth(1)?)?,
            ))
        };
        std::fs::read_dir("/proc")
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(read)
            .collect()
    }

    #[cfg(not(target_os = "linux"))]
    fn parents() -> Vec<(Pid, Pid)> {
        let listing = std::process::Command::new("/bin/ps")
            .args(["-A", "-o", "pid=", "-o", "ppid="])
            .output();
        let read = |line: &str| {
            let mut fields = line.split_whitespace();
            Some((parse(fields.next()?)?, parse(fields.next()?)?))
        };
        let listing = listing.map(|output| output.stdout).unwrap_or_default();
        String::from_utf8_lossy(&listing)
            .lines()
            .filter_map(read)
            .collect()
    }
}
