//! Requests: the log, the lines about failures, and what an action waits for.

use serde::Deserialize;
use tokio::time::Instant;

use super::Route;
use crate::cdp::Event;
use crate::state::{Awaited, Cause, Headers, Loading, Rank, Record, State, Traffic, clip};
use crate::{Request, RequestState};

const LONGEST_URL: usize = 2000;

/// The fields of all the events about one request. Each event has only some.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Fields {
    request_id: String,
    frame_id: Option<String>,
    timestamp: f64,
    r#type: String,
    url: String,
    request: Option<Sent>,
    response: Option<Answer>,
    redirect_response: Option<Answer>,
    headers: Headers,
    error_text: String,
    error_message: String,
    canceled: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Sent {
    url: String,
    method: String,
    headers: Headers,
    post_data: Option<String>,
    has_post_data: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Answer {
    status: u16,
    status_text: String,
    headers: Headers,
}

pub fn handle(route: &Route, event: &Event<'_>) -> Option<()> {
    let apply: fn(&mut State, &Route, Fields) -> Option<()> = match event.method {
        "Network.requestWillBeSent" => sent,
        "Network.webSocketCreated" => |state, route, fields| {
            let request = Sent {
                url: fields.url,
                method: "GET".into(),
                ..Sent::default()
            };
            let fields = Fields {
                request_id: fields.request_id,
                r#type: "WebSocket".into(),
                request: Some(request),
                ..Fields::default()
            };
            sent(state, route, fields)
        },
        "Network.requestWillBeSentExtraInfo" => |state, _, fields| {
            let headers = Traffic::headers(fields.headers, &state.request_masker);
            state.traffic.sent_with(fields.request_id, headers);
            None
        },
        "Network.responseReceived" | "Network.webSocketHandshakeResponseReceived" => answered,
        "Network.dataReceived" => |state, _, fields| {
            *state
                .cause
                .awaited
                .get_mut(&fields.request_id)?
                .answered
                .as_mut()? = Instant::now();
            None
        },
        "Network.loadingFinished" | "Network.webSocketClosed" => {
            |state, _, fields| end(state, &fields, RequestState::Done)
        }
        "Network.loadingFailed" | "Network.webSocketFrameError" => failed,
        _ => return None,
    };
    let fields = event.parse()?;
    route.shared.update(|state| apply(state, route, fields))
}

fn sent(state: &mut State, route: &Route, mut fields: Fields) -> Option<()> {
    let sent = fields
        .request
        .take()
        .filter(|sent| sent.url.starts_with("http") || sent.url.starts_with("ws"))?;
    if let Some(redirect) = fields.redirect_response.take() {
        let headers = Traffic::headers(redirect.headers, &state.request_masker);
        end(state, &fields, RequestState::Done);
        if let Some(hop) = state.traffic.latest(&fields.request_id) {
            (hop.request.status, hop.response_headers, hop.redirected) =
                (Some(redirect.status), headers, true);
        }
    }
    let url = clip(&state.request_masker.mask(&sent.url), LONGEST_URL);
    // These are the kinds whose arrival changes what a page says.
    if matches!(
        fields.r#type.as_str(),
        "Fetch" | "XHR" | "Script" | "Stylesheet"
    ) {
        let frame = fields.frame_id.unwrap_or_else(|| route.target.clone());
        let awaited = Awaited {
            tab: route.tab,
            frame,
            label: label(&sent.method, &url),
            answered: None,
        };
        let signature = Cause::signature(&sent.method, &sent.url, sent.post_data.as_deref());
        state.cause.started(&fields.request_id, signature, awaited);
    }
    let kind = fields.r#type.to_lowercase();
    state.traffic.add(Record {
        request: Request {
            id: 0,
            method: sent.method,
            url,
            kind,
            status: None,
            state: RequestState::Pending,
            duration_ms: None,
        },
        wire_id: fields.request_id,
        link: route.link.clone(),
        started: fields.timestamp,
        request_headers: Traffic::headers(sent.headers, &state.request_masker),
        response_headers: Vec::new(),
        has_body: sent.has_post_data,
        body: sent.post_data,
        redirected: false,
    });
    None
}

fn answered(state: &mut State, route: &Route, fields: Fields) -> Option<()> {
    let answer = fields.response?;
    if let Some(awaited) = state
        .cause
        .awaited
        .get_mut(&fields.request_id)
        .filter(|_| fields.r#type == "Fetch")
    {
        awaited.answered = Some(Instant::now());
    }
    let record = state.traffic.latest(&fields.request_id)?;
    record.link = route.link.clone();
    record.request.status = Some(answer.status);
    record.response_headers = Traffic::headers(answer.headers, &state.request_masker);
    if answer.status >= 400 && !is_favicon(&record.request) {
        let status = format!("{} {}", answer.status, answer.status_text);
        let line = format!(
            "HTTP {}: {}",
            status.trim_end(),
            label(&record.request.method, &record.request.url)
        );
        let rank = rank(&record.request);
        state.notes.add(rank, line);
    }
    None
}

fn failed(state: &mut State, route: &Route, fields: Fields) -> Option<()> {
    for frame in state
        .tab(route.tab)
        .into_iter()
        .flat_map(|tab| tab.frames.values_mut())
    {
        if matches!(&frame.loading, Loading::Fetching { loader, .. } if *loader == fields.request_id)
        {
            // Unless it was cancelled, the browser's error page comes next.
            frame.loading = if fields.canceled {
                Loading::Idle
            } else {
                Loading::Requested(Instant::now())
            };
        }
    }
    let reason = [fields.error_text.as_str(), &fields.error_message].concat();
    let opening = state
        .tab(route.tab)
        .is_some_and(|tab| tab.opening.is_some() && tab.target == route.target);
    let had_answer = state
        .traffic
        .latest(&fields.request_id)
        .is_some_and(|record| record.request.status.is_some());
    // A body that the page does not want is cancelled, which is no failure.
    end(
        state,
        &fields,
        if fields.canceled && had_answer {
            RequestState::Done
        } else {
            RequestState::Failed(reason.clone())
        },
    );
    let request = &state.traffic.latest(&fields.request_id)?.request;
    // `open` and the policy each give a line of their own.
    let said_elsewhere =
        (opening && request.kind == "document") || reason.contains("BLOCKED_BY_CLIENT");
    if !fields.canceled && !said_elsewhere && !is_favicon(request) {
        let (rank, line) = (
            rank(request),
            format!(
                "Request failed: {} ({reason})",
                label(&request.method, &request.url)
            ),
        );
        state.notes.add(rank, line);
    }
    None
}

fn end(state: &mut State, fields: &Fields, how: RequestState) -> Option<()> {
    state.cause.awaited.remove(&fields.request_id);
    let record = state
        .traffic
        .latest(&fields.request_id)
        .filter(|record| record.request.state == RequestState::Pending)?;
    record.request.state = how;
    record.request.duration_ms =
        (record.started > 0.0).then_some(((fields.timestamp - record.started) * 1000.0) as u32);
    None
}

fn label(method: &str, url: &str) -> String {
    format!("{method} {}", clip(url, 150))
}

fn rank(request: &Request) -> Rank {
    if request.kind == "document" {
        Rank::Status
    } else {
        Rank::Request
    }
}

/// The browser asks for it by itself, and most local apps have none.
fn is_favicon(request: &Request) -> bool {
    request.kind == "other" && request.url.ends_with("/favicon.ico")
}
