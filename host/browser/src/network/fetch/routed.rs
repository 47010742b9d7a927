//! Applies a session's routes to a request that the policy has let through.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tabwarden_cdp::fetch::{FailRequestParams, FulfillRequestParams, HeaderEntry};
use tabwarden_cdp::network::ErrorReason;
use tabwarden_policy::is_localhost_to_browser;
use tabwarden_text::line;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use ureq::http::StatusCode;

use super::local_network;
use super::paused::Paused;
use super::sent::Admitted;
use crate::cdp::Link;
use crate::events::Routed;
use crate::hooks::Purpose;
use crate::notes::{Line, Rank};
use crate::page::marks::{self, Mark};
use crate::page::{Pages, Write};
use crate::routes::{Answer, Declined, Entry, Mock, Routes, Usage};
use crate::view::{Sites, origin_of};

const MAX_NAME_CHARS: usize = 120;
/// A page can report a request a moment after it was paused.
const REPORT_TIMEOUT: Duration = Duration::from_millis(500);

/// What is left to do with a request.
pub enum Next {
    Nothing,
    /// With the delay to wait for first.
    Release(Option<Delay>),
}

pub struct Delay {
    time: Duration,
    /// Cancelled when the time is up, or the route is removed.
    pub over: CancellationToken,
}

impl Delay {
    pub async fn wait(&self) {
        let _ = timeout(self.time, self.over.cancelled()).await;
        self.over.cancel();
    }
}

/// The routes that match, newest first. A preflight goes by the request that it asks for.
pub fn matching(pages: &Pages, paused: &Paused) -> Vec<Arc<Entry>> {
    let routes = pages.subscriber::<Routes>();
    if routes.is_empty() {
        return Vec::new();
    }
    let method = (paused.header("access-control-request-method")).unwrap_or(paused.method());
    routes.matching(method, &pages.masker.mask(paused.url()))
}

pub async fn apply(link: &Link, paused: &Paused, admitted: &Admitted) -> Next {
    let (pages, write) = (&admitted.pages, &admitted.write);
    let Some((route, usage)) = choose(pages, paused, write).await else {
        return Next::Release(None);
    };
    let (rule, id) = (&route.rule, paused.request_id.clone());
    if paused.purpose() == Purpose::Preflight {
        return answer_preflight(link, pages, paused, &route);
    }
    route.hits.fetch_add(1, Ordering::Relaxed);
    route.guard.applied(&route, &write.outgoing, usage);
    // The line about a failed `fetch` has the mark, and one line is enough.
    let fails = rule
        .mock()
        .map_or(rule.effect() == Routed::Aborted, |it| it.status() >= 400);
    let is_told = fails && rule.delay.is_zero() && paused.is_fetch() && paused.network_id.is_some();
    if !(is_told && route.guard.shows_failure(&write.outgoing)) {
        note(pages, write, &route, &rule.outcome());
    }

    let delay = (!rule.delay.is_zero()).then(|| Delay {
        time: rule.delay,
        over: route.removed.child_token(),
    });
    let mark = Mark {
        effect: rule.effect(),
        outcome: rule.outcome(),
        delay: delay.as_ref().map(|delay| delay.over.clone()),
    };
    if rule.effect() != Routed::Delayed && admitted.is_followed && admitted.is_shown() {
        pages.update(|state| state.notes.push(write.kept_by_route(&pages.masker, &mark)));
    }
    set_mark(pages, paused, mark);
    if let (Some(delay), Answer::Mock(_) | Answer::Abort) = (&delay, &rule.answer) {
        delay.wait().await;
    }
    let url = &write.outgoing.request.url;
    // A page that really came from this machine could call every local server anyway.
    if rule.mock().is_some() && usage == Usage::Document && is_localhost_to_browser(url) {
        local_network::allow(link, pages, &origin_of(url.as_str())).await;
    }
    match &rule.answer {
        Answer::Mock(mock) => link.fire(response(paused, mock)),
        Answer::Abort => link.fire(FailRequestParams::new(id, ErrorReason::Failed)),
        Answer::Forward => return Next::Release(delay),
    }
    Next::Nothing
}

/// The newest route that matches and may apply.
async fn choose(pages: &Pages, paused: &Paused, write: &Write) -> Option<(Arc<Entry>, Usage)> {
    let routes = matching(pages, paused);
    routes.first()?;
    let usage = usage(pages, paused).await;
    let may_apply = |route: &Arc<Entry>| match route.guard.check(route, &write.outgoing, usage) {
        Ok(()) => true,
        Err(Declined::Because(why)) if paused.purpose() != Purpose::Preflight => {
            route.skipped.fetch_add(1, Ordering::Relaxed);
            note(pages, write, route, &format!("not applied, since {why}"));
            false
        }
        Err(_) => false,
    };
    Some((routes.into_iter().find(may_apply)?, usage))
}

