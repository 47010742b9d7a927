//! What `page/outgoing` posts: hints about requests, and WebSocket messages.

use std::time::Duration;

use serde::Deserialize;
use tabwarden_cdp::runtime::{EvaluateParams, ExecutionContextId};
use tabwarden_policy::{Body, Request};
use tokio::time::Instant;
use url::Url;

use super::block;
use crate::cdp::{CdpEvent, repair};
use crate::hooks::OutgoingRequest;
use crate::page::{Hint, OUTGOING_BINDING, Route, TargetKind, Timer, Timing, Write};

const ANSWER_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Call {
    name: String,
    payload: String,
    execution_context_id: i64,
}

#[derive(Deserialize)]
struct Posted {
    timer: Option<PostedTimer>,
    request: Option<PostedRequest>,
    message: Option<PostedMessage>,
}

#[derive(Deserialize)]
struct PostedTimer {
    /// In milliseconds.
    age: f64,
    date: i64,
    repeats: bool,
}

#[derive(Deserialize)]
struct PostedRequest {
    method: String,
    url: String,
    beacon: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PostedMessage {
    id: String,
    url: Url,
    protocol: String,
    /// None if it is binary or long.
    text: Option<String>,
    is_long: bool,
    in_input_event: bool,
    /// In milliseconds.
    since_input: Option<f64>,
}

/// A WebSocket message that a page is about to send.
pub struct Message {
    pub route: Route,
    context: i64,
    id: String,
    text: Option<String>,
    write: Write,
}

impl Call {
    pub fn of(event: &CdpEvent<'_>) -> Option<Self> {
        let call: Self = (event.method == "Runtime.bindingCalled").then(|| event.parse())??;
        (call.name == *OUTGOING_BINDING).then_some(call)
    }

    /// Keeps a hint, or returns a message to be judged.
    pub fn read(self, route: &Route) -> Option<Message> {
        let posted: Posted = serde_json::from_str(&repair(&self.payload)).ok()?;
        let (pages, now) = (&route.pages, Instant::now());
        let timer = posted.timer.and_then(|PostedTimer { age, date, repeats }| {
            let (set, date) = (now.checked_sub(from_millis(age)?)?, Some(date));
            Some(Timer { set, date, repeats })
        });
        if let Some(request) = posted.request {
            let hint = Hint {
                method: request.method,
                url: request.url,
                timer,
                is_beacon: request.beacon,
                is_form: false,
                at: now,
            };
            pages.update(|state| state.cause.triggers.add_hint(hint));
        }
        let PostedMessage {
            id,
            url,
            protocol,
            text,
            is_long,
            in_input_event,
            since_input,
        } = posted.message?;
        let context = self.execution_context_id;
        let site = (route.site_of_context(context)).unwrap_or_else(|| route.site(None));
        let is_worker = matches!(route.kind, TargetKind::Worker(_));
        let from_current_tab = route.works_for_current_tab();
        let body = match &text {
            Some(text) => Body::Whole(text.as_bytes()),
            None if is_long => Body::TooLarge,
            None => Body::Binary,
        };
        let address = url.to_string();
        let request = Request::message(url, &protocol, body);
        let mut state = pages.lock();
        let timer = timer.or(state.receivers.backlog(&route.link));
        let triggers = &mut state.cause.triggers;
        // A service worker posts to each tab that it serves.
        if is_worker && !triggers.is_new_message(&id) {
            return None;
        }
        let timing = Timing {
            timer,
            in_input_event,
            since_input: since_input.and_then(from_millis),
        };
        let outgoing = OutgoingRequest {
            frame_url: Some(site),
            from_current_tab,
            trigger: triggers.of_message(from_current_tab, timing, text.as_deref()),
            repeats: timer.is_some_and(|timer| timer.repeats),
            during_action: triggers.is_acting(),
            ..OutgoingRequest::new(request)
        };
        (state.cause.sockets).announce(&address, outgoing.trigger, in_input_event, text.as_deref());
        Some(Message {
            route: route.clone(),
            context,
            id,
            text,
            write: Write::new(&mut state, outgoing),
        })
    }
}

impl Message {
    /// Where the policy judges no messages, the page has sent it already.
    pub async fn judge(self) {
        let (pages, write) = (&self.route.pages, &self.write);
        let hooks = pages.hooks();
        if pages.policy.judges_messages() {
            let is_allowed = matches!(block::by_rules(pages, write, None).await, Some(Ok(_)));
            let answering = self.answer(is_allowed);
            if !is_allowed {
                return (pages.lock().cause.triggers).message_refused(self.text.as_deref());
            }
            if !write.outgoing.is_write() {
                return;
            }
            let _held = pages.hold_request();
            if !answering.await {
                let note = write.not_sent(&pages.masker, "its socket had closed.");
                return pages.update(|state| state.notes.push(note));
            }
        }
        if write.outgoing.is_write() {
            hooks.sent(&write.outgoing, None);
            pages.update(|state| state.notes.push(write.sent(&pages.masker, "")));
        }
    }

    /// Resolves to false if the page could no longer send it.
    fn answer(&self, is_allowed: bool) -> impl Future<Output = bool> + use<> {
        #[derive(Deserialize)]
        struct Answered {
            result: serde_json::Value,
        }
        let id = serde_json::Value::from(&*self.id);
        let answered = self.route.link.ask::<Answered, _>(EvaluateParams {
            context_id: Some(ExecutionContextId::new(self.context)),
            ..EvaluateParams::new(format!("{}_answer({id}, {is_allowed})", *OUTGOING_BINDING))
        });
        async {
            // A page that is busy, or shows a dialog, sends it when it can.
            let answered = tokio::time::timeout(ANSWER_TIMEOUT, answered).await;
            answered.map_or(true, |it| it.is_ok_and(|it| it.result["value"] == true))
        }
    }
}

fn from_millis(millis: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(millis / 1000.0).ok()
}
