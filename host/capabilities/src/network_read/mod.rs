//! `network-read`: the session's requests.

mod log;

use tabwarden_access::{Body, Error, Intent, Permit, Routed, cap};

use self::log::Record;
pub use self::log::RequestLog;
use crate::bindings::wit::network_read as wit;
use crate::imports::{Imports, Reply};

impl wit::Host for Imports {
    async fn requests(&mut self) -> Reply<wit::Traffic> {
        self.import(|access| async move {
            let permit = access
                .authorize::<cap::NetworkRead>(Intent::default())
                .await?;
            permit.mark_used();
            let (requests, dropped) = permit
                .state::<RequestLog>()
                .recent(|record| shown(record, &permit));
            Ok(wit::Traffic { requests, dropped })
        })
        .await
    }

    async fn details(&mut self, id: u32) -> Reply<wit::Exchange> {
        self.import(|access| async move {
            let permit = access
                .authorize::<cap::NetworkRead>(Intent::default())
                .await?;
            permit.mark_used();
            let record = permit.state::<RequestLog>().get(id);
            let Some((request, record)) =
                record.and_then(|record| Some((shown(&record, &permit)?, record)))
            else {
                return Err(Error::Invalid(format!(
                    "There is no request {id} in the log. List the requests to see their ids."
                )));
            };
            Ok(wit::Exchange {
                request,
                request_body: request_body(&record, &permit).await,
                response_body: response_body(&record, &permit).await,
                request_headers: record.sent.headers,
                response_headers: record.response_headers,
            })
        })
        .await
    }

    async fn routed(&mut self) -> Reply<Vec<(u32, wit::Routing)>> {
        self.import(|access| async move {
            let permit = access
                .authorize::<cap::NetworkRead>(Intent::default())
                .await?;
            let (routed, _) = permit.state::<RequestLog>().recent(|record| {
                let routing = match record.routed? {
                    Routed::Mocked => wit::Routing::Mocked,
                    Routed::Delayed => wit::Routing::Delayed,
                    Routed::Aborted => wit::Routing::Aborted,
                };
                (record.sent.url.read(&permit)).map(|_| (record.number, routing))
            });
            Ok(routed)
        })
        .await
    }
}

fn shown(record: &Record, permit: &Permit<cap::NetworkRead>) -> Option<wit::Request> {
    Some(wit::Request {
        url: record.sent.url.read(permit)?.into(),
        id: record.number,
        method: record.sent.method.clone(),
        kind: record.sent.kind.clone(),
        status: record.status,
        state: record.progress.clone(),
        duration_ms: record.duration_ms,
    })
}

async fn request_body(
    Record { sent, .. }: &Record,
    permit: &Permit<cap::NetworkRead>,
) -> wit::Body {
    match &sent.body {
        Some(body) => convert(body.read(permit).map(|text| Body::Text(text.into()))),
        None if sent.has_body => convert(sent.bodies.of_request(permit).await),
        None => wit::Body::Empty,
    }
}

async fn response_body(record: &Record, permit: &Permit<cap::NetworkRead>) -> wit::Body {
    match &record.progress {
        _ if record.redirected || record.sent.kind == "websocket" => wit::Body::Empty,
        wit::State::Failed(reason) => wit::Body::Unavailable(reason.clone()),
        progress => match record.sent.bodies.of_response(permit).await {
            None if matches!(progress, wit::State::Pending) => {
                wit::Body::Unavailable("it has not finished, or the page has not read it".into())
            }
            body => convert(body),
        },
    }
}

fn convert(body: Option<Body>) -> wit::Body {
    match body {
        Some(Body::Text(text)) if text.is_empty() => wit::Body::Empty,
        Some(Body::Text(text)) => wit::Body::Text(text),
        Some(Body::Binary(bytes)) => wit::Body::Binary(bytes),
        None => wit::Body::Unavailable("the browser no longer has it".into()),
    }
}
