//! `tabwarden audit`.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use tabwarden_audit::{AuditError, Event, Export, Record};
use tabwarden_text::escaped_json;

use crate::{folders::Folders, options::Options, status::Status};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Print what was done and what was refused, the oldest first
    Show(Show),
    /// Write a session as a Playwright test
    Export {
        #[command(flatten)]
        source: Source,
        /// Write the test to this new file [default: standard output]
        #[arg(long, short = 'o', visible_alias = "out", value_name = "FILE")]
        to: Option<PathBuf>,
    },
}

#[derive(Debug, clap::Args)]
pub struct Source {
    /// The log to read [default: the one that --audit names]
    file: Option<PathBuf>,
    /// One session, by the start of its name [default: all; for `audit export`, the latest]
    #[arg(long, value_name = "NAME")]
    session: Option<String>,
}

#[derive(Debug, clap::Args)]
struct Show {
    #[command(flatten)]
    source: Source,
    /// Only the last N records
    #[arg(long, value_name = "N")]
    last: Option<usize>,
    /// Only what a plugin, a tool or a hook of this name did, and what ran inside it
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
    /// Only refusals
    #[arg(long)]
    refused: bool,
    /// Also what pages showed, and the end of each call
    #[arg(long)]
    all: bool,
    /// Print the records as JSON Lines
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, options: &Options) -> anyhow::Result<Status> {
    match args.command {
        Command::Show(args) => show(&args, &args.source.read(options)?)?,
        Command::Export { source, to } => export(&source.read(options)?, to.as_deref())?,
    }
    Ok(Status::Done)
}

impl Source {
    pub fn read(&self, options: &Options) -> anyhow::Result<Vec<Record>> {
        let named = self.file.clone().or(options.audit.clone());
        let path = named
            .clone()
            .map_or_else(|| Folders::find().map(|folders| folders.audit()), Ok)?;
        let mut contents = match tabwarden_audit::read(&path) {
            // The default log does not exist until the first call.
            Err(AuditError::Read { cause, .. })
                if cause.kind() == io::ErrorKind::NotFound && named.is_none() =>
            {
                Default::default()
            }
            Err(error @ AuditError::Read { .. }) => {
                bail!("{error}. Name the audit log with --audit, and a session with --session.")
            }
            other => other?,
        };
        if let Some((file, line)) = contents.damaged.first() {
            let (count, file) = (contents.damaged.len(), file.display());
            if contents.records.is_empty() {
                bail!(
                    "{file} is not an audit log: line {line} is not a record. Name the log with --audit."
                );
            }
            errln!("warning: skipped {count} damaged line(s), the first at {file}, line {line}.");
        }
        if let Some(start) = &self.session {
            contents
                .records
                .retain(|record| record.caller.session.starts_with(start));
            let Some(first) = contents.records.first() else {
                bail!("The log has no session {start}. `tabwarden audit show` names them.");
            };
            if let Some(other) = contents
                .records
                .iter()
                .find(|each| each.caller.session != first.caller.session)
            {
                bail!(
                    "Both {} and {} start with {start}. Give more of the name.",
                    first.caller.session,
                    other.caller.session
                );
            }
        }
        Ok(contents.records)
    }
}

fn show(args: &Show, records: &[Record]) -> anyhow::Result<()> {
    let wanted = |record: &&Record| match record.event {
        Event::Refused { .. } => true,
        Event::Finished { .. } | Event::Saw(_) | Event::Checked { .. } => {
            !args.refused && (args.all || args.json)
        }
        _ => !args.refused,
    };
    let is_by = |record: &&Record| args.by.as_ref().is_none_or(|it| record.caller.involves(it));
    let records: Vec<_> = records.iter().filter(wanted).filter(is_by).collect();
    if records.is_empty() {
        errln!("There are no such records in the audit log.");
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    let mut session = None;
    for record in &records[records
        .len()
        .saturating_sub(args.last.unwrap_or(usize::MAX))..]
    {
        if args.json {
            writeln!(out, "{}", escaped_json(&serde_json::to_string(record)?))?;
            continue;
        }
        let caller = &record.caller;
        if session.replace(&caller.session) != Some(&caller.session) {
            let key = caller
                .key
                .as_ref()
                .map(|key| format!(", key {}", key.escape_debug()))
                .unwrap_or_default();
            writeln!(out, "Session {}{key}", caller.session.escape_debug())?;
        }
        writeln!(out, "  {record}")?;
    }
    Ok(out.flush()?)
}

fn export(records: &[Record], to: Option<&Path>) -> anyhow::Result<()> {
    let mut sessions: Vec<&str> = Vec::new();
    for record in records
        .iter()
        .rev()
        .filter(|record| record.action.is_some())
    {
        if !sessions.contains(&record.caller.session.as_str()) {
            sessions.push(&record.caller.session);
        }
    }
    let test = sessions.iter().find_map(|session| {
        let own: Vec<_> = records
            .iter()
            .filter(|record| record.caller.session == *session)
            .collect();
        tabwarden_audit::playwright_test(&own)
    });
    let Export { source, warnings } =
        test.context("The audit log has no actions to export. Check --audit and --session.")?;
    for warning in warnings {
        errln!("warning: {warning}");
    }
    let Some(path) = to else {
        return Ok(io::stdout().write_all(source.as_bytes())?);
    };
    fs::File::create_new(path)
        .and_then(|mut file| file.write_all(source.as_bytes()))
        .with_context(|| {
            format!(
                "Cannot write {} (name a new file in a folder that exists)",
                path.display()
            )
        })?;
    Ok(writeln!(io::stdout(), "{}", path.display())?)
}
