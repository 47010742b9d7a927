//! The `tabwarden` binary: the MCP server and the command line.

mod commands;
mod folders;
mod options;
mod status;

use std::process::ExitCode;

use clap::Parser;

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
    let cli = Cli::parse();
    // Stdout belongs to results and to the protocol.
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_max_level(cli.options.log)
        .with_target(false)
        .init();
    match cli.command.run(&cli.options) {
        Ok(status) => status.into(),
        Err(error) => {
            eprintln!("error: {error:#}");
            Status::Usage.into()
        }
    }
}

/// Runs a command's asynchronous part.
///
/// The work is in the browser, so two threads are enough, and each further one costs memory.
fn block_on<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    let threads = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(2)
        .enable_all()
        .build()?;
    let result = threads.block_on(work);
    // A read of stdin cannot be interrupted, and must not keep the process alive.
    threads.shutdown_background();
    result
}
