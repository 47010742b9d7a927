//! `command`: the commands that the policy names.

use tabwarden_access::Argument;

use crate::bindings::wit::command as wit;
use crate::imports::{Imports, Reply};

impl wit::Host for Imports {
    async fn run(&mut self, name: String, arguments: Vec<wit::Argument>) -> Reply<wit::Output> {
        let convert = |argument| match argument {
            wit::Argument::Path(path) => Argument::Path(path),
            wit::Argument::Option((name, value)) => Argument::Option(name, value),
        };
        let arguments: Vec<_> = arguments.into_iter().map(convert).collect();
        self.import(|access| async move {
            let finished = access.run_command(&name, &arguments).await?;
            Ok(wit::Output {
                status: finished.status,
                timed_out: finished.timed_out,
                stdout: finished.stdout,
                stderr: finished.stderr,
            })
        })
        .await
    }
}
