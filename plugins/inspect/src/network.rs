//! `browser_network`.

use tabwarden_sdk::network_read::{self, Body, Request, Routing, State};
use tabwarden_sdk::serde_json::{Map, Value};
use tabwarden_sdk::text::{self, clip};
use tabwarden_sdk::{Result, args, budget, json, tool};

use crate::paging::{Pager, cost, shrink};

#[args(omit_empty)]
pub struct Network {
    /// A part of the URL, or a method, a status or a type such as fetch
    filter: Option<String>,
    /// Only failures and HTTP errors
    failed: Option<bool>,
    /// One request, with its headers and bodies
    id: Option<u32>,
    /// Of a long result, from 1
    page: Option<u32>,
}

/// List the session's requests as JSON, or show one. Credentials are masked.
#[tool(needs = [NetworkRead], positional = ["filter"])]
pub fn browser_network(args: Network) -> Result<Value> {
    if let Some(id) = args.id {
        return details(id, args.page);
    }
    let traffic = network_read::requests()?;
    let routed = network_read::routed()?;
    let filter = args.filter.unwrap_or_default().to_ascii_lowercase();
    let wanted = traffic.requests.iter().filter(|request| {
        (matches(request, &filter) || mark(request, &routed).is_some_and(|mark| mark == filter))
            && (args.failed != Some(true) || has_failed(request))
    });
    let mut page = Pager::new(args.page, budget::page_size()).log(
        "requests",
        wanted.map(|request| entry(request, &routed, 300)).collect(),
    )?;
    if traffic.dropped > 0 {
        page["dropped"] = traffic.dropped.into();
    }
    Ok(page)
}

fn matches(request: &Request, filter: &str) -> bool {
    request.url.to_ascii_lowercase().contains(filter)
        || request.method.eq_ignore_ascii_case(filter)
        || request.kind == filter
        || request
            .status
            .is_some_and(|status| filter.parse() == Ok(status))
}

fn has_failed(request: &Request) -> bool {
    matches!(request.state, State::Failed(_)) || request.status.is_some_and(|status| status >= 400)
}

/// The key that says what a route did with the request, if one did anything.
fn mark(request: &Request, routed: &[(u32, Routing)]) -> Option<&'static str> {
    let (_, routing) = routed.iter().find(|(id, _)| *id == request.id)?;
    Some(match routing {
        Routing::Mocked => "mocked",
        Routing::Delayed => "delayed",
        Routing::Aborted => "abortedByRoute",
    })
}

fn entry(request: &Request, routed: &[(u32, Routing)], longest_url: usize) -> Value {
    let mut entry = json!({ "id": request.id, "method": request.method, "url": clip(&request.url, longest_url), "status": request.status, "type": request.kind });
    match (&request.state, request.duration_ms) {
        (State::Pending, _) => entry["pending"] = true.into(),
        (State::Failed(reason), _) => entry["failure"] = reason.as_str().into(),
        (State::Done, Some(duration)) => entry["ms"] = duration.into(),
        (State::Done, None) => {}
    }
    if let Some(mark) = mark(request, routed) {
        entry[mark] = true.into();
    }
    entry
}

/// The response's body is what goes over several pages.
fn details(id: u32, page: Option<u32>) -> Result<Value> {
    let exchange = network_read::details(id)?;
    let size = budget::page_size();
    let mut details = entry(&exchange.request, &network_read::routed()?, usize::MAX);
    details["requestHeaders"] = headers(exchange.request_headers);
    details["requestBody"] = body(exchange.request_body);
    details["responseHeaders"] = headers(exchange.response_headers);
    let (mut details, _) = shrink(details, size / 2);
    let Body::Text(whole) = exchange.response_body else {
        details["responseBody"] = body(exchange.response_body);
        return Ok(details);
    };
    // Timings vary between calls, and must not move the page breaks.
    let pager = Pager::new(
        page,
        size.saturating_sub(cost(&details).next_multiple_of(100)),
    );
    let (part, pages) = pager.text(&whole, text::escaped_cost)?;
    details["responseBody"] = part.into();
    if pages > 1 {
        details["truncated"] = true.into();
        details["page"] = pager.page().into();
        details["pages"] = pages.into();
    }
    Ok(details)
}

/// A header that was sent twice has both values, as HTTP joins them.
fn headers(pairs: Vec<(String, String)>) -> Value {
    let mut headers = Map::new();
    for (name, value) in pairs {
        let joined = headers
            .get(&name)
            .and_then(Value::as_str)
            .map_or(value.clone(), |earlier| format!("{earlier}, {value}"));
        headers.insert(name, joined.into());
    }
    headers.into()
}

fn body(body: Body) -> Value {
    match body {
        Body::Empty => Value::Null,
        Body::Text(text) => text.into(),
        Body::Binary(bytes) => json!({ "binary": true, "bytes": bytes }),
        Body::Unavailable(reason) => json!({ "unavailable": reason }),
    }
}
