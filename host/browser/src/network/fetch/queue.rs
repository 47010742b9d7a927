//! Takes each session's requests and WebSocket messages to the policy in the order of their arrival.

use std::pin::pin;
use std::sync::Arc;

use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt, poll};
use tabwarden_cdp::fetch::FailRequestParams;
use tabwarden_cdp::network::ErrorReason;
use tokio::sync::mpsc;
use tokio::task::unconstrained;
use tokio_util::sync::CancellationToken;

use super::checkpoint::{Checkpoint, wait_for_hint};
use super::paused::Paused;
use crate::cdp::Link;
use crate::network::message::Message;
use crate::network::source::Sender;
use crate::notes::{Line, Rank};
use crate::page::Pages;

/// For one session.
const MAX_QUEUED_MIB: usize = 256;

pub struct Queue {
    jobs: mpsc::UnboundedSender<Job>,
    /// Once cancelled, every request of ours fails.
    failing: CancellationToken,
}

pub enum Job {
    Request(Link, Box<Paused>, Option<Sender>),
    Message(Box<Message>),
}

impl Queue {
    pub fn start(checkpoint: Checkpoint) -> Self {
        let (jobs, queued) = mpsc::unbounded_channel();
        let failing = CancellationToken::new();
        let connection = Arc::clone(&checkpoint.targets.connection);
        let serving = tokio::spawn(serve(checkpoint, queued, failing.clone()));
        // Without it, every request would wait for ever.
        tokio::spawn(async move {
            if serving.await.is_err_and(|error| error.is_panic()) {
                connection.close_after_panic();
            }
        });
        Self { jobs, failing }
    }

    pub fn push(&self, job: Job) {
        if let Some(pages) = job.pages() {
            let mut state = pages.lock();
            if let Job::Request(link, paused, _) = &job
                && state.queued_requests.bytes + job.size() > MAX_QUEUED_MIB << 20
            {
                let line = format!(
                    "A request was not sent, since {MAX_QUEUED_MIB} MiB of the page's requests were waiting to be judged."
                );
                state.notes.add(Rank::NotSent, Line::new(line));
                let id = paused.request_id.clone();
                return link.fire(FailRequestParams::new(id, ErrorReason::Aborted));
            }
            state.queued_requests.entered += 1;
            state.queued_requests.bytes += job.size();
        }
        let _ = self.jobs.send(job);
    }

    pub fn fail_all(&self) {
        self.failing.cancel();
    }
}

async fn serve(
    checkpoint: Checkpoint,
    mut queued: mpsc::UnboundedReceiver<Job>,
    failing: CancellationToken,
) {
    let mut waiting = FuturesUnordered::new();
    loop {
        let next = tokio::select! {
            next = queued.recv() => next,
            Some(()) = waiting.next() => continue,
        };
        let Some(job) = next else { break };
        let mut running = job.run(&checkpoint, &failing).boxed();
        // This gives it its place in line. Most need no waiting at all.
        if running.as_mut().now_or_never().is_none() {
            waiting.push(running);
        }
    }
}

impl Job {
    fn pages(&self) -> Option<&Arc<Pages>> {
        match self {
            Self::Request(_, _, sender) => sender.as_ref().map(|sender| &sender.pages),
            Self::Message(message) => Some(&message.route.pages),
        }
    }

    /// Of a request's body, which is nearly all that a job can hold. A page's message is short.
    fn size(&self) -> usize {
        match self {
            Self::Request(_, paused, _) => paused.body_size(),
            Self::Message(_) => 0,
        }
    }

    /// Its session's later jobs wait until the policy has seen it, but not for a verdict that takes time.
    async fn run(self, checkpoint: &Checkpoint, failing: &CancellationToken) {
        let Some(pages) = self.pages().cloned() else {
            return self.judge(checkpoint, failing).await;
        };
        // A task that has used up its share of the runtime would otherwise get no place in line.
        let turn = unconstrained(pages.request_turn.lock()).await;
        if let Self::Request(_, paused, _) = &self {
            (failing.run_until_cancelled(wait_for_hint(&pages, paused))).await;
        }
        let size = self.size();
        let mut judging = pin!(self.judge(checkpoint, failing));
        let takes_time = poll!(&mut judging).is_pending();
        pages.update(|state| {
            state.queued_requests.left += 1;
            state.queued_requests.bytes -= size;
        });
        drop(turn);
        if takes_time {
            judging.await;
        }
    }

    async fn judge(self, checkpoint: &Checkpoint, failing: &CancellationToken) {
        match self {
            Self::Request(link, paused, sender) => {
                let id = paused.request_id.clone();
                tokio::select! {
                    biased;
                    () = failing.cancelled() => link.fire(FailRequestParams::new(id, ErrorReason::Aborted)),
                    () = checkpoint.release_or_fail(&link, *paused, sender) => {}
                }
            }
            Self::Message(message) => message.judge().await,
        }
    }
}
