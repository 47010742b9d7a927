//! Entries of the log as the WIT has them, with their stacks.

use tabwarden_access::source_map::{self, Effort, Explained, SourceFrame, SourceStack, StackKind};
use tabwarden_access::{Permit, cap};

use super::log::{Entry, REPEAT_REACH};
use crate::bindings::wit::console as wit;

pub async fn look_up(
    entries: &[Entry],
    permit: &Permit<cap::Console>,
    effort: Effort,
) -> Vec<wit::TracedMessage> {
    let Some(tab) = permit.existing_tab().filter(|_| !entries.is_empty()) else {
        return as_given(entries, permit);
    };
    let messages: Vec<_> = entries.iter().map(|entry| &entry.message).collect();
    let explained = source_map::explain(&tab, &messages, effort).await;
    convert(entries, explained, permit)
}

pub fn as_given(entries: &[Entry], permit: &Permit<cap::Console>) -> Vec<wit::TracedMessage> {
    let explained = (entries.iter()).map(|entry| source_map::unexplained(&entry.message, permit));
    convert(entries, explained.collect(), permit)
}

pub fn message(entry: &Entry, text: String, permit: &Permit<cap::Console>) -> Option<wit::Message> {
    Some(wit::Message {
        level: entry.message.level.into(),
        text,
        source: entry.message.source.read(permit)?.into(),
        line: entry.message.line,
        count: entry.count,
    })
}

/// The log keeps apart the messages that may differ. Those that turn out the same are counted here.
fn convert(
    entries: &[Entry],
    explained: Vec<Option<Explained>>,
    permit: &Permit<cap::Console>,
) -> Vec<wit::TracedMessage> {
    let mut merged: Vec<(Entry, Explained)> = Vec::new();
    for (entry, explained) in entries.iter().zip(explained) {
        let Some(explained) = explained else { continue };
        let new = &entry.message;
        let mut recent = merged.iter_mut().rev().take(REPEAT_REACH);
        let same = recent.find(|(Entry { message: old, .. }, known)| {
            (old.level, &old.source, old.line) == (new.level, &new.source, new.line)
                && *known == explained
        });
        match same {
            Some((old, _)) => old.count = old.count.saturating_add(entry.count),
            None => merged.push((entry.clone(), explained)),
        }
    }
    let traced = |(entry, explained): (Entry, Explained)| {
        Some(wit::TracedMessage {
            message: message(&entry, explained.text, permit)?,
            stacks: explained.stacks.into_iter().map(stack).collect(),
            is_shallow: explained.is_shallow,
        })
    };
    merged.into_iter().filter_map(traced).collect()
}

fn stack(stack: SourceStack) -> wit::Stack {
    wit::Stack {
        kind: match stack.kind {
            StackKind::Thrown => wit::StackKind::Thrown,
            StackKind::Call => wit::StackKind::Call,
            StackKind::Printed => wit::StackKind::Printed,
            StackKind::Cause => wit::StackKind::Cause,
        },
        title: stack.title,
        frames: stack.frames.into_iter().map(frame).collect(),
    }
}

fn frame(frame: SourceFrame) -> wit::Frame {
    wit::Frame {
        name: frame.function,
        file: frame.file,
        line: frame.line,
        column: frame.column,
        is_mapped: frame.is_mapped,
        is_library: frame.is_library,
        code: frame.code,
        note: frame.note,
    }
}
