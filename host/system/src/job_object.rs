//! Ending a process on Windows together with all that it starts.

use std::io;

use tokio::process::Child;
use win32job::{ExtendedLimitInfo, Job};

/// Windows ends the job's processes when this is dropped, or when the server ends in any way.
pub struct JobObject {
    _job: Job,
}

impl JobObject {
    /// Takes in a child that was just started, and whatever it starts from now on.
    /// If that fails, the child is killed.
    pub fn around(child: &mut Child) -> io::Result<Self> {
        Self::assign(child).inspect_err(|_| drop(child.start_kill()))
    }

    fn assign(child: &Child) -> io::Result<Self> {
        let mut limits = ExtendedLimitInfo::new();
        limits.limit_kill_on_job_close();
        let job = Job::create_with_limit_info(&limits).map_err(io::Error::other)?;
        let process = child.raw_handle().ok_or(io::ErrorKind::NotFound)?;
        job.assign_process(process as isize)
            .map_err(io::Error::other)?;
        Ok(Self { _job: job })
    }
}
