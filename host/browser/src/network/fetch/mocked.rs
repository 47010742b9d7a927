//! Takes a request that may leave to a test's [`MockNetwork`].

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tabwarden_cdp::fetch::{FulfillRequestParams, HeaderEntry};
use tabwarden_policy::is_localhost_to_browser;
use ureq::http::StatusCode;
use url::Url;

use super::local_network;
use super::paused::Paused;
use super::routed::{self, Delay};
use super::sent::{self, Admitted};
use crate::cdp::Link;
use crate::hooks::Purpose;
use crate::http::{HttpRequest, HttpResponse};
use crate::page::{Outcome, Pages, end_write};
use crate::routes::{MockNetwork, Mocked};
use crate::view::origin_of;

fn network(pages: &Pages) -> Option<Arc<dyn MockNetwork>> {
    pages.subscriber::<Mocked>().0.get().cloned()
}

/// Whether the request will reach no address. A preflight goes by the request that it asks for.
pub fn is_answered(pages: &Pages, paused: &Paused, url: &Url) -> bool {
    let method = (paused.header("access-control-request-method")).unwrap_or(paused.method());
    network(pages).is_some_and(|network| network.answers(method, url))
}

pub async fn release(
    link: &Link,
    paused: &Paused,
    body: Vec<u8>,
    admitted: Admitted,
    delay: Option<Delay>,
) {
    if let Some(delay) = delay {
        delay.wait().await;
    }
    let (pages, url) = (&admitted.pages, admitted.write.outgoing.request.url.clone());
    let response = match paused.purpose() {
        Purpose::Preflight if is_answered(pages, paused, &url) => {
            return link.fire(routed::preflight_response(paused));
        }
        Purpose::Preflight => None,
        _ => network(pages).and_then(|network| {
            network.answer(HttpRequest {
                method: paused.method().into(),
                url: url.clone(),
                headers: paused.headers(),
                body,
            })
        }),
    };
    let Some(response) = response else {
        return sent::release(link, paused, admitted, None).await;
    };
    // A page that really came from this machine could call every local server anyway.
    if paused.is_document() && is_localhost_to_browser(&url) {
        local_network::allow(link, pages, &origin_of(url.as_str())).await;
    }
    if admitted.is_followed {
        let id = &paused.request_id;
        admitted.write.follow(pages, id, admitted.was_asked);
        end_write(pages, id, &Outcome::Answered(response.status));
    }
    link.fire(fulfilment(paused, response));
}

/// Another origin may read the response, unless that has a CORS header of its own.
fn fulfilment(paused: &Paused, mut response: HttpResponse) -> FulfillRequestParams {
    let names = Vec::from_iter(response.headers.iter().map(|(name, _)| name.as_str()));
    let mut defaults = vec![("cache-control", "no-store".to_owned())];
    if let Some(origin) = paused.header("origin")
        && !names.contains(&"access-control-allow-origin")
    {
        defaults.push(("access-control-allow-origin", origin.into()));
        defaults.push(("access-control-allow-credentials", "true".into()));
        defaults.push(("access-control-expose-headers", names.join(", ")));
    }
    defaults.retain(|(name, value)| !names.contains(name) && !value.is_empty());
    let defaults = (defaults.into_iter()).map(|(name, it)| HeaderEntry::new(name, it));
    let own = (response.headers.into_iter()).map(|(name, it)| HeaderEntry::new(name, it));
    if paused.method() == "HEAD" {
        response.body.clear();
    }
    let status = StatusCode::from_u16(response.status).ok();
    let phrase = status.and_then(|status| status.canonical_reason());
    FulfillRequestParams {
        response_headers: Some(own.chain(defaults).collect()),
        body: Some(BASE64_STANDARD.encode(response.body).into()),
        response_phrase: Some(phrase.unwrap_or("Unknown").into()),
        ..FulfillRequestParams::new(paused.request_id.clone(), response.status)
    }
}
