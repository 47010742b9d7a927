//! What a command and the background server say to each other, as lines of JSON.
//!
//! [`Greeting`] and [`Request::Stop`] pass between different releases, so they never change. The
//! rest passes only between two processes of one build.

use std::{collections::BTreeMap, io, time::SystemTime};

use futures::StreamExt;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tabwarden_runtime::{Answer, Question};
use tokio::io::AsyncWriteExt;
use tokio_util::codec::{FramedRead, LinesCodec};

use super::{Flags, platform};
use crate::report::Report;

/// The server's first line.
#[derive(Debug, Serialize, Deserialize)]
pub struct Greeting {
    pub identity: Identity,
    /// The variables that the server has read.
    pub variables: Vec<String>,
}

/// A server is of use to a command only if these are the same for both.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub version: String,
    /// The size and the time of the binary, which tell two builds of one version apart.
    pub binary: (u64, u128),
    /// Tells the working folder from one that had its path before.
    pub folder: u64,
}

impl Identity {
    pub fn own() -> io::Result<Self> {
        let binary = std::env::current_exe()?.metadata()?;
        let age = binary.modified()?.duration_since(SystemTime::UNIX_EPOCH);
        Ok(Self {
            version: env!("CARGO_PKG_VERSION").into(),
            binary: (binary.len(), age.unwrap_or_default().as_nanos()),
            folder: platform::working_folder_id()?,
        })
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    Stop,
    Call(Box<CallRequest>),
    /// To the question with this number. One that comes late must not answer the next question.
    Answer(usize, Answer),
    Cancel,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct CallRequest {
    pub invocation: Invocation,
    pub flags: Flags,
    /// The digest of each of the greeting's variables that the command has.
    pub variables: BTreeMap<String, String>,
}

/// A call as it was typed.
#[derive(Debug, Serialize, Deserialize)]
pub struct Invocation {
    pub tool: String,
    pub arguments: Vec<String>,
    pub session: String,
    pub force: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Event {
    Warning(String),
    Progress(String),
    Question(usize, Question),
    Finished(Report),
}

const MAX_LINE_BYTES: usize = (tabwarden_text::MAX_DATA_MIB as usize) << 20;

pub struct Channel(FramedRead<platform::Stream, LinesCodec>);

impl Channel {
    pub fn new(stream: platform::Stream) -> Self {
        let lines = LinesCodec::new_with_max_length(MAX_LINE_BYTES);
        Self(FramedRead::new(stream, lines))
    }

    pub fn stream(&self) -> &platform::Stream {
        self.0.get_ref()
    }

    pub async fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        self.0.get_mut().write_all(&line).await
    }

    /// None once the other side has gone or sends anything else. It is safe to cancel.
    pub async fn receive<T: DeserializeOwned>(&mut self) -> Option<T> {
        serde_json::from_str(&self.0.next().await?.ok()?).ok()
    }
}
