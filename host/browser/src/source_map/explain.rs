//! Console messages with their objects read and their stacks mapped.

use tabwarden_text::clip;

use super::names::original_name;
use super::objects;
use super::paths::{is_library, short_name};
use super::problem::Problem;
use super::resolver::{Effort, Found, Resolver};
use crate::events::{CallFrame, ConsoleMessage, Stack, StackKind, Trace};
use crate::page::Tab;
use crate::view::View;

const MAX_FILE_CHARS: usize = 300;
const MAX_NAME_CHARS: usize = 100;
const MAX_CODE_CHARS: usize = 160;
const UNCONFIRMED: &str =
    "mapped by the script's newest version, which may not be the one that ran";

/// All its text is masked.
#[derive(Clone, PartialEq)]
pub struct Explained {
    pub text: String,
    /// In the order of their kinds.
    pub stacks: Vec<SourceStack>,
    /// Whether its objects hold more, which could not be read.
    pub is_shallow: bool,
}

#[derive(Clone, PartialEq)]
pub struct SourceStack {
    pub kind: StackKind,
    /// The error's message, where that is not the message itself.
    pub title: String,
    /// The innermost first.
    pub frames: Vec<SourceFrame>,
}

/// Both numbers are from 1.
#[derive(Clone, PartialEq)]
pub struct SourceFrame {
    pub function: String,
    /// A source's short name, or else the script's URL.
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub is_mapped: bool,
    pub is_library: bool,
    /// That line of the source. Only the app's first frame in a stack has it.
    pub code: String,
    /// Why it is not mapped though it should be, or why the place is in doubt.
    pub note: String,
}

/// One entry for each message, which is None if the tab's view withholds it.
pub async fn explain(
    tab: &Tab,
    messages: &[&ConsoleMessage],
    effort: Effort,
) -> Vec<Option<Explained>> {
    let mut resolver = Resolver::new(tab, effort).await;
    let mut explained = vec![None; messages.len()];
    let mut order: Vec<_> = (0..messages.len()).collect();
    // A short list shows the first errors, and a long one the newest messages, worst first.
    if effort == Effort::Stack {
        order.reverse();
        order.sort_by_key(|&nth| !is_problem(messages[nth]));
    }
    for nth in order {
        let message = messages[nth];
        let Some(text) = message.text.read(&*tab.view) else {
            continue;
        };
        let trace = &*message.trace;
        if !trace.parts.is_empty()
            && trace.reading.get().is_none()
            && let Some(Ok(reading)) = resolver.ask(&trace.realm, objects::read(trace)).await
        {
            let _ = trace.reading.set(reading);
        }
        let is_whole = effort == Effort::Stack && is_problem(message);
        let mut stacks: Vec<SourceStack> = Vec::new();
        for stack in stacks_of(trace) {
            let has_place = (stacks.iter().flat_map(|it| &it.frames)).any(|it| !it.is_library);
            if effort == Effort::Stack || !has_place || stack.kind == StackKind::Cause {
                let frames = map_frames(&mut resolver, trace, stack, is_whole).await;
                stacks.push(source_stack(stack, frames));
            }
        }
        explained[nth] = Some(assemble(text, trace, stacks));
        // With every map at hand, nothing above waits.
        tokio::task::yield_now().await;
    }
    explained
}

/// A message as the browser gave it, with nothing looked up.
pub fn unexplained(message: &ConsoleMessage, view: &dyn View) -> Option<Explained> {
    let (text, trace) = (message.text.read(view)?, &*message.trace);
    let stacks = stacks_of(trace).into_iter().map(|stack| {
        let frames = stack.frames.iter().filter_map(|it| generated(trace, it));
        source_stack(stack, frames.collect())
    });
    Some(assemble(text, trace, stacks.collect()))
}

fn is_problem(message: &ConsoleMessage) -> bool {
    matches!(message.level, "error" | "warning")
}

fn stacks_of(trace: &Trace) -> Vec<&Stack> {
    let stacks = trace.reading.get().map_or(&trace.stacks, |it| &it.stacks);
    let mut stacks: Vec<_> = stacks.iter().collect();
    stacks.sort_by_key(|stack| stack.kind);
    stacks
}

