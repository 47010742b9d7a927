//! `get_console_messages`.

use tabwarden_sdk::console::{self, Frame, Stack, StackKind, TracedMessage};
use tabwarden_sdk::serde_json::Value;
use tabwarden_sdk::text::{clip, quote};
use tabwarden_sdk::{Error, Result, args, budget, json, tool};

use crate::paging::Pager;

const MAX_FRAMES: usize = 8;
/// Where no frame is the app's own.
const MAX_LIBRARY_FRAMES: usize = 1;

#[args(omit_empty)]
pub struct Messages {
    /// A level: error, warning, info, log or debug
    filter: Option<String>,
    /// Empty the log afterwards
    clear: Option<bool>,
    /// Of a long result, from 1
    page: Option<u32>,
}

/// List the console's messages and uncaught exceptions as JSON, with source-mapped stacks.
#[tool(needs = [Console], positional = ["filter"])]
pub fn get_console_messages(args: Messages) -> Result<Value> {
    let level = args.filter.as_deref().map(level).transpose()?.flatten();
    let log = console::traced(level)?;
    let entries = log.messages.iter().map(entry).collect();
    let mut page = Pager::new(args.page, budget::page_size()).log("messages", entries)?;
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

fn entry(traced: &TracedMessage) -> Value {
    let message = &traced.message;
    let mut entry = json!({ "level": message.level, "text": message.text });
    if message.count > 1 {
        entry["count"] = message.count.into();
    }
    let (causes, mut stacks): (Vec<&Stack>, Vec<&Stack>) =
        (traced.stacks.iter()).partition(|stack| stack.kind == StackKind::Cause);
    // The first that leads into the app. A library may log for it, with a component stack as text.
    let lead = (stacks.iter()).position(|stack| own_frames(stack).next().is_some());
    if !stacks.is_empty() {
        let lead = stacks.remove(lead.unwrap_or(0));
        if adds_to_source(lead, &message.level) {
            add_stack(&mut entry, lead);
        }
    }
    for stack in stacks {
        let Some(first) = own_frames(stack).next() else {
            continue;
        };
        match stack.kind {
            StackKind::Call => entry["loggedAt"] = place(first).into(),
            StackKind::Printed if entry.get("loggedStack").is_none() => {
                entry["loggedStack"] = own_frames(stack).take(MAX_FRAMES).map(place).collect();
            }
            _ => push(&mut entry["related"], inner(stack)),
        }
    }
    for cause in causes {
        push(&mut entry["causes"], inner(cause));
    }
    // After the stack, so that a bundle's line is not the first place that a reader meets.
    entry["source"] = message.source.as_str().into();
    entry["line"] = message.line.into();
    if traced.is_shallow {
        entry["shallow"] =
            "Its objects could not be read in depth: the page is gone or busy.".into();
    }
    entry
}

/// Whether a stack says more than `source` and `line` do.
fn adds_to_source(stack: &Stack, level: &str) -> bool {
    let is_problem = matches!(level, "error" | "warning");
    stack.kind != StackKind::Call
        || (is_problem && stack.frames.len() > 1 && own_frames(stack).next().is_some())
        || (stack.frames.iter()).any(|frame| frame.is_mapped || !frame.note.is_empty())
}

fn own_frames(stack: &Stack) -> impl Iterator<Item = &Frame> {
    stack.frames.iter().filter(|frame| !frame.is_library)
}

fn add_stack(entry: &mut Value, stack: &Stack) {
    let mut shown: Vec<_> = own_frames(stack).take(MAX_FRAMES).collect();
    if shown.is_empty() {
        shown.extend(stack.frames.iter().take(MAX_LIBRARY_FRAMES));
    }
    let mut lines: Vec<_> = shown.iter().map(|frame| place(frame)).collect();
    let rest = stack.frames.len() - shown.len();
    match own_frames(stack).count() > MAX_FRAMES {
        _ if rest == 0 => {}
        true => lines.push(format!("… {rest} more")),
        false => lines.push(format!("… {rest} in libraries")),
    }
    entry["stack"] = lines.into();
    if let Some(frame) = shown.first().filter(|frame| !frame.code.is_empty()) {
        entry["code"] = frame.code.as_str().into();
    }
    if let Some(frame) = shown.iter().find(|frame| !frame.note.is_empty()) {
        entry["note"] = match shown.iter().all(|it| it.note == frame.note) {
            true => frame.note.as_str().into(),
            false => format!("{}: {}", frame.file, frame.note).into(),
        };
    }
}

fn inner(stack: &Stack) -> Value {
    let mut inner = json!({});
    if !stack.title.is_empty() {
        inner["text"] = stack.title.as_str().into();
    }
    add_stack(&mut inner, stack);
    inner
}

fn push(list: &mut Value, item: Value) {
    match list.as_array_mut() {
        Some(list) => list.push(item),
        None => *list = json!([item]),
    }
}

fn place(frame: &Frame) -> String {
    let place = format!("{}:{}:{}", frame.file, frame.line, frame.column);
    match &*frame.name {
        "" => place,
        name => format!("{place} in {name}"),
    }
}
