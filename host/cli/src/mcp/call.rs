//! One tool call, from its charge to its answer.
//!
//! The call runs in a task of its own, so that it can outlive the request that began it while a
//! person is asked, and so that it is settled in the ledger whatever becomes of that request.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use futures::{FutureExt, future::BoxFuture};
use parking_lot::Mutex;
use rmcp::{
    RoleServer,
    model::{CallToolResult, ContentBlock, JsonObject, ProgressNotificationParam},
    service::RequestContext,
};
use serde_json::Value;
use tabwarden_runtime::{Answer, Call, Client, Connection, Content, Outcome, Question, Status};
use tokio::{
    sync::{mpsc, oneshot, watch},
    task::JoinHandle,
    time::MissedTickBehavior,
};
use tokio_util::sync::CancellationToken;

use super::{Account, Tenant};
use crate::{
    budget::Share,
    limits::{MAX_OPEN_CALLS, MAX_QUEUED_BYTES, MAX_STRING_BYTES},
    meter::LOCK_TIMEOUT,
};

/// How often a call reports progress when it has nothing to say. Clients time out on silence.
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Debug, PartialEq)]
pub struct Request {
    pub tool: String,
    pub arguments: JsonObject,
}

/// A question for a person, and where the answer goes.
pub struct PendingQuestion {
    pub question: Question,
    pub reply: oneshot::Sender<Answer>,
}

pub enum Event {
    Ended(Outcome),
    Asks(PendingQuestion),
}

pub struct RunningCall {
    task: JoinHandle<Outcome>,
    questions: mpsc::UnboundedReceiver<PendingQuestion>,
    progress: watch::Receiver<String>,
    cancel: CancellationToken,
    started: Instant,
    reports: u32,
    /// For the arguments, which are kept for as long as the call can be resumed.
    _memory: Share,
}

impl RunningCall {
    /// Charges the call and adds it to its session's queue. `approved` is a question
    /// that a person has already said yes to.
    pub async fn start(
        tenant: &Arc<Tenant>,
        connection: Connection,
        request: &Request,
        approved: Option<Question>,
        started: Instant,
    ) -> Result<Self, String> {
        let memory = admit(tenant, request)?;
        // A server that stops waits for the charge too.
        let _open = tenant.calls.token();
        let charge = match &tenant.account {
            Some(Account { meter, key }) => {
                let charging = meter.charge(*key, (started + LOCK_TIMEOUT).into());
                Some(charging.await.map_err(not_charged)?)
            }
            None => None,
        };
        let (ask, questions) = mpsc::unbounded_channel();
        let (report, progress) = watch::channel(String::new());
        let cancel = tenant.stop.child_token();
        let tool = request.tool.clone();
        let work = tenant.host.call(Call {
            principal: tenant.principal.clone(),
            connection,
            tool: tool.clone(),
            arguments: request.arguments.clone(),
            client: Arc::new(ClientRelay {
                ask,
                report,
                approved: Mutex::new(approved),
            }),
            cancel: cancel.clone(),
        });
        let owner = tenant.clone();
        let task = tenant.calls.spawn(async move {
            let mut outcome = work.await;
            // Before the answer, so that whoever has seen a refusal has been refunded.
            let refused = matches!(
                outcome.status,
                Status::Refused | Status::Invalid | Status::UnknownTool
            );
            if let (true, Some(account), Some(charge)) =
                (refused && !outcome.ran, &owner.account, charge)
            {
                account.meter.refund(charge).await;
                owner.metrics.refunded();
            }
            if let (Status::Cancelled, Some(reason)) = (outcome.status, owner.stop_reason.get()) {
                outcome.content.push(Content::Text(reason.clone()));
            }
            owner
                .metrics
                .called(&tool, outcome.status, started.elapsed());
            outcome
        });
        Ok(Self {
            task,
            questions,
            progress,
            cancel,
            started,
            reports: 0,
            _memory: memory,
        })
    }

