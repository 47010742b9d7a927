//! Slow interactions and long tasks.

use serde::Deserialize;
use tabwarden_sdk::text::{clip, plain};
use tabwarden_sdk::{Result, pinned_script};

use super::{Found, INP_MS};
use crate::code::{self, Task};
use crate::documents::Document;
use crate::naming::{Mention, time};
use crate::report::Report;

const INTERACTIONS: &str = "Slow interaction";
const TASKS: &str = "Long task";
/// The host locates 100 pieces of code at once, and each of these and of 20 interactions may take two.
const MAX_TASKS: usize = 30;
/// A task this long weighs as much as a vital at its limit.
const BAD_TASK_MS: f64 = 400.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MainThread {
    pub had_input: bool,
    pub inp: Option<f64>,
    interactions: Vec<Interaction>,
    /// The longest first.
    tasks: Vec<Task>,
    /// The milliseconds of each long style and layout.
    layouts: Vec<f64>,
    is_full: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Interaction {
    event: String,
    ms: f64,
    at: Option<Mention>,
    delay: f64,
    handling: f64,
    script: Option<Task>,
    /// Whether that script ran before its handlers did.
    has_waited: bool,
}

/// Repeats of one thing make one finding.
#[derive(Default)]
struct Repeats(Vec<Repeated>);

struct Repeated {
    words: String,
    worst_ms: f64,
    times: usize,
}

/// Returns whether sampling would name a cause more closely.
pub fn add_findings(report: &mut Report, document: &Document<Found>) -> Result<bool> {
    let (thread, suffix) = (&document.found.main_thread, document.suffix());
    let slow: Vec<_> = (thread.interactions.iter())
        .filter(|it| it.script.is_some() || it.ms > INP_MS[0])
        .collect();
    let handled = slow.iter().filter_map(|it| it.script.as_ref());
    let handled_count = handled.clone().count();
    let others = thread.tasks.iter().take(MAX_TASKS);
    let tasks: Vec<_> = handled.chain(others.clone()).collect();
    let named = code::name(document.frame.as_deref(), &document.found.origin, &tasks)?;
    let is_worth_sampling = |index: usize| {
        index < handled_count || (tasks[index].ms >= INP_MS[0] && !tasks[index].is_whole_script())
    };
    let is_vague = (named.iter().enumerate()).any(|(at, it)| !it.is_exact && is_worth_sampling(at));
    let mut named = named.into_iter().map(|it| it.words);

    let mut interactions = Repeats::default();
    for it in slow {
        let target = it.at.as_ref().map(|at| document.names.of(at));
        let target = target.unwrap_or_else(|| "an element that is gone or in a shadow root".into());
        let cause = match it.script.as_ref().and_then(|_| named.next()) {
            Some(code) if it.has_waited => format!("it waited for {code}"),
            Some(code) => code,
            None => phase(it).into(),
        };
        let event = plain(&clip(&it.event, 20));
        interactions.add(it.ms, format!("{event} on {target}{suffix}: {cause}"));
    }
    interactions.report(report, INTERACTIONS, INP_MS[0]);

    let mut long = Repeats::default();
    for (task, code) in others.zip(named) {
        long.add(task.ms, format!("in {code}{suffix}"));
    }
    for ms in &thread.layouts {
        long.add(*ms, format!("in style and layout{suffix}"));
    }
    long.report(report, TASKS, BAD_TASK_MS);
    report.add_unlisted(TASKS, thread.tasks.len().saturating_sub(MAX_TASKS));
    if thread.is_full {
        let note = "The browser has stopped keeping long tasks. Reload to measure again.";
        report.notes.push(note.into());
    }
    Ok(is_vague)
}

/// Ends the sampling that an earlier audit began, and returns whether it caught anything.
pub fn add_samples(report: &mut Report, document: &Document<Found>) -> Result<bool> {
    let samples = pinned_script::stop_sampling(document.frame.as_deref())?;
    let busiest = code::busiest(&samples.unwrap_or_default(), &document.found.origin);
    for (ms, code) in &busiest {
        let line = format!("{} in {code}{}", time(*ms), document.suffix());
        report.add("Busiest since the last audit", ms / BAD_TASK_MS, line);
    }
    Ok(!busiest.is_empty())
}

fn phase(it: &Interaction) -> &'static str {
    let drawing = it.ms - it.delay - it.handling;
    match it.delay.max(it.handling) {
        longest if drawing >= longest => "most of it went on drawing the next frame",
        _ if it.delay > it.handling => "most of it passed before its handlers began",
        _ => "most of it went on its handlers",
    }
}

impl Repeats {
    fn add(&mut self, ms: f64, words: String) {
        match self.0.iter_mut().find(|known| known.words == words) {
            Some(known) => {
                (known.worst_ms, known.times) = (known.worst_ms.max(ms), known.times + 1)
            }
            None => self.0.push(Repeated {
                words,
                worst_ms: ms,
                times: 1,
            }),
        }
    }

    fn report(self, report: &mut Report, title: &str, limit_ms: f64) {
        for it in self.0 {
            let mut line = format!("{} {}", time(it.worst_ms), it.words);
            if it.times > 1 {
                line += &format!(" (the worst of {})", it.times);
            }
            report.add(title, it.worst_ms / limit_ms, line);
        }
    }
}
