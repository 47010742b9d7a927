//! `tabwarden usage`.

use std::io::{self, Write};

use tabwarden_ledger::{Ledger, Usage};

use super::keys::{NO_KEYS, balance};
use crate::{folders::Folders, options::Options, print, status::Status, table};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// One key [default: all]
    name: Option<String>,
    /// Count from this UTC date on, such as 2026-12-01
    #[arg(long, value_name = "DATE")]
    since: Option<jiff::civil::Date>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, options: &Options) -> anyhow::Result<Status> {
    let ledger = Ledger::open(&options.ledger_file(&Folders::find()?))?;
    let mut rows = ledger.usage(args.since)?;
    if let Some(name) = &args.name {
        rows.retain(|row| {
            [&row.key.name, &row.key.identity]
                .iter()
                .any(|own| own.eq_ignore_ascii_case(name))
        });
        anyhow::ensure!(
            !rows.is_empty(),
            "There is no key named {name}. `tabwarden keys list` shows the keys."
        );
    }
    if args.json {
        print::json(&rows)?;
    } else if rows.is_empty() {
        writeln!(io::stdout(), "{NO_KEYS}")?;
    } else {
        let row = |Usage {
                       key,
                       calls,
                       refunds,
                   }: &Usage| {
            let state = if key.revoked.is_some() {
                " (revoked)"
            } else {
                ""
            };
            [
                format!("{}{state}", key.identity),
                calls.to_string(),
                refunds.to_string(),
                balance(key),
            ]
        };
        table::print(["KEY", "CALLS", "REFUNDS", "BALANCE"], rows.iter().map(row))?;
    }
    Ok(Status::Done)
}
