//! `tabwarden evaluate`.

use std::io;

use anyhow::Context;
use serde_json::{Map, Value};
use tabwarden_runtime::Content;
use tabwarden_text::{MAX_TEXT_MIB, read_all};

use super::open::navigate;
use crate::{flow, local::with_session, options::Options, status::Status};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// An expression, statements, a body with `return`, or a function; `-` reads it from stdin
    #[arg(allow_negative_numbers = true)]
    script: String,
    /// The page to open first [default: a blank one]
    #[arg(long)]
    url: Option<String>,
    /// The script's arguments, as a JSON array
    #[arg(long, value_name = "JSON", value_parser = json_array)]
    args: Option<Value>,
    /// Run it. Script in a page is in the red zone, and without this it is refused
    #[arg(long)]
    force: bool,
}

fn json_array(text: &str) -> Result<Value, String> {
    serde_json::from_str(text)
        .map(Value::Array)
        .map_err(|error| format!(r#"{error}. Write a JSON array, such as '["Notes", 2]'"#))
}

pub fn run(mut args: Args, options: &Options) -> anyhow::Result<Status> {
    if args.script == "-" {
        let bytes = read_all(io::stdin(), MAX_TEXT_MIB).context("Cannot read the script")?;
        args.script = flow::decode(&bytes)?;
    }
    with_session(options, async |local| {
        // Without force the script is sure to be refused, so no browser is started for it.
        if let Some(url) = args.url.filter(|_| args.force) {
            let opened = navigate(local, url, true).await;
            if opened.is_error() {
                return local.print(&opened);
            }
        }
        let mut arguments = Map::from_iter([
            ("script".into(), args.script.into()),
            ("force".into(), args.force.into()),
        ]);
        arguments.extend(args.args.map(|list| ("args".into(), list)));
        let mut outcome = local.call("evaluate_script", arguments).await;

        // Stdout is one JSON document, for a pipe to read, so the console report goes to stderr.
        let report = outcome.content.split_off(outcome.content.len().min(1));
        let status = local.print(&outcome)?;
        for content in report {
            if let Content::Text(text) = content {
                errln!("{}", text.trim_end());
            }
        }
        Ok(status)
    })
}
