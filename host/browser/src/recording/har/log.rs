//! The requests of a HAR as the browser reports them, before they are masked.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Deserialize;
use serde_json::Value;

use crate::cdp::{CdpEvent, Link};
use crate::events::{RequestChange, Routed};

pub const MAX_ENTRIES: usize = 5000;
pub const MAX_BYTES: usize = 100 << 20;
/// The browser keeps no larger one.
pub const MAX_BODY_BYTES: usize = 8 << 20;
/// What an item counts for against [`MAX_BYTES`], besides its text.
const OVERHEAD_BYTES: usize = 100;

pub type Headers = BTreeMap<String, String>;

#[derive(Default)]
pub struct Log {
    /// One for each hop of a redirect.
    pub entries: Vec<Entry>,
    /// By the browser's id, which the hops share.
    pub chains: HashMap<String, Chain>,
    pub withheld: usize,
    pub withheld_origins: BTreeSet<String>,
    pub bytes: usize,
}

#[derive(Default)]
pub struct Chain {
    /// The entry of the hop that is under way.
    current: Option<usize>,
    /// How many of the hops before it went to the network.
    wire_hops: usize,
    /// The headers on the wire, with cookies, for each hop that went there. They come in order,
    /// and early or late.
    pub sent_headers: Vec<Headers>,
    pub received_headers: Vec<Headers>,
    has_withheld_hop: bool,
    /// Whether the session has reported a hop that has no entry yet.
    is_between_hops: bool,
    early_route: Option<Routed>,
}

pub struct Entry {
    pub id: String,
    pub link: Link,
    /// Its place in its chain's headers. None if it did not go to the network.
    pub wire_hop: Option<usize>,
    pub kind: String,
    pub request: Request,
    pub request_body: Body,
    pub response: Option<Response>,
    pub response_body: Body,
    /// Seconds since 1970.
    pub wall_time: f64,
    /// Seconds, on the browser's clock.
    pub sent_at: f64,
    pub ended_at: Option<f64>,
    pub failure: Option<String>,
    pub routed: Option<Routed>,
    /// Of the response's body, decoded.
    pub size: usize,
    /// Its size when what had come of it was last asked for.
    pub size_asked_for: usize,
    /// Whether the body is what had come before the response ended.
    pub is_unfinished: bool,
    pub transfer_size: Option<f64>,
    pub messages: Vec<Message>,
}

pub enum Body {
    Empty,
    Text(String),
    Base64(String),
    TooLarge,
    /// It has not come, or the browser no longer had it.
    Missing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Request,
    Response,
    ResponseSoFar,
}

/// Of a WebSocket.
pub struct Message {
    pub is_sent: bool,
    pub at: f64,
    /// None for a binary one.
    pub text: Option<String>,
}

