//! `tabwarden stop`.

use std::io::{self, IsTerminal, Write};

use anyhow::ensure;

use crate::{
    background::{self, Label, ServerFolder, Stopped},
    status::Status,
    terminal::Terminal,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Also forget the private sites that were read from this folder. Asks on the terminal
    #[arg(long)]
    forget_private: bool,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let folder = ServerFolder::find()?;
    background::block_on(async {
        // Held to the end, so that no new server starts with the label while it is being cleared.
        let _turn = folder.lock_turn()?;
        let place = folder.working.display();
        let message = match background::stop(&folder).await? {
            Stopped::WasNotRunning => format!("No background server was running for {place}."),
            Stopped::Ended => format!("Stopped the background server for {place}."),
            Stopped::Killed => {
                format!("The background server for {place} did not answer, and was killed.")
            }
        };
        writeln!(io::stdout(), "{message}")?;
        if args.forget_private {
            return forget_private(&folder).await;
        }
        if let Some(reminder) = Label::load(&folder).ok().and_then(|label| label.reminder()) {
            errln!("{reminder}");
        }
        Ok(Status::Done)
    })
}

async fn forget_private(folder: &ServerFolder) -> anyhow::Result<Status> {
    let sites = match Label::load(folder).map(|label| label.shown.list()) {
        Ok(sites) if sites.is_empty() => {
            writeln!(
                io::stdout(),
                "No private site has been read from this folder."
            )?;
            return Ok(Status::Done);
        }
        Ok(sites) => sites.join(", "),
        Err(_) => "private sites".into(),
    };
    ensure!(
        io::stderr().is_terminal(),
        "Only a person can clear what this folder has read, and there is no terminal to ask on. Ask the user to run `tabwarden stop --forget-private` in this folder."
    );
    let question = format!(
        "An agent in this folder has read {sites}. If it still remembers that, it could then tell any site.\nForget it?"
    );
    if !Terminal::default().confirm(&question).await? {
        errln!("Nothing was forgotten.");
        return Ok(Status::Failed);
    }
    Label::clear(folder)?;
    writeln!(io::stdout(), "Forgot that {sites} had been read.")?;
    Ok(Status::Done)
}
