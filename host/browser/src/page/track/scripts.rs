//! Script contexts, the console, and what the page script posts to the host.

mod console;
mod parsed;

use serde::Deserialize;
use serde_json::Value;

use self::console::LogEntry;
use crate::cdp::CdpEvent;
use crate::events::Event;
use crate::events::loaded_files::LoadedFiles;
use crate::events::stack::StackTrace;
use crate::notes::{Line, Rank};
use crate::page::prompts;
use crate::page::remote_value::{RemoteValue, Thrown};
use crate::page::state::FrameState;
use crate::page::targets::{Route, TargetKind};
use crate::page::world::{WORLD_NAME, World};
use crate::view::{Sealed, Sites};

const MAX_NOTE_CHARS: usize = 400;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Fields {
    context: Option<Context>,
    execution_context_id: Option<i64>,
    execution_context_unique_id: String,
    payload: String,
    r#type: String,
    args: Vec<RemoteValue>,
    stack_trace: StackTrace,
    exception_details: Option<Thrown>,
    entry: Option<LogEntry>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Context {
    id: i64,
    unique_id: String,
    name: String,
    origin: String,
    #[serde(default)]
    aux_data: Value,
}

/// What `post` in `page/document/post.js` sends.
#[derive(Deserialize)]
struct PageMessage {
    kind: String,
    value: Value,
}

pub fn handle(route: &Route, event: &CdpEvent<'_>) -> Option<()> {
    if event.domain() == "Debugger" {
        (event.method == "Debugger.scriptParsed").then_some(())?;
        return parsed::handle(route, event);
    }
    let fields: Fields = event.parse()?;
    let context = fields.execution_context_id;
    match event.method {
        "Runtime.executionContextCreated" => context_created(route, fields.context?),
        "Runtime.executionContextDestroyed" | "Runtime.executionContextsCleared" => {
            route.pages.update(|state| {
                let (tab, session) = (state.tab(route.tab)?, route.link.session()?);
                let is_gone =
                    |own: &str, number| own == session && context.is_none_or(|gone| gone == number);
                tab.script_contexts
                    .retain(|(own, number), _| !is_gone(own, *number));
                let unique = &fields.execution_context_unique_id;
                for frame in tab.frames.values_mut() {
                    frame.world.take_if(|world| {
                        world.link.session() == Some(session)
                            && (unique.is_empty() || *world.unique == **unique)
                    });
                }
                Some(())
            })
        }
        "Runtime.bindingCalled" => {
            let message = serde_json::from_str(&crate::cdp::repair(&fields.payload)).ok()?;
            page_message(route, sites(route, context), message)
        }
        "Runtime.consoleAPICalled" => {
            let from = (sites(route, context), context);
            console::called(route, from, &fields.r#type, fields.args, fields.stack_trace)
        }
        "Runtime.exceptionThrown" => {
            let thrown = fields.exception_details?;
            console::thrown(route, sites(route, thrown.execution_context_id), thrown)
        }
        "Log.entryAdded" => console::logged_by_browser(route, fields.entry?),
        _ => None,
    }
}

fn context_created(route: &Route, context: Context) -> Option<()> {
    // It follows the session from the first document on, ahead of any script.
    route.pages.subscriber::<LoadedFiles>();
    let id = context.aux_data["frameId"].as_str()?;
    route.pages.update(|state| {
        let document = state.new_document();
        let tab = state.tab(route.tab)?;
        tab.script_contexts
            .insert((route.link.session()?.into(), context.id), id.into());
        if context.name == WORLD_NAME {
            let new = || FrameState::new(Some(route.target.clone()), route.link.clone(), document);
            let frame = tab.frames.entry(id.to_owned()).or_insert_with(new);
            frame.link = route.link.clone();
            frame.world = Some(World {
                link: route.link.clone(),
                context: context.id,
                unique: context.unique_id.into(),
            });
        } else if context.aux_data["isDefault"] == true {
            tab.frames.get_mut(id)?.origin =
                Some(context.origin).filter(|origin| origin.starts_with("http"));
        }
        Some(())
    })
}

/// The site of a script context. If that is not known, it counts as every site in the target.
fn sites(route: &Route, context: Option<i64>) -> Sites {
    let known = context.and_then(|context| route.site_of_context(context));
    let is_worker = matches!(route.kind, TargetKind::Worker(_));
    Sites::of((known.filter(|_| !is_worker)).map_or_else(|| route.sites(), |site| vec![site]))
}

fn page_message(
    route: &Route,
    sites: Sites,
    PageMessage { kind, value }: PageMessage,
) -> Option<()> {
    let pages = &route.pages;
    let text = |sites| Some(pages.masker.text(sites, value.as_str()?, MAX_NOTE_CHARS));
    match kind.as_str() {
        "problem" => pages.note(Rank::Input, Line::default().page(text(sites)?)),
        "prompt" if pages.lock().emulator.answers_prompt(value.as_str()?) => {}
        "prompt" => pages.note(
            Rank::Prompt,
            prompts::line(&pages.masker, sites, value.as_str()?)?,
        ),
        "application" => {
            let url = value.as_str()?;
            pages.update(|state| prompts::note_application(state, &pages.masker, sites, url));
        }
        "passed" => {
            let line = Line::new("A message came and went: \"")
                .page(text(sites)?)
                .words("\"");
            pages.note(Rank::Message, line);
        }
        _ => pages.emit_and_wake(&Event::PageMessage {
            tab: route.tab,
            kind,
            value: Sealed::new(value, sites),
        }),
    }
    None
}
