//! Requests: what an action waits for, the lines about failures, and the events about each.

use std::collections::BTreeMap;

use serde::Deserialize;
use tabwarden_text::clip;
use tokio::time::Instant;

use super::writes;
use crate::cdp::CdpEvent;
use crate::events::{Bodies, Event, Headers, RequestChange, SentRequest};
use crate::page::cause::{Awaited, Cause};
use crate::page::error_body::{self, Failure};
use crate::page::load_failure::LoadFailure;
use crate::page::requests::OpenRequest;
use crate::page::state::Loading;
use crate::page::targets::Route;
use crate::page::writes::{Outcome, end_write};
use crate::page::{cache, marks};
use crate::view::Sites;

const MAX_URL_CHARS: usize = 2000;
/// A larger one is fetched from the browser when it is wanted.
const MAX_KEPT_BODY_BYTES: usize = 8 << 10;
/// Of a method or a header.
const MAX_NAME_CHARS: usize = 100;
const MAX_HEADERS: usize = 100;
const MAX_HEADER_CHARS: usize = 500;
const CREDENTIAL_WORDS: [&str; 9] = [
    "cookie",
    "authorization",
    "token",
    "secret",
    "api-key",
    "apikey",
    "password",
    "session",
    "csrf",
];

type RawHeaders = BTreeMap<String, String>;

