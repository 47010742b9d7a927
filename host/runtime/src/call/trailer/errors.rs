//! The lines about a page's errors.

use tabwarden_capabilities::bindings::wit::console::{Frame, Stack, StackKind, TracedMessage};
use tabwarden_capabilities::console::overlay::Overlay;

use crate::text;

const MAX_ERROR_CHARS: usize = 300;
const MAX_SOURCE_CHARS: usize = 120;
const MAX_NAME_CHARS: usize = 60;
pub const MAX_OVERLAY_CHARS: usize = 550;

/// Each with how often it was logged. Indented and with no dash, so that it reads as neither a row
/// of the tree nor a line of the report.
pub fn error_lines(errors: &[TracedMessage], mask: impl Fn(&str) -> String) -> Vec<(String, u64)> {
    let clean = |text: &str, max| text::line(&without_refs(&mask(text)), max);
    let mut lines: Vec<(String, u64)> = Vec::new();
    for error in errors {
        let (line, count) = (error_line(error, &clean), error.message.count.max(1).into());
        match lines.iter_mut().find(|(known, _)| *known == line) {
            Some((_, total)) => *total += count,
            None => lines.push((line, count)),
        }
    }
    for (line, count) in lines.iter_mut().filter(|(_, count)| *count > 1) {
        *line += &format!(" ({count} times)");
    }
    lines
}

pub fn overlay_line(overlay: &Overlay, mask: impl Fn(&str) -> String) -> String {
    let server = match &*overlay.server {
        "" => "A dev server",
        name => name,
    };
    let mut line = format!("{server}'s error overlay is showing");
    if !overlay.message.is_empty() {
        line += &format!(": {}", overlay.message);
    }
    if !overlay.place.is_empty() {
        line += &format!(" ({})", overlay.place);
    }
    text::line(&without_refs(&mask(&line)), MAX_OVERLAY_CHARS)
}

/// Page text in the host's lines must not pass for a ref.
pub fn without_refs(text: &str) -> String {
    text.replace("[ref=", "[ref =")
}

fn error_line(error: &TracedMessage, clean: &impl Fn(&str, usize) -> String) -> String {
    let message = &error.message;
    let mut line = format!("  {}", clean(&message.text, MAX_ERROR_CHARS));
    let is_cause = |stack: &&Stack| stack.kind == StackKind::Cause;
    let frames = (error.stacks.iter().filter(|it| !is_cause(it))).flat_map(|it| &it.frames);
    let lead = frames.clone().find(|it| !it.is_library);
    let place = (lead.or(frames.clone().next())).map(|frame| place(frame, clean));
    let place = place.unwrap_or_else(|| match clean(&message.source, MAX_SOURCE_CHARS) {
        source if source.is_empty() || message.line == 0 => source,
        source => format!("{source}:{}", message.line),
    });
    let mut causes = error.stacks.iter().filter(is_cause).flat_map(own_frame);
    let cause = causes.next_back().map(|frame| self::place(frame, clean));
    let cause = cause.map(|place| format!("cause at {place}"));
    let places: Vec<_> = [place]
        .into_iter()
        .chain(cause)
        .filter(|it| !it.is_empty())
        .collect();
    if !places.is_empty() {
        line += &format!(" ({})", places.join("; "));
    }
    line
}

fn own_frame(stack: &Stack) -> Option<&Frame> {
    stack.frames.iter().find(|frame| !frame.is_library)
}

fn place(frame: &Frame, clean: &impl Fn(&str, usize) -> String) -> String {
    let mut place = format!("{}:{}", clean(&frame.file, MAX_SOURCE_CHARS), frame.line);
    if frame.is_mapped || !frame.note.is_empty() {
        place += &format!(":{}", frame.column);
    }
    if frame.is_mapped && !frame.name.is_empty() {
        place += &format!(" in {}", clean(&frame.name, MAX_NAME_CHARS));
    }
    if !frame.note.is_empty() {
        place += &format!(", {}", frame.note);
    }
    place
}
