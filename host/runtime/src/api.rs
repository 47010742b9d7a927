//! What a front end gives to a [`Host`](crate::Host) and gets back.

use std::sync::Arc;

use serde_json::{Map, Value};
use tabwarden_access::Client;
use tokio_util::sync::CancellationToken;

use crate::Principal;

/// A tool as one principal sees it.
#[derive(Debug, Clone)]
pub struct Tool {
    pub name: String,
    pub description: String,
    /// With `_browserToken`, and with `force` where the policy could ask for it.
    pub input_schema: Map<String, Value>,
    pub annotations: Annotations,
    /// The arguments that bare words fill, in order.
    pub positional: Vec<String>,
    pub plugin: String,
}

/// What a tool can be granted, whatever its plugin claims.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Annotations {
    pub read_only: bool,
    pub destructive: bool,
}

/// One tool call.
pub struct Call {
    pub principal: Principal,
    pub connection: Connection,
    pub tool: String,
    /// As the client sent them, `force` and `_browserToken` included.
    pub arguments: Map<String, Value>,
    pub client: Arc<dyn Client>,
    pub cancel: CancellationToken,
}

/// Names the default session of a principal's calls that carry no token.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Connection {
    pub id: String,
    /// Whether the idle timeout ends the session. One that does not expire is
    /// the user's own, on stdio or the command line: it gets `--profile`, and
    /// writes to the top of the output folder.
    pub expires: bool,
}

/// A call's result.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub content: Vec<Content>,
    pub status: Status,
    /// Whether anything ran. For a refused call that means input, a navigation,
    /// a script, a command or a write, and not merely looking at the page.
    pub ran: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Content {
    Text(String),
    Image { mime_type: String, data: Vec<u8> },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Done,
    /// The tool failed, or the sandbox ended it.
    Failed,
    /// The arguments or the token were wrong, and nothing ran.
    Invalid,
    UnknownTool,
    /// The policy refused. The first block is the refusal's JSON.
    Refused,
    Cancelled,
}

/// Figures for metrics.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Counts {
    pub sessions: usize,
    /// Calls that are running or waiting for their session.
    pub calls: usize,
    pub plugins: usize,
}

impl Outcome {
    pub fn is_error(&self) -> bool {
        self.status != Status::Done
    }

    /// The end of a call that did nothing.
    pub(crate) fn unstarted(status: Status, message: String) -> Self {
        Self {
            content: vec![Content::Text(message)],
            status,
            ran: false,
        }
    }
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Failed => "failed",
            Self::Invalid => "invalid",
            Self::UnknownTool => "unknown-tool",
            Self::Refused => "refused",
            Self::Cancelled => "cancelled",
        }
    }
}
