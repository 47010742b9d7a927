//! The exit statuses, which scripts depend on.

use std::process::ExitCode;

use tabwarden_runtime::{self as runtime, Outcome};

pub const HELP: &str = "Exit status: 0 done, 1 the tool failed, 2 wrong usage or configuration, 3 refused by the policy.";

/// How a command ended. A command that returns an error ends with [`Status::Usage`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Status {
    Done = 0,
    Failed = 1,
    /// Wrong usage or configuration.
    Usage = 2,
    /// Refused by the policy.
    Refused = 3,
}

impl Status {
    pub fn of(outcome: &Outcome) -> Self {
        match outcome.status {
            runtime::Status::Done => Self::Done,
            runtime::Status::Failed | runtime::Status::Cancelled => Self::Failed,
            runtime::Status::Invalid | runtime::Status::UnknownTool => Self::Usage,
            runtime::Status::Refused => Self::Refused,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}
