//! The command's side of one call.

use std::future::pending;

use futures::{FutureExt, future::BoxFuture};
use tabwarden_runtime::Client;

use super::{
    Flags, Invocation, ServerFolder, lifecycle,
    protocol::{CallRequest, Event, Request},
    settings,
};
use crate::{signals::Signals, status::Status, terminal::Terminal};

/// Makes the call and prints its result. A signal cancels it, and a second one gives up on it.
pub async fn call(flags: Flags, invocation: Invocation) -> anyhow::Result<Status> {
    let folder = ServerFolder::find()?;
    let (mut channel, greeting) = lifecycle::connect(&folder, &flags).await?;
    let (signals, terminal) = (Signals::listen()?, Terminal::default());
    let mut request = Some(Request::Call(Box::new(CallRequest {
        invocation,
        flags,
        variables: settings::digests(&greeting.variables),
    })));
    let mut asking: BoxFuture<Request> = pending().boxed();
    let mut is_cancelled = false;
    let lost = loop {
        if let Some(request) = request.take() {
            // If the server has gone, the next read says so.
            _ = channel.send(&request).await;
        }
        tokio::select! {
            event = channel.receive() => match event {
                Some(Event::Warning(text)) => errln!("warning: {text}"),
                Some(Event::Progress(text)) => terminal.progress(&text),
                Some(Event::Question(number, question)) => {
                    let answer = terminal.approve(question);
                    asking = answer.map(move |answer| Request::Answer(number, answer)).boxed();
                }
                Some(Event::Finished(report)) => {
                    terminal.end_progress();
                    return report.print();
                }
                None => break "The background server ended during the call",
            },
            answer = &mut asking => (request, asking) = (Some(answer), pending().boxed()),
            () = signals.next() => match is_cancelled {
                true => break "The command was interrupted during the call",
                false => (request, is_cancelled) = (Some(Request::Cancel), true),
            },
        }
    };
    terminal.end_progress();
    errln!("error: {lost}, which may have been partly done. Look at the site before trying again.");
    Ok(Status::Failed)
}
