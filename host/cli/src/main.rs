//! The `tabwarden` binary: the MCP server and the command line.

#![warn(clippy::print_stderr, clippy::print_stdout)]

// First, for its macros.
#[macro_use]
mod print;

mod background;
mod budget;
mod commands;
mod flow;
mod folders;
mod http;
mod installed;
mod limits;
mod local;
mod mcp;
mod meter;
mod metrics;
mod options;
mod report;
mod session_options;
mod setup;
mod signals;
mod status;
mod table;
mod terminal;

use std::{io, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, prelude::*};

use crate::{commands::Command, options::Options, status::Status};

/// An MCP server that gives an AI agent a real browser without giving it everything.
#[derive(Debug, Parser)]
#[command(name = "tabwarden", version, max_term_width = 100, after_help = status::HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

fn main() -> ExitCode {
    tabwarden_runtime::heap::map_large_blocks();
    let matches = without_empty_variables(Cli::command()).get_matches();
    let mut cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    cli.options.note_typed(&matches);
    start_log(cli.options.log);
    let status = cli.command.run(&cli.options);
    match status.and_then(|status| Ok(print::finish().map(|()| status)?)) {
        Ok(status) => status.into(),
        // The reader closed the pipe, as `head` does.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            Status::Failed.into()
        }
        Err(error) => {
            errln!("error: {error:#}");
            Status::Usage.into()
        }
    }
}

/// Clients' configuration files often hold a variable with no value, which means that it is unset.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    let is_empty = |variable| std::env::var_os(variable).is_some_and(|value| value.is_empty());
    command
        .mut_args(|flag| {
            if flag.get_env().map(ToOwned::to_owned).is_some_and(is_empty) {
                flag.env(None)
            } else {
                flag
            }
        })
        .mut_subcommands(without_empty_variables)
}

/// Stdout belongs to results and to the protocol, so the log goes to stderr.
fn start_log(level: LevelFilter) {
    // Below errors, libraries log whole messages, and those may hold a password.
    let targets = Targets::new()
        .with_target("tabwarden", level)
        .with_default(level.min(LevelFilter::ERROR));
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        // It would report a closed stderr on stderr, and panic.
        .log_internal_errors(false)
        .with_target(false);
    tracing_subscriber::registry()
        .with(lines)
        .with(targets)
        .init();
}

/// Runs a command's asynchronous part.
///
/// The work is in the browser, so two threads are enough, and each further one costs memory.
fn block_on<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    let threads = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(2)
        .enable_all()
        .build()?;
    block_on_runtime(threads, work)
}

fn block_on_runtime<T>(runtime: tokio::runtime::Runtime, work: impl Future<Output = T>) -> T {
    let result = runtime.block_on(work);
    // A read of stdin cannot be interrupted, and must not keep the process alive.
    runtime.shutdown_background();
    result
}
