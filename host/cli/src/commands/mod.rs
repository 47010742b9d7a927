//! The subcommands, one to a file.

mod audit;
mod call;
mod doctor;
mod evaluate;
mod keys;
mod login;
mod manual;
mod open;
mod plugin;
mod policy;
mod run;
mod serve;
mod skill;
mod stop;
mod tools;
mod usage;

use crate::{background, options::Options, status::Status};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Run the MCP server, on stdio or over HTTP
    Serve(serve::Args),
    /// Open a URL and print the page state
    Open(open::Args),
    /// Run a script in a page and print its result as JSON
    Evaluate(evaluate::Args),
    /// Run tool calls in one session, one to a line, from a file or a prompt
    Run(run::Args),
    /// Sign in to a site in a window, and save its login for --login
    Login(login::Args),
    /// Run one tool call, in a session that lasts between commands
    Call(call::Args),
    /// End this folder's background server and its browser
    Stop(stop::Args),
    /// Print the skill file that teaches a coding agent to use `call`
    Skill,
    /// Print the reference of the tools
    Tools(tools::Args),
    /// Write, build, inspect and install third-party plugins
    Plugin(plugin::Args),
    /// Write, check and explain a policy
    Policy(policy::Args),
    /// Read the audit log, or turn a session into a Playwright test
    Audit(audit::Args),
    /// Add, list and revoke the keys of a shared server
    Keys(keys::Args),
    /// Show each key's calls, refunds and balance
    Usage(usage::Args),
    /// Check the browser, the policy and the plugins, and name each fix
    Doctor,
    /// Print a shell's completion script
    Completions(manual::CompletionsArgs),
    /// Print the man page
    Man(manual::ManArgs),
    /// The server that `call` starts
    #[command(name = background::COMMAND, hide = true)]
    Background,
}

impl Command {
    pub fn run(self, options: &Options) -> anyhow::Result<Status> {
        match self {
            Self::Serve(args) => serve::run(args, options),
            Self::Open(args) => open::run(args, options),
            Self::Evaluate(args) => evaluate::run(args, options),
            Self::Run(args) => run::run(args, options),
            Self::Login(args) => login::run(args, options),
            Self::Call(args) => call::run(args, options),
            Self::Stop(args) => stop::run(args),
            Self::Skill => skill::run(),
            Self::Tools(args) => tools::run(args, options),
            Self::Plugin(args) => plugin::run(args, options),
            Self::Policy(args) => policy::run(args, options),
            Self::Audit(args) => audit::run(args, options),
            Self::Keys(args) => keys::run(args, options),
            Self::Usage(args) => usage::run(args, options),
            Self::Doctor => doctor::run(options),
            Self::Completions(args) => manual::completions(args),
            Self::Man(args) => manual::man(args),
            Self::Background => background::serve(),
        }
    }
}