    /// Relays progress and cancellation until the call ends or has a question.
    pub async fn next(&mut self, context: &RequestContext<RoleServer>) -> Event {
        let token = context.meta.get_progress_token();
        let mut heartbeat = tokio::time::interval_at(
            (Instant::now() + HEARTBEAT_INTERVAL).into(),
            HEARTBEAT_INTERVAL,
        );
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let message = tokio::select! {
                biased;
                () = context.ct.cancelled(), if !self.cancel.is_cancelled() => {
                    self.cancel.cancel();
                    continue;
                }
                ended = &mut self.task => return Event::Ended(ended.unwrap_or_else(|_| crashed())),
                Some(asking) = self.questions.recv() => return Event::Asks(asking),
                Ok(()) = self.progress.changed() => self.progress.borrow_and_update().clone(),
                _ = heartbeat.tick() => format!("Running for {} s", self.started.elapsed().as_secs()),
            };
            heartbeat.reset();
            if let Some(token) = &token {
                self.reports += 1;
                let report = ProgressNotificationParam::new(token.clone(), self.reports.into());
                // A client that does not read must not keep the call from being cancelled.
                context
                    .ct
                    .run_until_cancelled(context.peer.notify_progress(report.with_message(message)))
                    .await;
            }
        }
    }
}

impl Drop for RunningCall {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

fn admit(tenant: &Tenant, request: &Request) -> Result<Share, String> {
    if let Some(reason) = tenant.stop_reason.get() {
        return Err(format!("Nothing ran. {reason}"));
    }
    if tenant.open_calls() >= MAX_OPEN_CALLS {
        return Err(format!(
            "Nothing ran: {MAX_OPEN_CALLS} calls are waiting, which is the limit. Wait for their answers."
        ));
    }
    let mut arguments = request.arguments.iter();
    if let Some((name, _)) = arguments.find(|(_, value)| longest_string(value) > MAX_STRING_BYTES) {
        return Err(format!(
            "Nothing ran: `{name:.64}` is too large. The limit for a script or any other text is {} MiB. Shorten it.",
            MAX_STRING_BYTES >> 20
        ));
    }
    (tenant.arguments.take(memory_of_fields(&request.arguments))).ok_or_else(|| {
        format!(
            "Nothing ran: the calls that are waiting hold {} MiB of arguments, which is the limit. Wait for their answers.",
            MAX_QUEUED_BYTES >> 20
        )
    })
}

fn not_charged(error: tabwarden_ledger::Error) -> String {
    use tabwarden_ledger::Error::{Locked, Storage};
    match error {
        Locked | Storage(_) => format!("Nothing ran, and nothing was charged. {error}"),
        _ => error.to_string(),
    }
}

fn memory_of_fields(fields: &JsonObject) -> usize {
    let field = |(name, value): (&String, &Value)| size_of::<String>() + name.len() + memory(value);
    fields.iter().map(field).sum()
}

fn memory(value: &Value) -> usize {
    let held = match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(memory).sum(),
        Value::Object(fields) => memory_of_fields(fields),
        _ => 0,
    };
    size_of::<Value>() + held
}

fn longest_string(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(longest_string).max().unwrap_or(0),
        Value::Object(fields) => fields.values().map(longest_string).max().unwrap_or(0),
        _ => 0,
    }
}

fn crashed() -> Outcome {
    let text = "Tabwarden failed in this call, which may have run in part. Its log on stderr has the cause.";
    Outcome {
        content: vec![Content::Text(text.into())],
        status: Status::Failed,
        ran: true,
    }
}

pub fn text(outcome: &Outcome) -> String {
    let texts = outcome.content.iter().filter_map(|content| match content {
        Content::Text(text) => Some(text.as_str()),
        Content::Image { .. } => None,
    });
    texts.collect::<Vec<_>>().join("\n")
}

/// No `structuredContent`: some clients would show it in place of the text and the images.
pub fn result(outcome: Outcome) -> CallToolResult {
    let block = |content| match content {
        Content::Text(text) => ContentBlock::text(text),
        Content::Image { mime_type, data } => {
            ContentBlock::image(BASE64_STANDARD.encode(data), mime_type)
        }
    };
    let content = outcome.content.into_iter().map(block).collect();
    match outcome.status {
        Status::Done => CallToolResult::success(content),
        _ => CallToolResult::error(content),
    }
}

/// Passes what the runtime has for the client to whichever request is waiting on the call.
struct ClientRelay {
    ask: mpsc::UnboundedSender<PendingQuestion>,
    report: watch::Sender<String>,
    approved: Mutex<Option<Question>>,
}

impl Client for ClientRelay {
    fn approve(&self, question: Question) -> BoxFuture<'_, Answer> {
        let (reply, answer) = oneshot::channel();
        if self.approved.lock().take().as_ref() == Some(&question) {
            _ = reply.send(Answer::Approved);
        } else {
            _ = self.ask.send(PendingQuestion { question, reply });
        }
        answer
            .map(|answer| {
                answer.unwrap_or_else(|_| Answer::Unavailable(Some("the client left".into())))
            })
            .boxed()
    }

    fn progress(&self, message: &str) {
        self.report.send_replace(message.into());
    }
}