/// The fields of all the events about one request. Each event has only some.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Fields {
    request_id: String,
    frame_id: Option<String>,
    timestamp: f64,
    r#type: String,
    url: String,
    initiator: Initiator,
    request: Option<Sent>,
    response: Option<Answer>,
    redirect_response: Option<Answer>,
    headers: RawHeaders,
    error_text: String,
    error_message: String,
    canceled: bool,
    blocked_reason: Option<String>,
    cors_error_status: CorsError,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CorsError {
    cors_error: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Initiator {
    r#type: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Sent {
    pub url: String,
    pub method: String,
    pub headers: RawHeaders,
    pub post_data: Option<String>,
    pub has_post_data: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Answer {
    url: String,
    status: u16,
    status_text: String,
    mime_type: String,
    from_service_worker: bool,
    headers: RawHeaders,
}

pub fn handle(route: &Route, event: &CdpEvent<'_>) -> Option<()> {
    let apply: fn(&Route, Fields) -> Option<()> = match event.method {
        "Network.requestWillBeSent" => sent,
        "Network.webSocketCreated" => |route, fields| {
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
            sent(route, fields)
        },
        "Network.requestWillBeSentExtraInfo" => |route, fields| {
            let change = RequestChange::SentHeaders(headers(route, fields.headers));
            emit(route, &fields.request_id, change)
        },
        "Network.responseReceived" | "Network.webSocketHandshakeResponseReceived" => answered,
        "Network.dataReceived" => |route, fields| {
            route.pages.update(|state| {
                let request = state.requests.get(&fields.request_id)?;
                (request.parts, request.last_part) = (request.parts + 1, Instant::now());
                *state
                    .cause
                    .awaited
                    .get_mut(&fields.request_id)?
                    .answered
                    .as_mut()? = Instant::now();
                None
            })
        },
        "Network.loadingFinished" | "Network.webSocketClosed" => {
            |route, fields| end(route, &fields, None)
        }
        "Network.loadingFailed" | "Network.webSocketFrameError" => failed,
        _ => return None,
    };
    apply(route, event.parse()?)
}

fn emit(route: &Route, id: &str, change: RequestChange) -> Option<()> {
    route.pages.emit(&Event::Request {
        id: id.into(),
        change,
    });
    None
}

fn sent(route: &Route, mut fields: Fields) -> Option<()> {
    let sent = fields.request.take()?;
    if !sent.url.starts_with("http") && !sent.url.starts_with("ws") {
        return local_script(route, &fields, &sent);
    }
    let (id, masker) = (&fields.request_id, &route.pages.masker);
    if let Some(redirect) = fields.redirect_response.take() {
        end_write(&route.pages, id, &Outcome::Answered(redirect.status));
        let (status, headers) = (redirect.status, headers(route, redirect.headers));
        emit(
            route,
            id,
            RequestChange::Answered {
                status,
                headers,
                bodies: None,
            },
        );
        end(route, &fields, None);
    }
    if matches!(&*fields.r#type, "Fetch" | "XHR") && !route.pages.policy.judges_requests() {
        writes::started(route, id, &sent, route.site(fields.frame_id.as_deref()));
    }
    let sites = Sites::of(
        senders(route, &fields)
            .into_iter()
            .chain([sent.url.clone()]),
    );
    let mut request = OpenRequest {
        id: id.clone(),
        number: 0,
        session: route.link.session().map(String::from),
        sites: sites.clone(),
        method: clip(&sent.method, MAX_NAME_CHARS),
        url: sent.url.clone(),
        kind: fields.r#type.to_lowercase(),
        is_answered: false,
        document: None,
        by_input: false,
        is_stream: fields.r#type == "EventSource",
        parts: 0,
        last_part: Instant::now(),
        mark: None,
    };
    let change = RequestChange::Sent(Box::new(SentRequest {
        url: masker.text(sites.clone(), &sent.url, MAX_URL_CHARS),
        kind: request.kind.clone(),
        headers: headers(route, sent.headers),
        has_body: sent.has_post_data,
        body: sent
            .post_data
            .as_ref()
            .filter(|body| body.len() <= MAX_KEPT_BODY_BYTES)
            .map(|body| masker.text(sites.clone(), body, usize::MAX)),
        bodies: bodies(route, id, sites),
        method: request.method.clone(),
        at: fields.timestamp,
    }));
    // First, since a route may mark the request as soon as it is known.
    emit(route, id, change);
    let routed = route.pages.update(|state| {
        if request.kind == "ping" {
            state.cause.beacon(id, false);
        }
        // These are the kinds whose arrival changes what a page says.
        if matches!(
            request.kind.as_str(),
            "fetch" | "xhr" | "script" | "stylesheet" | "eventsource"
        ) {
            let signature = Cause::signature(&request.method, &sent.url, sent.post_data.as_deref());
            state.cause.started(id, signature, awaited(route, &fields));
        }
        request.document = state.tab(route.tab).map(|tab| tab.main().document);
        request.by_input =
            state.cause.triggers.input_began().is_some() && state.cause.awaited.contains_key(id);
        state.requests.add(request);
        marks::catch_up(state, masker, id)
    });
    routed.map(|effect| marks::announce(&route.pages, id, effect))
}

/// Input waits for a script at a `blob:` or `data:` URL, which may be that of a worker that it starts.
fn local_script(route: &Route, fields: &Fields, sent: &Sent) -> Option<()> {
    let is_inline = sent.url.starts_with("blob:") || sent.url.starts_with("data:");
    (is_inline && fields.r#type == "Script").then_some(())?;
    route.pages.update(|state| {
        state.cause.triggers.input_began()?;
        let signature = Cause::signature(&sent.method, &sent.url, None);
        (state.cause).started(&fields.request_id, signature, awaited(route, fields));
        None
    })
}

fn awaited(route: &Route, fields: &Fields) -> Awaited {
    // Its server may send no headers until it has an event.
    let is_stream = fields.r#type == "EventSource";
    Awaited {
        tab: route.tab,
        frame: (fields.frame_id.clone()).unwrap_or_else(|| route.target.clone()),
        answered: is_stream.then(Instant::now),
        is_stream,
    }
}

/// The sites that may have written a request.
fn senders(route: &Route, fields: &Fields) -> Vec<String> {
    let is_callers = fields.r#type == "Document"
        && fields.initiator.r#type == "other"
        && (route.pages.lock().tab(route.tab)).is_some_and(|tab| tab.is_navigation_requested);
    match &fields.frame_id {
        _ if is_callers => Vec::new(),
        Some(frame) => vec![route.site(Some(frame))],
        None => route.sites(),
    }
}

fn answered(route: &Route, fields: Fields) -> Option<()> {
    let (id, answer) = (&fields.request_id, fields.response?);
    cache::note_response(route, &answer.url, &answer.headers);
    // What a service worker passes on is a request of its own.
    let outcome = match answer.from_service_worker {
        true => Outcome::Stayed,
        false => Outcome::Answered(answer.status),
    };
    end_write(&route.pages, id, &outcome);
    let is_stream = answer.mime_type == "text/event-stream";
    let mut failure = None;
    let sites = route.pages.update(|state| {
        if let Some(frame) = fields
            .frame_id
            .as_ref()
            .filter(|_| fields.r#type == "Document")
        {
            marks::document_answered(state, id, frame);
        }
        if let Some(awaited) = state
            .cause
            .awaited
            .get_mut(id)
            .filter(|_| fields.r#type == "Fetch" || is_stream)
        {
            awaited.is_stream |= is_stream;
            awaited.answered = Some(Instant::now());
        }
        let request = state.requests.get(id)?;
        request.is_answered = true;
        request.is_stream |= is_stream;
        let sites = request.sites.clone();
        if let Some(rank) = request.failure_rank().filter(|_| answer.status >= 400) {
            let status = format!("{} {}", answer.status, answer.status_text);
            let line =
                request.failure_line(&format!("HTTP {}", status.trim_end()), &route.pages.masker);
            // A document's body is its page, and the browser keeps none of a failed script or image.
            let has_body = matches!(&*request.kind, "fetch" | "xhr") && request.method != "HEAD";
            state.notes.add(rank, line.clone());
            failure = Some(line).filter(|line| has_body && state.notes.wants_detail(line));
        }
        Some(sites)
    })?;
    if let Some(line) = failure {
        let failure = Failure {
            line,
            bodies: bodies(route, id, sites.clone()),
            status_text: answer.status_text,
            is_html: answer.mime_type.contains("html"),
        };
        error_body::add(&route.pages, failure);
    }
    let change = RequestChange::Answered {
        status: answer.status,
        headers: headers(route, answer.headers),
        bodies: Some(bodies(route, id, sites)),
    };
    emit(route, id, change)
}

fn failed(route: &Route, fields: Fields) -> Option<()> {
    let reason = [fields.error_text.as_str(), &fields.error_message].concat();
    let cors = &fields.cors_error_status.cors_error;
    let is_stopped = fields.blocked_reason.is_some()
        || cors.contains("Preflight")
        || cors.contains("Disallowed");
    let outcome = if is_stopped {
        Outcome::Stayed
    } else {
        Outcome::of_error(&reason)
    };
    end_write(&route.pages, &fields.request_id, &outcome);
    let is_failure = route.pages.update(|state| {
        let mut is_opening = false;
        if let Some(tab) = state.tab(route.tab) {
            is_opening = tab.opening.is_some() && tab.target == route.target;
            for frame in tab.frames.values_mut() {
                if matches!(&frame.loading, Loading::Fetching { loader, .. } if *loader == fields.request_id) {
                    frame.failure = Some(LoadFailure::from_code(&fields.error_text));
                    // Unless it was cancelled, the browser's error page comes next.
                    frame.loading = match fields.canceled {
                        true => Loading::Idle,
                        false => Loading::Requested(Instant::now()),
                    };
                }
            }
        }
        let request = state.requests.get(&fields.request_id)?;
        // A body that the page does not want is cancelled, which is no failure.
        let is_failure = !(fields.canceled && request.is_answered);
        // Opening a URL and the policy each report their own.
        let is_said_elsewhere = (is_opening && request.kind == "document")
            || LoadFailure::from_code(&fields.error_text) == LoadFailure::Blocked;
        if let Some(rank) = request.failure_rank().filter(|_| !fields.canceled && !is_said_elsewhere) {
            let line = request.failure_line("Request failed", &route.pages.masker);
            state.notes.add(rank, line.words(format!(" ({reason})")));
        }
        Some(is_failure)
    });
    end(route, &fields, is_failure.unwrap_or(true).then_some(reason))
}

fn end(route: &Route, fields: &Fields, failure: Option<String>) -> Option<()> {
    emit(
        route,
        &fields.request_id,
        RequestChange::Ended {
            at: fields.timestamp,
            failure,
        },
    );
    route.pages.update(|state| {
        state.cause.awaited.remove(&fields.request_id);
        state.cause.beacons.remove(&fields.request_id);
        state.requests.remove(&fields.request_id).map(drop)
    })
}

fn bodies(route: &Route, id: &str, sites: Sites) -> Bodies {
    Bodies {
        link: route.link.clone(),
        id: id.into(),
        sites,
        masker: route.pages.masker.clone(),
    }
}

/// Credentials are masked on the way in, so they are never stored.
fn headers(route: &Route, headers: RawHeaders) -> Headers {
    let keep = |(name, value): (String, String)| {
        let lower = name.to_ascii_lowercase();
        let value = match CREDENTIAL_WORDS.iter().any(|word| lower.contains(word)) {
            true => "[masked]".to_owned(),
            false => clip(&route.pages.masker.mask(&value), MAX_HEADER_CHARS),
        };
        (clip(&name, MAX_NAME_CHARS), value)
    };
    headers.into_iter().take(MAX_HEADERS).map(keep).collect()
}
