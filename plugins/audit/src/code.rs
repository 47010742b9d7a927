//! Names the code behind a long task, by the app's own source line where there is one.

use serde::Deserialize;
use tabwarden_sdk::Result;
use tabwarden_sdk::pinned_script::{self, Code, Place, Sample, ScriptPosition};
use tabwarden_sdk::text::{clip, plain};

use crate::naming::{short_url, time};

const MAX_NAME_CHARS: usize = 40;
const MAX_FILE_CHARS: usize = 100;
const MAX_HANDLERS: usize = 2;
const MIN_SAMPLED_MS: f64 = 20.0;
/// The events of input that a framework hands on to the app.
const DELEGATED: &str = "click dblclick contextmenu pointerdown pointerup mousedown mouseup \
    keydown keyup input change submit focusin focusout";

/// What `task` in `page/performance/tasks.js` returns.
#[derive(Deserialize)]
pub struct Task {
    start: f64,
    pub ms: f64,
    /// The part of it that went on layouts which the script forced.
    layout: f64,
    kind: String,
    invoker: String,
    url: String,
    function: String,
    offset: Option<u32>,
}

pub struct Named {
    pub words: String,
    /// Whether the app's own function was called directly. Otherwise sampling would tell more.
    pub is_exact: bool,
}

pub fn name(frame: Option<&str>, origin: &str, tasks: &[&Task]) -> Result<Vec<Named>> {
    let wanted: Vec<[Option<Code>; 2]> =
        tasks.iter().map(|it| [it.code(), it.handlers()]).collect();
    let codes: Vec<Code> = wanted.iter().flatten().flatten().cloned().collect();
    let mut found = match codes.is_empty() {
        true => Vec::new().into_iter(),
        false => pinned_script::locate(frame, &codes)?.into_iter(),
    };
    let named = tasks.iter().zip(wanted).map(|(task, codes)| {
        let [own, handlers] = codes.map(|code| code.and_then(|_| found.next()).unwrap_or_default());
        task.named(own.first(), &handlers, origin)
    });
    Ok(named.collect())
}

/// The time in each of the app's functions, with the library code that it called.
pub fn busiest(samples: &[Sample], origin: &str) -> Vec<(f64, String)> {
    let mut totals: Vec<(f64, String, String)> = Vec::new();
    for Sample { ms, stack } in samples {
        let mut own = stack.iter().filter(|place| !place.is_library);
        let Some(place) = own.next().or(stack.first()) else {
            continue;
        };
        let words = describe(place, origin);
        match totals.iter_mut().find(|(_, known, _)| *known == words) {
            Some((total, ..)) => *total += ms,
            None => {
                // The busiest stack comes first, and a helper's name says little without its caller's.
                let caller =
                    own.find(|it| it.function != place.function && !it.function.is_empty());
                let caller = caller.map(|it| format!(", called by {}", describe(it, origin)));
                totals.push((*ms, words, caller.unwrap_or_default()));
            }
        }
    }
    let busy = totals.into_iter().filter(|(ms, ..)| *ms >= MIN_SAMPLED_MS);
    (busy.map(|(ms, words, caller)| (ms, words + &caller))).collect()
}

impl Task {
    fn is_timer(&self) -> bool {
        self.invoker.starts_with("TimerHandler:")
    }

    pub fn is_whole_script(&self) -> bool {
        self.kind.ends_with("-script")
    }

    fn code(&self) -> Option<Code> {
        if self.is_timer() {
            return Some(Code::Timer(self.start));
        }
        let offset = (self.offset).filter(|_| !self.is_whole_script() && !self.url.is_empty())?;
        Some(Code::Position(ScriptPosition {
            url: self.url.clone(),
            offset,
            function: self.function.clone(),
        }))
    }

    /// A listener's invoker reads like `DIV#root.onclick`.
    fn event(&self) -> Option<&str> {
        let (_, event) = self.invoker.rsplit_once(".on")?;
        (self.kind == "event-listener").then_some(event)
    }

    fn handlers(&self) -> Option<Code> {
        let is_delegated = DELEGATED.split(' ').any(|it| Some(it) == self.event());
        is_delegated.then_some(Code::Handlers(self.start))
    }

    fn named(&self, own: Option<&Place>, handlers: &[Place], origin: &str) -> Named {
        let direct = own.map_or_else(|| self.unplaced(origin), |it| describe(it, origin));
        let is_apps = own.is_some_and(|place| !place.is_library);
        let is_certain = is_apps && own.is_some_and(|place| place.is_mapped);
        let mut handlers: Vec<_> = handlers.iter().filter(|_| !is_certain).collect();
        if handlers.iter().any(|place| !place.is_library) {
            handlers.retain(|place| !place.is_library);
        }
        let listed = handlers.iter().take(MAX_HANDLERS);
        let listed: Vec<_> = listed.map(|place| describe(place, origin)).collect();
        let mut words = match listed.join(" or ") {
            none if none.is_empty() => direct,
            // With no source map, the listener may be the app's as well as the framework's.
            handlers if is_apps => format!("{handlers} or the render after it, through {direct}"),
            handlers => format!("{handlers} or the render after it"),
        };
        if self.layout >= self.ms / 3.0 {
            words += &format!(", {} of it in forced layout", time(self.layout));
        }
        Named {
            words,
            is_exact: is_apps && listed.is_empty(),
        }
    }

    /// From what the browser's timing says, where the host found no line.
    fn unplaced(&self, origin: &str) -> String {
        let file = short_url(&self.url, origin);
        let invoker = self.event().unwrap_or(&self.invoker);
        let invoker = plain(&clip(invoker, MAX_NAME_CHARS));
        match self.function.as_str() {
            _ if self.is_timer() => "a timer's callback".into(),
            _ if self.url.is_empty() && self.is_whole_script() => "a script with no URL".into(),
            _ if self.url.is_empty() => format!("the code after {invoker}"),
            _ if self.is_whole_script() => format!("the top level of {file}"),
            "" => format!("{file}, after {invoker}"),
            function => format!("{} ({file})", plain(&clip(function, MAX_NAME_CHARS))),
        }
    }
}

/// Such as `sortRows (src/Table.jsx:42)`.
fn describe(place: &Place, origin: &str) -> String {
    let file = match place.is_mapped {
        true => plain(&clip(&place.file, MAX_FILE_CHARS)),
        false => short_url(&place.file, origin),
    };
    match plain(&clip(&place.function, MAX_NAME_CHARS)) {
        name if name.is_empty() => format!("{file}:{}", place.line),
        name => format!("{name} ({file}:{})", place.line),
    }
}
