//! The end of a call: the plugin's answer, the host's record and the trailer become one outcome.

use std::sync::atomic::Ordering;

use tabwarden_access::take_hook_lines;
use tabwarden_browser::Usage;

use super::output;
use super::tool::{Ending, RunningTool};
use super::trailer::Trailer;
use crate::sandbox::{Block, CallHost};
use crate::{Outcome, Status, text};

/// An error's message is cut to the result's limit. This bounds the work before that.
const MAX_MESSAGE_BYTES: usize = 1 << 20;

pub(super) async fn finish(tool: &RunningTool, ending: Ending) -> Outcome {
    let (call, authorizer) = (&tool.call, &tool.call.authorizer);
    authorizer.ended.cancel();
    // A tool that was running inside this one has been dropped with it.
    let inner: Vec<_> = authorizer.tools.lock().drain(1..).collect();
    inner
        .iter()
        .rev()
        .for_each(|tool| tool.audit.finished(false, ""));

    let session = &call.slot.session;
    let report = session.finish_call().await;
    authorizer.idle.refusals.write_count();
    if report.usage != Usage::Unused {
        call.slot.set_vacant(report.usage == Usage::Closed);
    }
    let masker = session.masker().current();
    let (denial, was_told, steps) = {
        let mut log = authorizer.steps.lock();
        log.end_in_doubt();
        (log.denial.clone(), log.denials_seen > 0, log.steps())
    };
    let max_chars = call.host.max_chars;
    let mut trailer = Trailer::gather(&tool.access, session, report, &call.notices.lock(), true);
    let may_wait = matches!(ending, Ending::Answered(_) | Ending::Failed(_));
    trailer.complete(&tool.access, session, may_wait).await;
    // Nobody may read a cancelled call's result, so the next one says its changes too.
    let is_read = !matches!(ending, Ending::Cancelled);
    trailer.read_changes(&tool.access, session, is_read);
    if is_read {
        trailer.add_hook_lines(&take_hook_lines(authorizer));
    }
    let mut closing = trailer.render(Trailer::share(max_chars));
    let room = |closing: &str| max_chars.saturating_sub(text::length(closing));

    let (status, blocks) = match (denial, ending) {
        (Some(denial), ending) => {
            let json = output::refusal(
                &denial,
                tool.tool_name(),
                &steps,
                &masker,
                room(&closing) - 1,
            );
            // A plugin that was told of the denial and answered anyway is not believed. One
            // whose request was blocked on the network saw the page as the agent now needs to.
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
                message = format!("The tool {} failed, and gave no reason.", tool.tool_name());
            }
            (Status::Failed, vec![Block::Text(message)])
        }
        (None, ending) => {
            let status = if matches!(ending, Ending::Cancelled) {
                Status::Cancelled
            } else {
                Status::Failed
            };
            let mut message = ending.explain(tool.plugin_name());
            if !steps.is_empty() {
                message += &format!("\nBefore that, this ran: {}.", steps.join("; "));
            }
            (status, vec![Block::Text(message)])
        }
    };
    let mut blocks: Vec<_> = blocks
        .into_iter()
        .map(|block| output::clean(block, &masker, &authorizer.placeholders))
        .collect();

    // A plugin that kept to its budget is never cut: lines that came late give way instead. What
    // it has changed or sent does not, or it could hide that behind a long answer.
    let wanted = match call.wanted.load(Ordering::Relaxed) {
        0 => max_chars,
        wanted => wanted,
    };
    let left = wanted.saturating_sub(output::length(&blocks));
    if (Trailer::LEAST..text::length(&closing)).contains(&left) && !trailer.has_effects() {
        closing = trailer.render(left);
    }
    if status == Status::Refused && output::length(&blocks) > room(&closing) {
        blocks.truncate(1);
    }

    tool.rights
        .audit
        .finished(status == Status::Done, &session.site());
    Outcome {
        content: output::assemble(blocks, room(&closing), closing),
        status,
        ran: status != Status::Refused || !steps.is_empty(),
    }
}