/// The fields of all the events about one request. Each event has only some.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Fields {
    pub request_id: String,
    pub request: Option<Request>,
    url: String,
    r#type: String,
    timestamp: f64,
    wall_time: f64,
    response: Option<Response>,
    redirect_response: Option<Response>,
    has_extra_info: bool,
    redirect_has_extra_info: bool,
    headers: Headers,
    data_length: usize,
    encoded_data_length: f64,
    error_text: String,
    error_message: String,
    canceled: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Request {
    pub url: String,
    pub method: String,
    pub headers: Headers,
    pub post_data: Option<String>,
    has_post_data: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Response {
    pub status: u16,
    pub status_text: String,
    pub mime_type: String,
    pub protocol: String,
    pub headers: Headers,
    #[serde(rename = "remoteIPAddress")]
    pub address: String,
    pub timing: Value,
    pub from_disk_cache: bool,
    pub from_service_worker: bool,
    /// A WebSocket's message comes under the same name.
    opcode: u8,
    payload_data: String,
}

impl Fields {
    pub fn of_socket(self) -> Self {
        let request = Request {
            url: self.url.clone(),
            method: "GET".into(),
            ..Request::default()
        };
        Self {
            r#type: "WebSocket".into(),
            request: Some(request),
            wall_time: jiff::Timestamp::now().as_duration().as_secs_f64(),
            ..self
        }
    }
}

fn size_of(headers: &Headers) -> usize {
    let sizes = headers.iter().map(|(name, value)| name.len() + value.len());
    OVERHEAD_BYTES + sizes.sum::<usize>()
}

impl Log {
    /// Returns the new entry's index.
    pub fn add(&mut self, link: &Link, mut request: Request, fields: Fields) -> usize {
        let chain = self.chains.entry(fields.request_id.clone()).or_default();
        let request_body = match request.post_data.take() {
            Some(body) => Body::Text(body),
            None if request.has_post_data => Body::Missing,
            None => Body::Empty,
        };
        if let Body::Text(body) = &request_body {
            self.bytes += body.len();
        }
        self.bytes += request.url.len() + size_of(&request.headers);
        (chain.current, chain.is_between_hops) = (Some(self.entries.len()), false);
        self.entries.push(Entry {
            id: fields.request_id,
            link: link.clone(),
            wire_hop: Some(chain.wire_hops),
            kind: fields.r#type.to_lowercase(),
            request,
            request_body,
            response: None,
            response_body: Body::Empty,
            wall_time: fields.wall_time,
            sent_at: fields.timestamp,
            ended_at: None,
            failure: None,
            routed: chain.early_route.take(),
            size: 0,
            size_asked_for: 0,
            is_unfinished: false,
            transfer_size: None,
            messages: Vec::new(),
        });
        self.entries.len() - 1
    }

    /// Ends the hop before a request, if there was one.
    pub fn redirected(&mut self, fields: &mut Fields) -> Option<()> {
        let response = fields.redirect_response.take()?;
        let chain = self.chains.get_mut(&fields.request_id)?;
        chain.wire_hops += usize::from(fields.redirect_has_extra_info);
        let entry = &mut self.entries[chain.current.take()?];
        entry.wire_hop.take_if(|_| !fields.redirect_has_extra_info);
        self.bytes += size_of(&response.headers);
        (entry.response, entry.ended_at) = (Some(response), Some(fields.timestamp));
        None
    }

    /// `origin` is the request's own, if that is why it is withheld.
    pub fn withhold(&mut self, id: &str, origin: Option<String>) {
        let chain = Chain {
            has_withheld_hop: true,
            ..Chain::default()
        };
        self.chains.insert(id.into(), chain);
        self.withheld += 1;
        self.withheld_origins.extend(origin);
        self.bytes += OVERHEAD_BYTES;
    }

    /// Takes one of the session's events. Those of a new hop come ahead of the browser's message.
    pub fn follow(&mut self, id: &str, change: &RequestChange) {
        match change {
            RequestChange::Sent(_) => {
                self.chains.entry(id.into()).or_default().is_between_hops = true;
            }
            RequestChange::Routed(routed) if let Some(chain) = self.chains.get_mut(id) => {
                match chain.current.filter(|_| !chain.is_between_hops) {
                    Some(index) => self.entries[index].routed = Some(*routed),
                    None => chain.early_route = Some(*routed),
                }
            }
            _ => {}
        }
    }

    /// Takes an event of the `Network` domain. Returns the entry whose body can now be fetched.
    pub fn apply(&mut self, name: &str, event: &CdpEvent<'_>) -> Option<usize> {
        let fields: Fields = event.parse()?;
        if let "requestWillBeSentExtraInfo" | "responseReceivedExtraInfo" = name {
            let chain = self.chains.entry(fields.request_id).or_default();
            if !chain.has_withheld_hop {
                self.bytes += size_of(&fields.headers);
                match name.starts_with("request") {
                    true => chain.sent_headers.push(fields.headers),
                    false => chain.received_headers.push(fields.headers),
                }
            }
            return None;
        }
        let index = self.chains.get(&fields.request_id)?.current?;
        let entry = &mut self.entries[index];
        match name {
            "responseReceived" | "webSocketHandshakeResponseReceived" => {
                let response = fields.response?;
                let is_empty = matches!(response.status, 101 | 204 | 205 | 304);
                if !is_empty && entry.request.method != "HEAD" && entry.kind != "preflight" {
                    entry.response_body = Body::Missing;
                }
                if entry.kind == "websocket" {
                    entry.ended_at = Some(fields.timestamp);
                }
                entry.wire_hop.take_if(|_| !fields.has_extra_info);
                self.bytes += size_of(&response.headers);
                entry.response = Some(response);
            }
            "webSocketWillSendHandshakeRequest" => {
                (entry.sent_at, entry.wall_time) = (fields.timestamp, fields.wall_time);
                entry.request.headers = fields.request?.headers;
            }
            "webSocketFrameSent" | "webSocketFrameReceived" => {
                let frame = fields.response?;
                let text = Some(frame.payload_data).filter(|_| frame.opcode == 1);
                self.bytes += OVERHEAD_BYTES + text.as_ref().map_or(0, String::len);
                entry.messages.push(Message {
                    is_sent: name.ends_with("Sent"),
                    at: fields.timestamp,
                    text,
                });
            }
            "dataReceived" => entry.size += fields.data_length,
            "loadingFinished" => {
                entry.ended_at = Some(fields.timestamp);
                entry.transfer_size = Some(fields.encoded_data_length);
                return (!matches!(entry.response_body, Body::Empty)).then_some(index);
            }
            "loadingFailed" | "webSocketFrameError" => {
                entry.ended_at = Some(fields.timestamp);
                // A body that the page does not want is cancelled, which is no failure.
                if !(fields.canceled && entry.response.is_some()) {
                    entry.failure = Some(fields.error_text + &fields.error_message);
                }
                return matches!(entry.response_body, Body::Missing).then_some(index);
            }
            _ => {}
        }
        None
    }

    pub fn keep_body(&mut self, index: usize, side: Side, body: String, is_base64: bool) {
        let size = match is_base64 {
            true => body.len() / 4 * 3,
            false => body.len(),
        };
        let entry = &mut self.entries[index];
        let place = match side {
            Side::Request => &mut entry.request_body,
            // The browser answers so for a body that the page has not read.
            Side::Response if body.is_empty() && entry.transfer_size.is_none() => return,
            Side::ResponseSoFar if body.is_empty() || entry.transfer_size.is_some() => return,
            Side::Response | Side::ResponseSoFar => {
                entry.is_unfinished = side == Side::ResponseSoFar;
                &mut entry.response_body
            }
        };
        if size > MAX_BODY_BYTES {
            return *place = Body::TooLarge;
        }
        if let Body::Base64(earlier) = place {
            self.bytes -= earlier.len();
        }
        self.bytes += body.len();
        *place = match is_base64 {
            _ if self.bytes > MAX_BYTES => Body::Missing,
            true => Body::Base64(body),
            false => Body::Text(body),
        };
    }
}
