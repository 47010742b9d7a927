//! `pinned-script`: a script that the plugin carries, once its digest is accepted.

mod frames;

use std::time::Duration;

use serde_json::Value;
use tabwarden_access::pinned::{
    self, Code, Completion, MAX_JSON_BYTES, NodeFunctions, Place, RunOptions,
};
use tabwarden_access::{Access, Error, Frame, Result};
use tabwarden_text::clip;

use crate::bindings::wit::pinned_script as wit;
use crate::imports::{Imports, Reply};

const MAX_SOURCE_BYTES: usize = 8 << 20;
const MAX_LIBRARIES: usize = 16;
const MAX_ELEMENTS: usize = 100;
const MAX_LOCATED: usize = 100;
const MAX_MESSAGE_CHARS: usize = 4000;
const MAX_PLACE_CHARS: usize = 500;

/// In `page/index.js`.
const FUNCTIONS: NodeFunctions = NodeFunctions {
    element: "elementForScript",
    ids: "idsOfReturned",
    closed_roots: "closedRoots",
};

impl wit::Host for Imports {
    async fn run(&mut self, invocation: wit::Invocation) -> Reply<wit::Completion> {
        self.import(|access| async move { run(&access, invocation).await })
            .await
    }

    async fn frames(&mut self) -> Reply<Vec<wit::ChildFrame>> {
        self.import(|access| async move {
            let mut found = Vec::new();
            frames::list(&frame_to_read(&access, None).await?, &mut found).await?;
            Ok(found)
        })
        .await
    }

    async fn locate(
        &mut self,
        frame: Option<String>,
        wanted: Vec<wit::Code>,
    ) -> Reply<Vec<Vec<wit::Place>>> {
        self.import(|access| async move {
            check_limit(wanted.len(), MAX_LOCATED, "pieces of code")?;
            let frame = frame_to_read(&access, frame).await?;
            let codes: Vec<_> = wanted.into_iter().map(code).collect();
            let found = pinned::locate(&frame, &codes).await?;
            Ok(found.into_iter().map(places).collect())
        })
        .await
    }

    async fn start_sampling(&mut self, frame: Option<String>) -> Reply<()> {
        self.import(|access| async move {
            pinned::start_sampling(&frame_to_read(&access, frame).await?).await
        })
        .await
    }

    async fn stop_sampling(&mut self, frame: Option<String>) -> Reply<Option<Vec<wit::Sample>>> {
        self.import(|access| async move {
            let samples = pinned::stop_sampling(&frame_to_read(&access, frame).await?).await?;
            let convert = |sample: pinned::Sample| wit::Sample {
                ms: sample.ms,
                stack: places(sample.stack),
            };
            Ok(samples.map(|samples| samples.into_iter().map(convert).collect()))
        })
        .await
    }
}

async fn run(access: &Access, given: wit::Invocation) -> Result<wit::Completion> {
    let sources = given.libraries.iter().chain([&given.script]);
    check_limit(
        sources.map(String::len).sum(),
        MAX_SOURCE_BYTES,
        "bytes of script",
    )?;
    check_limit(given.libraries.len(), MAX_LIBRARIES, "libraries")?;
    check_limit(given.elements.len(), MAX_ELEMENTS, "elements")?;
    check_limit(given.arguments.len(), MAX_JSON_BYTES, "bytes of arguments")?;
    // Written out again, so that the script gets exactly what was judged and shown.
    let arguments = serde_json::from_str::<Value>(&given.arguments).map_err(|error| {
        Error::Invalid(format!(
            "A script's arguments must be JSON, such as null: {error}."
        ))
    })?;

    let accepted =
        pinned::authorize(access, given.libraries, given.script, arguments.to_string()).await?;
    let frame = frames::held_by(&accepted.permit.tab().await?, given.frame.as_deref()).await?;
    let mut elements = Vec::new();
    for reference in &given.elements {
        elements.push(frames::element_in(&frame, reference).await?);
    }
    let options = RunOptions {
        elements: &elements,
        is_action: given.is_action,
        timeout: Duration::from_millis(given.timeout_ms.into()),
        functions: &FUNCTIONS,
    };
    Ok(match accepted.run(&frame, options).await? {
        Completion::Thrown(message) => wit::Completion::Thrown(clip(&message, MAX_MESSAGE_CHARS)),
        Completion::Value(value, ids) => {
            // An action may have left the page, and its value still stands.
            let elements = match ids.is_empty() || !frame.is_current() {
                true => Vec::new(),
                false => frames::describe(&frame, &ids).await?,
            };
            wit::Completion::Value(wit::Output {
                json: value.to_string(),
                elements,
            })
        }
    })
}

async fn frame_to_read(access: &Access, holder: Option<String>) -> Result<Frame> {
    let tab = pinned::authorize_reading(access).await?.tab().await?;
    frames::held_by(&tab, holder.as_deref()).await
}

fn code(code: wit::Code) -> Code {
    match code {
        wit::Code::Position(at) => Code::Position {
            url: at.url,
            offset: at.offset as usize,
            function: at.function,
        },
        wit::Code::Handlers(start) => Code::Handlers(start),
        wit::Code::Timer(start) => Code::Timer(start),
    }
}

fn places(places: Vec<Place>) -> Vec<wit::Place> {
    let convert = |place: Place| wit::Place {
        file: clip(&place.file, MAX_PLACE_CHARS),
        line: place.line,
        function: clip(&place.function, MAX_PLACE_CHARS),
        is_mapped: place.is_mapped,
        is_library: place.is_library,
    };
    places.into_iter().map(convert).collect()
}

fn check_limit(count: usize, limit: usize, what: &str) -> Result<()> {
    match count <= limit {
        true => Ok(()),
        false => Err(Error::Invalid(format!(
            "There are {count} {what}, over the limit of {limit}. Give fewer."
        ))),
    }
}
