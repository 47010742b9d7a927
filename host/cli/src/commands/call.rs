//! `tabwarden call`: one tool call, in the working folder's background server.

use std::time::Duration;

use crate::{
    background::{self, DEFAULT_SESSION, Flags, Invocation},
    options::{Options, parse_duration},
    status::Status,
};

const MAX_SESSION_CHARS: usize = 60;
const EXAMPLE: &str = r#"Example:
  tabwarden call browser_navigate localhost:8000
  tabwarden call browser_interact fill label=Note value="Buy more RAM"
  tabwarden stop

The first call starts a background server for this working folder. Give every call the same flags.
`tabwarden tools TOOL` lists a tool's arguments."#;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    /// The tool, such as browser_navigate
    tool: String,
    /// NAME=VALUE, a bare value, or all the arguments as one JSON object
    #[arg(allow_negative_numbers = true, value_name = "ARGUMENT")]
    arguments: Vec<String>,
    /// Use this session, which has tabs and logins of its own
    #[arg(long, env = "TABWARDEN_SESSION", value_name = "NAME", default_value = DEFAULT_SESSION, value_parser = session_name)]
    session: String,
    /// Go ahead where the policy asks for force
    #[arg(long)]
    force: bool,
    /// End the server, or a named session, that has had no call for this long
    #[arg(long, env = "TABWARDEN_IDLE_TIMEOUT", value_name = "TIME", default_value = "30m", value_parser = parse_duration)]
    idle_timeout: Duration,
}

/// An empty name is what a script passes for a variable that is not set.
fn session_name(name: &str) -> Result<String, String> {
    match name.chars().count() {
        1..=MAX_SESSION_CHARS => Ok(name.into()),
        _ => Err(format!(
            "write a name of 1 to {MAX_SESSION_CHARS} characters"
        )),
    }
}

pub fn run(args: Args, options: &Options) -> anyhow::Result<Status> {
    let flags = Flags::new(options, args.idle_timeout)?;
    let invocation = Invocation {
        tool: args.tool,
        arguments: args.arguments,
        session: args.session,
        force: args.force,
    };
    background::block_on(background::call(flags, invocation))
}