fn source_stack(stack: &Stack, frames: Vec<SourceFrame>) -> SourceStack {
    SourceStack {
        kind: stack.kind,
        title: stack.title.clone(),
        frames,
    }
}

fn assemble(text: &str, trace: &Trace, mut stacks: Vec<SourceStack>) -> Explained {
    let reading = trace.reading.get();
    stacks.retain(|stack| !stack.frames.is_empty());
    Explained {
        text: reading.map_or(text, |reading| &reading.text).into(),
        stacks,
        is_shallow: reading.is_none() && trace.has_depth(),
    }
}

/// Unless `is_whole`, they end with the app's first.
async fn map_frames(
    resolver: &mut Resolver<'_>,
    trace: &Trace,
    stack: &Stack,
    is_whole: bool,
) -> Vec<SourceFrame> {
    let (mut frames, mut has_place) = (Vec::new(), false);
    for frame in &stack.frames {
        // A library's own map would only lead to more of the library.
        let found = match is_library(&frame.url) {
            true => Ok(None),
            false => resolver.find(&trace.realm, frame, trace.at).await,
        };
        let mapped = found.and_then(|found| {
            // Names and code take a search of the source, so they are the first to go.
            let has_time = resolver.has_time();
            let original = |found| original(trace, frame, &found, has_time, has_time && !has_place);
            found.map(original).transpose()
        });
        let shown = match mapped {
            Ok(mapped) => mapped.or_else(|| generated(trace, frame)),
            Err(problem) => Some(SourceFrame {
                // A bundler's own code has no entries.
                is_library: problem == Problem::NoEntry,
                note: format!("not source-mapped: {problem}"),
                ..as_reported(trace, frame)
            }),
        };
        has_place |= shown.as_ref().is_some_and(|shown| !shown.is_library);
        frames.extend(shown);
        if has_place && !is_whole {
            break;
        }
    }
    frames
}

fn original(
    trace: &Trace,
    frame: &CallFrame,
    found: &Found,
    wants_name: bool,
    wants_code: bool,
) -> Result<SourceFrame, Problem> {
    let (loaded, line, column) = (&found.loaded, found.line, found.column);
    let entry = loaded.map.entry(line, column).ok_or(Problem::NoEntry)?;
    let file = short_name(&trace.masker.mask(entry.source), &loaded.base);
    let is_library = entry.is_ignored || is_library(entry.source) || is_library(&file);
    let name = || original_name(&loaded.map, &loaded.code, &frame.function, line, column);
    let function = (wants_name && !is_library)
        .then(name)
        .flatten()
        .unwrap_or_default();
    let code = (wants_code && !is_library).then(|| entry.source_line());
    let code = code.flatten().unwrap_or_default().trim();
    Ok(SourceFrame {
        function: masked(trace, &function, MAX_NAME_CHARS),
        file: masked(trace, &file, MAX_FILE_CHARS),
        line: entry.line.saturating_add(1),
        column: entry.column.saturating_add(1),
        is_mapped: true,
        is_library,
        code: masked(trace, code, MAX_CODE_CHARS),
        note: if found.is_unconfirmed {
            UNCONFIRMED
        } else {
            ""
        }
        .into(),
    })
}

/// None for a script with no name, which is one of the host's or a caller's.
fn generated(trace: &Trace, frame: &CallFrame) -> Option<SourceFrame> {
    (!frame.url.is_empty()).then(|| as_reported(trace, frame))
}

fn as_reported(trace: &Trace, frame: &CallFrame) -> SourceFrame {
    let file = match trace.masker.mask(&frame.url) {
        url if url.is_empty() => "eval".into(),
        url if url.starts_with("http") && url.contains("/node_modules/") => short_name(&url, ""),
        url => url,
    };
    SourceFrame {
        function: masked(trace, frame.function.trim(), MAX_NAME_CHARS),
        file: clip(&file, MAX_FILE_CHARS),
        line: frame.line.saturating_add(1),
        column: frame.column.saturating_add(1),
        is_mapped: false,
        is_library: is_library(&frame.url),
        code: String::new(),
        note: String::new(),
    }
}

fn masked(trace: &Trace, text: &str, max_chars: usize) -> String {
    clip(&trace.masker.mask(text), max_chars)
}