async fn usage(pages: &Pages, paused: &Paused) -> Usage {
    let accepts = |start| {
        paused
            .header("accept")
            .is_some_and(|it| it.starts_with(start))
    };
    match paused.resource_type() {
        "Document" => Usage::Document,
        // What is fetched ahead may be used for anything.
        _ if paused.header("sec-purpose").is_some() => Usage::Script,
        "Stylesheet" => Usage::Stylesheet,
        "XHR" | "Fetch" | "EventSource" | "Preflight" | "Ping" | "CSPViolationReport" | "Image"
        | "Media" | "Font" | "TextTrack" | "Manifest" => Usage::Data,
        "Other" if accepts("application/json") || accepts("image/") => Usage::Data,
        "Other" if is_preloaded_data(pages, paused).await => Usage::Data,
        _ => Usage::Script,
    }
}

/// When paused, `<link rel=preload as=fetch>` looks like a worker. Its page's report tells them apart.
async fn is_preloaded_data(pages: &Pages, paused: &Paused) -> bool {
    let Some(id) = &paused.network_id else {
        return false;
    };
    let is_other = pages.until(|state| Some(state.requests.get(id)?.kind == "other"));
    timeout(REPORT_TIMEOUT, is_other).await.unwrap_or(false)
}

/// A request that will never leave needs no consent from its server, which may not exist yet.
fn answer_preflight(link: &Link, pages: &Pages, paused: &Paused, route: &Entry) -> Next {
    if route.rule.effect() == Routed::Delayed {
        return Next::Release(None);
    }
    let mark = Mark {
        effect: Routed::Mocked,
        outcome: String::new(),
        delay: None,
    };
    set_mark(pages, paused, mark);
    link.fire(preflight_response(paused));
    Next::Nothing
}

/// Allows whatever the preflight asks for.
pub fn preflight_response(paused: &Paused) -> FulfillRequestParams {
    let asked = |name| paused.header(name).unwrap_or_default();
    let headers = [
        ("access-control-allow-origin", asked("origin")),
        (
            "access-control-allow-methods",
            asked("access-control-request-method"),
        ),
        (
            "access-control-allow-headers",
            asked("access-control-request-headers"),
        ),
        ("access-control-allow-credentials", "true"),
        // The consent must not outlast the route.
        ("access-control-max-age", "0"),
    ];
    FulfillRequestParams {
        response_headers: Some(headers.map(|(name, it)| HeaderEntry::new(name, it)).into()),
        body: Some(String::new().into()),
        ..FulfillRequestParams::new(paused.request_id.clone(), 204)
    }
}

fn response(paused: &Paused, mock: &Mock) -> FulfillRequestParams {
    let headers = mock.headers_for(paused.header("origin")).into_iter();
    let status = StatusCode::from_u16(mock.status()).ok();
    let phrase = status.and_then(|status| status.canonical_reason());
    let body = if paused.method() == "HEAD" {
        ""
    } else {
        mock.body()
    };
    FulfillRequestParams {
        response_headers: Some(
            headers
                .map(|(name, it)| HeaderEntry::new(name, it))
                .collect(),
        ),
        body: Some(BASE64_STANDARD.encode(body).into()),
        response_phrase: Some(phrase.unwrap_or("Unknown").into()),
        ..FulfillRequestParams::new(paused.request_id.clone(), mock.status())
    }
}

fn set_mark(pages: &Pages, paused: &Paused, mark: Mark) {
    if let Some(id) = &paused.network_id {
        marks::set(pages, id, paused.method(), paused.url(), mark);
    }
}

/// It names the route and not the request, so it takes no right to read requests.
fn note(pages: &Pages, write: &Write, route: &Entry, what: &str) {
    let outgoing = &write.outgoing;
    let sender = outgoing
        .frame_url
        .as_deref()
        .filter(|_| !outgoing.is_requested);
    let sites = Sites::of([outgoing.request.url.as_str()].into_iter().chain(sender));
    let name = line(&pages.masker.mask(&route.rule.name()), MAX_NAME_CHARS);
    let text = pages
        .masker
        .text(sites, &format!("{name}: {what}"), usize::MAX);
    pages.note(Rank::Route, Line::new("Route ").page(text));
}
