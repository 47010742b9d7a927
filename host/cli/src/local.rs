//! One session on the command line.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use serde_json::{Map, Value};
use tabwarden_runtime::{Call, Connection, Content, Host, Outcome, Principal, Tool};
use tokio_util::sync::CancellationToken;

use crate::{options::Options, setup::Setup, signals::Signals, status::Status, terminal::Terminal};

pub struct Local {
    host: Host,
    principal: Principal,
    output: PathBuf,
    pub terminal: Arc<Terminal>,
    pub signals: Signals,
}

impl Local {
    /// Call it inside [`crate::block_on`]. The browser starts with the first call that needs it.
    pub fn start(options: &Options) -> anyhow::Result<Self> {
        let setup = Setup::load(options)?;
        Ok(Self {
            signals: Signals::listen()?,
            principal: setup.user(usize::MAX)?,
            host: setup.host(|_| {})?,
            output: setup.output(),
            terminal: Arc::default(),
        })
    }

    pub fn tools(&self) -> Vec<Tool> {
        self.host.tools(&self.principal)
    }

    /// A signal cancels the call.
    pub async fn call(&self, tool: &str, arguments: Map<String, Value>) -> Outcome {
        let cancel = CancellationToken::new();
        let mut work = std::pin::pin!(self.host.call(Call {
            principal: self.principal.clone(),
            connection: Connection {
                id: "command-line".into(),
                expires: false
            },
            tool: tool.into(),
            arguments,
            client: self.terminal.clone(),
            cancel: cancel.clone(),
        }));
        let outcome = tokio::select! {
            outcome = &mut work => outcome,
            () = self.signals.next() => {
                cancel.cancel();
                work.await
            }
        };
        self.terminal.end_progress();
        outcome
    }

    /// Prints a result on stdout, or a failure on stderr. A refusal is JSON, so it is a result.
    pub fn print(&self, outcome: &Outcome) -> anyhow::Result<Status> {
        let status = Status::of(outcome);
        for content in &outcome.content {
            let saved;
            let text = match content {
                Content::Text(text) => text,
                Content::Image { mime_type, data } => {
                    let path = save_image(&self.output, mime_type, data).with_context(|| {
                        format!(
                            "Cannot save the image in {}. Name another folder with --output",
                            self.output.display()
                        )
                    })?;
                    saved = format!("Image: {}", path.display());
                    &saved
                }
            };
            match status {
                Status::Done | Status::Refused => writeln!(io::stdout(), "{}", text.trim_end())?,
                Status::Failed | Status::Usage => eprintln!("{}", text.trim_end()),
            }
        }
        Ok(status)
    }

    pub async fn shutdown(&self) {
        self.host.shutdown().await;
    }
}

/// Runs `work` in a session, and closes the browser however that ends.
pub fn with_session(
    options: &Options,
    work: impl AsyncFnOnce(&Local) -> anyhow::Result<Status>,
) -> anyhow::Result<Status> {
    crate::block_on(async {
        let local = Local::start(options)?;
        let result = work(&local).await;
        local.shutdown().await;
        result
    })
}

/// Saves under the first free number, so that nothing is overwritten.
fn save_image(folder: &Path, mime_type: &str, data: &[u8]) -> io::Result<PathBuf> {
    // A plugin chooses the type, so it never goes into the name as it is.
    let extension = match mime_type {
        "image/png" => "png",
        "image/jpeg" => "jpg",
        "image/webp" => "webp",
        "image/gif" => "gif",
        _ => "bin",
    };
    fs::create_dir_all(folder)?;
    let mut number = 0;
    loop {
        number += 1;
        let path = std::path::absolute(folder.join(format!("image-{number}.{extension}")))?;
        match fs::File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            file => return file?.write_all(data).map(|()| path),
        }
    }
}
