//! One call, from its arguments to its outcome.

mod admission;
mod finish;
mod output;
mod run;
mod tool;
mod trailer;

use std::sync::Arc;

use futures::future::{Either, ready};

pub(crate) use self::output::mask_visible;
pub(crate) use self::tool::{RunningCall, RunningTool, link};
use crate::services::Services;
use crate::{Call, Content, Outcome, Status};

pub(crate) fn start(host: Arc<Services>, mut call: Call) -> impl Future<Output = Outcome> + Send {
    let admitted = match admission::admit(&host, &mut call) {
        Ok(admitted) => admitted,
        Err(outcome) => return Either::Left(ready(outcome)),
    };
    // As a task of its own, a call still tidies its session up when its
    // caller goes away, and a panic ends nothing else.
    call.cancel = call.cancel.child_token();
    let cancel_on_drop = call.cancel.clone().drop_guard();
    let task = host.calls.spawn(run::run(host.clone(), call, admitted));
    Either::Right(async move {
        let _guard = cancel_on_drop;
        task.await.unwrap_or_else(|error| {
            tracing::error!("A call ended abnormally: {error}");
            let message = "Tabwarden failed inside this call, which may have been partly done. Look at the page before trying again.";
            Outcome { content: vec![Content::Text(message.into())], status: Status::Failed, ran: true }
        })
    })
}
