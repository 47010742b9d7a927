//! The end of a call: the plugin's answer, the host's record and the trailer become one outcome.

use std::sync::atomic::Ordering;

use tabwarden_browser::Report;

use super::trailer::Trailer;
use super::{Scope, output};
use crate::sandbox::Fault;
use crate::sandbox::bindings::wit::types::Content as Block;
use crate::{Outcome, Status, text};

/// An error's message is cut to the result's limit. This bounds the work before that.
const MAX_MESSAGE_BYTES: usize = 1 << 20;

/// How an instance ended.
pub(super) enum Ending {
    Answered(Vec<Block>),
    /// With the plugin's own message.
    Failed(String),
    /// By the sandbox. The cause is a clause about the plugin.
    Stopped {
        cause: String,
        advice: &'static str,
    },
    Cancelled,
}

impl Ending {
    pub fn fault(fault: &Fault) -> Self {
        Self::Stopped {
            cause: fault.to_string(),
            advice: fault.advice(),
        }
    }

    /// The host's words for an instance that gave no answer.
    pub fn explain(&self, plugin: &str) -> String {
        match self {
            Self::Stopped { cause, advice } => {
                format!("The plugin {plugin} was stopped: {cause}. {advice}")
            }
            _ => "The call was cancelled.".into(),
        }
    }
}

pub(super) async fn finish(scope: &Scope, ending: Ending) -> Outcome {
    let (run, authority) = (&scope.run, scope.authority());
    authority.ended.cancel();
    // A tool that was running inside this one has been dropped with it.
    let inner: Vec<_> = authority.frames.lock().drain(1..).collect();
    inner
        .iter()
        .rev()
        .for_each(|frame| frame.journal.finished(false, ""));

    let (mut report, mut url) = (Report::default(), String::new());
    if let Ok(mut session) = scope.session().await {
        report = session.finish().await;
        url = session.url();
        *authority.masker.lock() = session.masker();
    }
    if report.touched && !run.has_closed.load(Ordering::Relaxed) {
        run.slot.set_vacant(false);
    }

    let masker = authority.masker.lock().clone();
    let (denial, was_told, steps) = {
        let mut deeds = authority.deeds();
        deeds.end_in_doubt();
        (deeds.denial.clone(), deeds.denials_told > 0, deeds.steps())
    };
    let max_chars = run.host.max_chars;
    let trailer = run.trailer(&report, &url);
    let mut closing = trailer.render(Trailer::share(max_chars));
    let room = |closing: &str| max_chars.saturating_sub(text::length(closing));

    let (status, blocks) = match (denial, ending) {
        (Some(denial), ending) => {
            let json = output::refusal(
                &denial,
                scope.tool_name(),
                &steps,
                &masker,
                room(&closing) - 1,
            );
            // A plugin that was told of the denial and answered anyway is not believed. One
            // whose request was blocked on the wire saw the page as the agent now needs to.
            let seen = match ending {
                Ending::Answered(blocks) if !was_told => blocks,
                _ => Vec::new(),
            };
            let blocks: Vec<_> = [Block::Json(json)].into_iter().chain(seen).collect();
            (Status::Refused, blocks)
        }
        (None, Ending::Answered(blocks)) => (Status::Done, blocks),
        (None, Ending::Failed(mut message)) => {
            message.truncate(
                message.floor_char_boundary(MAX_MESSAGE_BYTES.max(max_chars.saturating_mul(4))),
            );
            if message.trim().is_empty() {
                message = format!("The tool {} failed, and gave no reason.", scope.tool_name());
            }
            (Status::Failed, vec![Block::Text(message)])
        }
        (None, ending) => {
            let status = if matches!(ending, Ending::Cancelled) {
                Status::Cancelled
            } else {
                Status::Failed
            };
            let mut message = ending.explain(scope.plugin_name());
            if !steps.is_empty() {
                message += &format!("\nBefore that, this ran: {}.", steps.join("; "));
            }
            (status, vec![Block::Text(message)])
        }
    };
    let stand_ins = run.stand_ins.lock();
    let mut blocks: Vec<_> = blocks
        .into_iter()
        .map(|block| output::clean(block, &masker, &stand_ins))
        .collect();

    // A plugin that kept to its budget is never cut: lines that came late give way instead.
    let wanted = match run.wanted.load(Ordering::Relaxed) {
        0 => max_chars,
        wanted => wanted as usize,
    };
    let left = wanted.saturating_sub(output::length(&blocks));
    if (Trailer::LEAST..text::length(&closing)).contains(&left) {
        closing = trailer.render(left);
    }
    if status == Status::Refused && output::length(&blocks) > room(&closing) {
        blocks.truncate(1);
    }

    scope
        .frame
        .journal
        .finished(status == Status::Done, &masker.mask(&url));
    Outcome {
        content: output::assemble(blocks, room(&closing), closing),
        status,
        ran: status != Status::Refused || !steps.is_empty(),
    }
}
