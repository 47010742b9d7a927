//! `get_console_messages`.

use tabwarden_sdk::console::{self, Message};
use tabwarden_sdk::serde_json::Value;
use tabwarden_sdk::text::{clip, quote};
use tabwarden_sdk::{Error, Result, args, budget, json, tool};

use crate::paging::Pager;

#[args(omit_empty)]
pub struct Messages {
    /// A level: error, warning, info, log or debug
    filter: Option<String>,
    /// Empty the log afterwards
    clear: Option<bool>,
    /// Of a long result, from 1
    page: Option<u32>,
}

/// List the console's messages and uncaught exceptions as JSON.
#[tool(needs = [Console], positional = ["filter"])]
pub fn get_console_messages(args: Messages) -> Result<Value> {
    let level = args.filter.as_deref().map(level).transpose()?.flatten();
    let log = console::messages()?;
    let wanted = log
        .messages
        .iter()
        .filter(|message| level.is_none_or(|level| message.level == level));
    let mut page =
        Pager::new(args.page, budget::page_size()).log("messages", wanted.map(entry).collect())?;
    if log.dropped > 0 {
        page["dropped"] = log.dropped.into();
    }
    if args.clear == Some(true) {
        console::clear()?;
        page["cleared"] = true.into();
        if page.get("pages").is_some() {
            page["note"] = "The other pages were cleared too.".into();
        }
    }
    Ok(page)
}

/// None stands for all levels.
fn level(filter: &str) -> Result<Option<&'static str>> {
    let word = filter.trim().to_ascii_lowercase();
    let word = if word == "warn" {
        "warning"
    } else {
        word.trim_end_matches('s')
    };
    match ["error", "warning", "info", "log", "debug"]
        .into_iter()
        .find(|&level| level == word)
    {
        None if !matches!(word, "all" | "") => Err(Error::invalid(format!(
            "`filter` is a level: error, warning, info, log or debug, not {}.",
            quote(&clip(filter, 40))
        ))),
        level => Ok(level),
    }
}

fn entry(message: &Message) -> Value {
    let mut entry = json!({ "level": message.level, "text": message.text, "source": message.source, "line": message.line });
    if message.count > 1 {
        entry["count"] = message.count.into();
    }
    entry
}
