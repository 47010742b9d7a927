//! Script contexts, the console, and what the page script tells the host.

use serde::Deserialize;
use serde_json::Value;

use super::{Route, WORLD};
use crate::ConsoleMessage;
use crate::cdp::Event;
use crate::session::{RemoteValue, Thrown};
use crate::state::{Frame, Landing, Rank, State, World, clip};

const LONGEST_MESSAGE: usize = 2000;
const LONGEST_COPY: usize = 1 << 20;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Fields {
    context: Option<Context>,
    execution_context_unique_id: String,
    payload: String,
    r#type: String,
    args: Vec<RemoteValue>,
    stack_trace: Option<Stack>,
    exception_details: Option<Thrown>,
    entry: Option<LogEntry>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Context {
    id: i64,
    unique_id: String,
    name: String,
    #[serde(default)]
    aux_data: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stack {
    call_frames: Vec<Place>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Place {
    url: String,
    line_number: Option<i64>,
}

#[derive(Deserialize)]
struct LogEntry {
    source: String,
    level: String,
    text: String,
    #[serde(flatten)]
    place: Place,
}

/// The messages of `page/act/tell.js`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Told {
    Landed(Landing),
    Problem(String),
    Passed(String),
    Copied(String),
}

pub fn handle(route: &Route, event: &Event<'_>) -> Option<()> {
    let fields: Fields = event.parse()?;
    match event.method {
        "Runtime.executionContextCreated" => {
            let context = fields.context.filter(|context| context.name == WORLD)?;
            let id = context.aux_data["frameId"].as_str()?;
            let world = World {
                link: route.link.clone(),
                context: context.id,
                unique: context.unique_id.into(),
            };
            route.shared.update(|state| {
                let new = Frame::new(
                    Some(route.target.clone()),
                    route.link.clone(),
                    state.new_document(),
                );
                let frame = state
                    .tab(route.tab)?
                    .frames
                    .entry(id.to_owned())
                    .or_insert(new);
                frame.link = route.link.clone();
                frame.world = Some(world);
                Some(())
            })
        }
        "Runtime.executionContextDestroyed" | "Runtime.executionContextsCleared" => {
            route.shared.update(|state| {
                let unique = &fields.execution_context_unique_id;
                for frame in state.tab(route.tab)?.frames.values_mut() {
                    frame.world.take_if(|world| {
                        world.link.session() == route.link.session()
                            && (unique.is_empty() || *world.unique == **unique)
                    });
                }
                Some(())
            })
        }
        "Runtime.bindingCalled" => {
            let told = serde_json::from_str(&fields.payload).ok()?;
            route.shared.update(|state| hear(state, route.tab, told))
        }
        "Runtime.consoleAPICalled" => {
            let place = fields
                .stack_trace
                .and_then(|stack| stack.call_frames.into_iter().next());
            log(
                route,
                &fields.r#type,
                &format_arguments(&fields.args),
                place.unwrap_or_default(),
            )
        }
        "Runtime.exceptionThrown" => {
            let thrown = fields.exception_details?;
            let text = format!("{} {}", thrown.prefix(), thrown.message());
            log(
                route,
                "error",
                &text,
                Place {
                    url: thrown.source(),
                    line_number: Some(thrown.line_number),
                },
            )
        }
        // A failed request has a line of its own.
        "Log.entryAdded" => {
            let entry = fields
                .entry
                .filter(|entry| entry.source != "network" && entry.source != "worker")?;
            log(route, &entry.level, &entry.text, entry.place)
        }
        _ => None,
    }
}

fn hear(state: &mut State, tab: u32, told: Told) -> Option<()> {
    match told {
        Told::Landed(landing) => state.tab(tab)?.landings.push(landing),
        Told::Problem(text) => state.notes.add(Rank::Input, text),
        Told::Passed(text) => state.notes.add(
            Rank::Message,
            format!("A message came and went: \"{text}\""),
        ),
        Told::Copied(text) => state.clipboard = clip(&text, LONGEST_COPY),
    }
    None
}

fn log(route: &Route, kind: &str, text: &str, place: Place) -> Option<()> {
    let level = match kind {
        "error" | "assert" => "error",
        "warning" => "warning",
        "info" => "info",
        "debug" | "verbose" => "debug",
        "endGroup" | "clear" => return None,
        _ => "log",
    };
    let mut state = route.shared.lock();
    let message = ConsoleMessage {
        level,
        text: clip(&state.masker.mask(text), LONGEST_MESSAGE),
        source: clip(&state.request_masker.mask(&place.url), 300),
        line: place
            .line_number
            .and_then(|line| u32::try_from(line + 1).ok())
            .unwrap_or(0),
        count: 1,
    };
    state.console.add(message);
    None
}

/// Joins arguments as the console does, with `%s` and its like filled in.
fn format_arguments(arguments: &[RemoteValue]) -> String {
    let mut rest = arguments.iter();
    let mut text = String::new();
    if let Some(format) = arguments.first().and_then(|first| first.value.as_str()) {
        rest.next();
        let mut pieces = format.split('%');
        text.push_str(pieces.next().unwrap_or_default());
        for piece in pieces {
            match piece
                .starts_with(['s', 'd', 'i', 'f', 'o', 'O', 'c'])
                .then(|| rest.next())
                .flatten()
            {
                Some(_style) if piece.starts_with('c') => text.push_str(&piece[1..]),
                Some(argument) => text.extend([&argument.readable(), &piece[1..]]),
                None => text.extend(["%", piece]),
            }
        }
    }
    for argument in rest {
        text.extend([if text.is_empty() { "" } else { " " }, &argument.readable()]);
    }
    text
}
