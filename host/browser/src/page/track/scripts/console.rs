//! Turns console calls, uncaught exceptions and the browser's own messages into events.

use std::sync::{Arc, OnceLock};

use serde::Deserialize;
use tabwarden_cdp::runtime::ReleaseObjectParams;
use tabwarden_text::clip;
use tokio::time::Instant;

use crate::events::own_requests::OwnRequests;
use crate::events::stack::{Location, StackTrace, split_stack};
use crate::events::{
    CallFrame, ConsoleMessage, Event, LoggedObject, Part, Realm, Stack, StackKind, Trace,
};
use crate::page::remote_value::{RemoteValue, Thrown};
use crate::page::targets::{Route, TargetKind};
use crate::view::{SharedMasker, Sites, origin_of};

const MAX_MESSAGE_CHARS: usize = 2000;
const MAX_SOURCE_CHARS: usize = 300;
/// Each message keeps its frame's URL, and a page may keep megabytes of state in that.
const MAX_SITE_BYTES: usize = 2000;
const MAX_STACKS: usize = 3;
const MAX_PARTS: usize = 40;
/// Of a message that is no error or warning, only the place is shown.
const MAX_PLAIN_FRAMES: usize = 12;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LogEntry {
    source: String,
    level: String,
    text: String,
    stack_trace: Option<StackTrace>,
    #[serde(flatten)]
    location: Location,
}

/// A message as its pieces are added.
struct Draft<'a> {
    masker: &'a SharedMasker,
    parts: Vec<Part>,
    stacks: Vec<Stack>,
    length: usize,
    /// The handles that came with it.
    handles: Vec<String>,
}

pub fn called(
    route: &Route,
    (sites, context): (Sites, Option<i64>),
    kind: &str,
    arguments: Vec<RemoteValue>,
    stack: StackTrace,
) -> Option<()> {
    let mut draft = Draft::new(&route.pages.masker);
    draft.add_arguments(arguments);
    draft.add_stack(StackKind::Call, stack.frames());
    let top = stack.call_frames.into_iter().next().unwrap_or_default();
    draft.send(route, (sites, context), kind, &top.url, top.line_number)
}

pub fn thrown(route: &Route, sites: Sites, mut thrown: Thrown) -> Option<()> {
    let mut draft = Draft::new(&route.pages.masker);
    draft.add_text(&format!("{} ", thrown.prefix()));
    match thrown.exception.take() {
        Some(exception) => {
            draft.handles.extend(exception.object_id.clone());
            draft.add_value(exception);
        }
        None => draft.add_text(&thrown.message()),
    }
    // The browser's own frames say which script each is in. Only the printed ones go past an `await`.
    let printed = (draft.stacks.iter()).position(|stack| stack.kind == StackKind::Thrown);
    let printed = printed.map_or_else(Vec::new, |at| draft.stacks.remove(at).frames);
    let mut frames = thrown.frames();
    let has_own = !frames.is_empty();
    let is_new = |frame: &CallFrame| !has_own || frame.function.starts_with("async ");
    frames.extend(printed.into_iter().filter(is_new));
    if frames.is_empty() {
        frames.extend(thrown.location().frame());
    }
    draft.add_stack(StackKind::Thrown, frames);
    let (url, line) = thrown.place();
    let from = (sites, thrown.execution_context_id);
    draft.send(route, from, "error", &url, Some(line))
}

pub fn logged_by_browser(route: &Route, entry: LogEntry) -> Option<()> {
    // A failed request has a line of its own.
    if matches!(&*entry.source, "network" | "worker")
        || (route.pages.subscriber::<OwnRequests>()).is_subject_of(&entry.text)
    {
        return None;
    }
    // The browser names no frame here, but often the URL of one.
    let (mut senders, place) = (route.sites(), entry.location);
    if senders.contains(&place.url) {
        senders.retain(|site| *site == place.url);
    }
    let mut draft = Draft::new(&route.pages.masker);
    draft.add_text(&entry.text);
    let frames = entry.stack_trace.unwrap_or_default().frames();
    draft.add_stack(StackKind::Call, frames);
    let from = (Sites::of(senders), None);
    draft.send(route, from, &entry.level, &place.url, place.line_number)
}

impl<'a> Draft<'a> {
    fn new(masker: &'a SharedMasker) -> Self {
        Self {
            masker,
            parts: Vec::new(),
            stacks: Vec::new(),
            length: 0,
            handles: Vec::new(),
        }
    }

    /// Joins them as the console does, with `%s` and its like filled in.
    fn add_arguments(&mut self, arguments: Vec<RemoteValue>) {
        (self.handles).extend(arguments.iter().filter_map(|it| it.object_id.clone()));
        let mut rest = arguments.into_iter().peekable();
        if let Some(first) = rest.next_if(|first| first.value.is_string()) {
            let format = self.masker.mask(first.value.as_str().unwrap_or_default());
            let mut pieces = format.split('%');
            // A stack in the text may have a percent sign in a URL, so it is not cut there.
            let mut text = pieces.next().unwrap_or_default().to_owned();
            for piece in pieces {
                let is_slot = piece.starts_with(['s', 'd', 'i', 'f', 'o', 'O', 'c']);
                match rest.next_if(|_| is_slot) {
                    Some(_style) if piece.starts_with('c') => text.push_str(&piece[1..]),
                    Some(argument) => {
                        self.add_text(&std::mem::replace(&mut text, piece[1..].into()));
                        self.add_value(argument);
                    }
                    None => text.extend(["%", piece]),
                }
            }
            self.add_text(&text);
        }
        for argument in rest {
            if self.length > 0 {
                self.add_text(" ");
            }
            self.add_value(argument);
        }
    }

