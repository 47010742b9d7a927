//! `tabwarden keys`. A running server sees each change at once.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::ensure;
use tabwarden_ledger::{Error, Key, Ledger, NewKey};

use crate::{folders::Folders, options::Options, print, setup::load_policy, status::Status, table};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Make a key and print it, this one time
    ///
    /// --policy, --workspace and --output become the key's own. Their TABWARDEN_ variables do not.
    Add {
        name: String,
        /// How many calls it may make [default: no limit]
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        credits: Option<u32>,
    },
    /// Show the keys, without their tokens
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Stop a key, with its running calls and its sessions
    Revoke { name: String },
    /// Add credits to a key's balance
    Credit {
        name: String,
        #[arg(value_name = "N", allow_negative_numbers = true)]
        credits: u32,
    },
}

pub fn run(args: Args, options: &Options) -> anyhow::Result<Status> {
    let file = options.ledger_file(&Folders::find()?);
    let ledger = match (Ledger::open(&file), &args.command) {
        (Err(Error::Empty(_)), Command::Add { .. }) => {
            errln!(
                "warning: The ledger {} was an empty file, so it has no other keys.",
                file.display()
            );
            Ledger::open_even_if_empty(&file)?
        }
        (opened, _) => opened?,
    };
    let mut stdout = io::stdout();
    match args.command {
        Command::Add { name, credits } => {
            let key = new_key(name, credits, options)?;
            let token = ledger.add(&key)?;
            errln!(
                "Added the key {}. Send it as `Authorization: Bearer KEY`. It is not shown again:",
                key.name
            );
            writeln!(stdout, "{token}")?;
        }
        Command::List { json: true } => print::json(&ledger.keys()?)?,
        Command::List { json: false } => list(ledger.keys()?)?,
        Command::Revoke { name } => {
            ledger.revoke(&name)?;
            writeln!(stdout, "Revoked the key {name}.")?;
        }
        Command::Credit { name, credits } => {
            writeln!(
                stdout,
                "The balance of {name} is {}.",
                ledger.credit(&name, credits)?
            )?;
        }
    }
    Ok(Status::Done)
}

pub fn balance(key: &Key) -> String {
    key.balance
        .map_or("unlimited".into(), |balance| balance.to_string())
}

pub const NO_KEYS: &str = "There are no keys. `tabwarden keys add NAME` makes one.";

fn new_key(name: String, credits: Option<u32>, options: &Options) -> anyhow::Result<NewKey> {
    // A variable is meant for the server, and would give every key the same folders.
    let own = |flag: &str, path: &Option<PathBuf>| {
        path.as_ref()
            .filter(|_| options.was_typed(flag))
            .map(std::path::absolute)
            .transpose()
    };
    let key = NewKey {
        name,
        credits,
        policy: own("policy", &options.policy)?,
        workspace: own("workspace", &options.workspace)?,
        output: own("output", &options.output)?,
    };
    load_policy(key.policy.as_deref())?;
    if let Some(workspace) = &key.workspace {
        ensure!(
            workspace.is_dir(),
            "{} is not a folder. Create it, or name another --workspace.",
            workspace.display()
        );
    }
    Ok(key)
}

fn list(keys: Vec<Key>) -> io::Result<()> {
    if keys.is_empty() {
        return writeln!(io::stdout(), "{NO_KEYS}");
    }
    let path = |path: &Option<PathBuf>| {
        path.as_ref()
            .map_or("-".into(), |path| path.display().to_string())
    };
    let row = |key: &Key| {
        let state = if key.revoked.is_some() {
            "revoked"
        } else {
            "active"
        };
        [
            key.name.clone(),
            state.into(),
            balance(key),
            key.created.clone(),
            path(&key.policy),
            path(&key.workspace),
            path(&key.output),
        ]
    };
    table::print(
        [
            "NAME",
            "STATE",
            "BALANCE",
            "CREATED",
            "POLICY",
            "WORKSPACE",
            "OUTPUT",
        ],
        keys.iter().map(row),
    )
}
