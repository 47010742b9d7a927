//! `command`: the commands that the policy names.

use std::io;
use std::path::Path;

use tabwarden_audit::Action;
use tabwarden_browser::{Error, Result};
use tabwarden_policy::{Command, Refusal, cap};

use super::Reply;
use super::files::file_error;
use crate::call::{Matter, Scope};
use crate::command::Job;
use crate::sandbox::Guest;
use crate::sandbox::bindings::wit::command as wit;

const MAX_ARGUMENTS: usize = 200;
const MAX_ARGUMENT_BYTES: usize = 8 << 10;

impl wit::Host for Guest {
    async fn run(&mut self, name: String, arguments: Vec<wit::Argument>) -> Reply<wit::Output> {
        self.import(|scope| async move {
            // First, so that a plugin without the right learns nothing of commands or paths.
            scope.permit_inert::<cap::Command>("")?;
            let (authority, policy) = (scope.authority(), scope.grant().policy());
            let command = policy.command(&name).map_err(|refusal| deny(&scope, refusal))?;
            let workspace = authority.sentry.folders.workspace().map_err(|error| {
                Error::Invalid(format!("Cannot run the command {name}: {error}. An operator can name one with --workspace."))
            })?;
            let argv = argv(&scope, command, &arguments)?;
            let step = format!("run {}", argv.join(" "));
            scope.permit::<cap::Command>(&step, Matter::new("", Action::Command { argv: argv.clone() })).await?;

            let hidden_env = scope.run.host.hidden_env.iter().map(String::as_str).chain(policy.secret_variables()).collect();
            let job = Job { argv, workspace, hidden_env, timeout: command.timeout };
            let _pause = authority.clock.pause();
            let run = async {
                let running = job.start().map_err(|error| cannot_start(command, &error))?;
                let progress = |time: std::time::Duration, line: Option<String>| {
                    let line = line.map(|line| format!(": {line}")).unwrap_or_default();
                    scope.progress(&format!("Running {name} ({} s){line}", time.as_secs()));
                };
                running.finish(progress).await.map_err(|error| Error::Failed(format!("The command {name} was lost: {error}.")))
            };
            let finished = authority.perform(&step, run).await?;
            Ok(wit::Output {
                status: finished.status,
                timed_out: finished.timed_out,
                stdout: authority.mask(&finished.stdout),
                stderr: authority.mask(&finished.stderr),
            })
        })
        .await
    }
}

fn argv(scope: &Scope, command: &Command, arguments: &[wit::Argument]) -> Result<Vec<String>> {
    if arguments.len() > MAX_ARGUMENTS {
        return Err(Error::Invalid(format!(
            "A command takes at most {MAX_ARGUMENTS} arguments."
        )));
    }
    let mut argv = command.argv.clone();
    for argument in arguments {
        let (wit::Argument::Path(text) | wit::Argument::Option((_, text))) = argument;
        if text.len() > MAX_ARGUMENT_BYTES || text.contains('\0') {
            return Err(Error::Invalid(format!(
                "A command's argument is at most {MAX_ARGUMENT_BYTES} bytes, with no NUL."
            )));
        }
        argv.push(match argument {
            wit::Argument::Option((name, value)) => command
                .option(name, value)
                .map_err(|refusal| deny(scope, refusal))?,
            wit::Argument::Path(path) => {
                let relative = scope
                    .authority()
                    .sentry
                    .folders
                    .workspace_path(Path::new(path));
                path_argument(
                    &relative.map_err(|error| file_error(scope, "give a command", path, error))?,
                )
            }
        });
    }
    Ok(argv)
}

/// With forward slashes, and never read as a flag or as a file of further arguments.
fn path_argument(relative: &Path) -> String {
    let path = relative
        .iter()
        .map(|name| name.to_string_lossy())
        .collect::<Vec<_>>()
        .join("/");
    match path.starts_with(|c: char| c.is_alphanumeric() || c == '_') {
        true => path,
        false => format!("./{path}"),
    }
}

fn deny(scope: &Scope, refusal: Refusal) -> Error {
    scope.authority().deny(refusal, Matter::default()).into()
}

fn cannot_start(command: &Command, error: &io::Error) -> Error {
    let (name, program) = (&command.name, &command.argv[0]);
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "it is not installed, or not on the server's PATH".into(),
        _ => error.to_string(),
    };
    Error::Invalid(format!(
        "Cannot start {program}: {cause}. Install it, or change `argv` under [commands.{name}] in the policy."
    ))
}