    fn add_text(&mut self, text: &str) {
        let (text, frames) = split_stack(&self.masker.mask(text));
        self.add_stack(StackKind::Printed, frames);
        if self.length > MAX_MESSAGE_CHARS {
            return;
        }
        let text = clip(&text, MAX_MESSAGE_CHARS + 1);
        self.length += text.chars().count();
        match self.parts.last_mut() {
            Some(Part::Text(last)) => last.push_str(&text),
            _ => self.parts.push(Part::Text(text)),
        }
    }

    fn add_value(&mut self, mut value: RemoteValue) {
        let has_depth = value.has_depth();
        // The browser cuts a long string in a preview, and a part of a secret would not be masked.
        value.drop_cut_strings(|| !self.masker.current().is_empty());
        let is_error = value.subtype == "error";
        if is_error {
            let printed = value.description.as_deref().unwrap_or_default();
            self.add_stack(StackKind::Thrown, split_stack(printed).1);
        }
        let has_room = self.parts.len() < MAX_PARTS && self.length <= MAX_MESSAGE_CHARS;
        let id = value.object_id.take();
        let Some(id) = id.filter(|_| has_room && (has_depth || is_error)) else {
            return self.add_text(&value.readable());
        };
        let masked = |text: &str| clip(&self.masker.mask(text), MAX_MESSAGE_CHARS + 1);
        let preview = masked(&value.readable());
        let description = match is_error {
            true => preview.clone(),
            false => masked(value.description.as_deref().unwrap_or_default()),
        };
        let primitives = value.primitives();
        let primitives = primitives.map(|(name, value)| (masked(name), masked(value)));
        let object = LoggedObject {
            id,
            description,
            primitives: primitives.collect(),
            subtype: value.subtype.clone(),
            preview,
            has_depth,
        };
        self.length += object.preview.chars().count();
        self.parts.push(Part::Object(object));
    }

    fn add_stack(&mut self, kind: StackKind, frames: Vec<CallFrame>) {
        let of_kind = self.stacks.iter().filter(|stack| stack.kind == kind);
        if !frames.is_empty() && of_kind.count() < MAX_STACKS {
            self.stacks.push(Stack {
                kind,
                title: String::new(),
                frames,
            });
        }
    }

    fn release_unused(&mut self, route: &Route) {
        for id in self.handles.drain(..) {
            let is_it = |part: &Part| matches!(part, Part::Object(object) if object.id == id);
            if !self.parts.iter().any(is_it) {
                route.link.fire(ReleaseObjectParams::new(id));
            }
        }
    }

    /// `line` is from 0.
    fn send(
        mut self,
        route: &Route,
        (sites, context): (Sites, Option<i64>),
        kind: &str,
        url: &str,
        line: Option<i64>,
    ) -> Option<()> {
        self.release_unused(route);
        let level = match kind {
            "error" | "assert" => "error",
            "warning" => "warning",
            "info" => "info",
            "debug" | "verbose" => "debug",
            "endGroup" | "clear" => return None,
            _ => "log",
        };
        if !matches!(level, "error" | "warning") {
            for stack in &mut self.stacks {
                stack.frames.truncate(MAX_PLAIN_FRAMES);
                stack.frames.shrink_to_fit();
            }
        }
        let shown = self.parts.iter().map(|part| match part {
            Part::Text(text) => text.as_str(),
            Part::Object(object) => object.preview.as_str(),
        });
        let text: String = shown.collect();
        if matches!(&*self.parts, [Part::Text(_)]) {
            self.parts = Vec::new();
        }
        let line = line.and_then(|line| u32::try_from(line + 1).ok());
        route.pages.emit(&Event::Console(ConsoleMessage {
            level,
            text: self.masker.text(sites.clone(), &text, MAX_MESSAGE_CHARS),
            source: self.masker.text(sites, url, MAX_SOURCE_CHARS),
            line: line.unwrap_or(0),
            trace: Arc::new(Trace {
                realm: realm(route, context),
                at: Instant::now(),
                stacks: self.stacks,
                parts: self.parts,
                masker: self.masker.clone(),
                reading: OnceLock::new(),
            }),
        }));
        None
    }
}

fn realm(route: &Route, context: Option<i64>) -> Realm {
    let session = route.link.session().unwrap_or_default().to_owned();
    let is_worker = matches!(route.kind, TargetKind::Worker(_));
    let frame = (route.pages.lock().tab(route.tab))
        .filter(|_| !is_worker)
        .map(|tab| {
            let known = context.and_then(|it| tab.script_contexts.get(&(session.clone(), it)));
            let id = known.unwrap_or(&route.target);
            (id.clone(), tab.frames.get(id).map_or(0, |it| it.document))
        });
    let (frame, document) = frame.unzip();
    let site = route.site(frame.as_deref());
    Realm {
        link: route.link.clone(),
        key: (session, document.unwrap_or(0)),
        tab: route.tab,
        site: match site.len() > MAX_SITE_BYTES {
            true => origin_of(&site),
            false => site,
        },
        frame,
    }
}
