//! The paths, and the checks that a request passes in order: host and origin, key, size.

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    body::{Body, Bytes},
    extract::{Request, State},
    http::{HeaderValue, Method, StatusCode, header},
    response::{IntoResponse, Response},
    routing::{any, get},
};
use futures::StreamExt;
use serde_json::Value;

use super::{rejected::Rejected, server::Server, sockets::Socket};
use crate::{
    budget::{Budget, Share},
    limits::{MAX_MESSAGE_BYTES, MAX_QUEUED_BYTES},
    mcp::message::Rejection,
};

/// How long a body may take to arrive.
const BODY_TIMEOUT: Duration = Duration::from_secs(30);
/// How long the rest of a refused body is read. Closing at once would reset the connection, and
/// the client would see that and not the refusal.
const DISCARD_BODY_TIMEOUT: Duration = Duration::from_secs(2);

pub fn router(server: Arc<Server>) -> Router {
    Router::new()
        .route("/mcp", any(mcp))
        .route("/mcp/", any(mcp))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .fallback(async || Rejected::new(StatusCode::NOT_FOUND, "The MCP endpoint is /mcp."))
        .with_state(server)
}

/// It reveals nothing of any user, so it accepts any `Host`, as load balancers need.
async fn health(State(server): State<Arc<Server>>) -> (StatusCode, &'static str) {
    if server.is_draining() {
        (StatusCode::SERVICE_UNAVAILABLE, "draining\n")
    } else if server.meter.is_failing() {
        let why = "the ledger cannot be written\n";
        (StatusCode::SERVICE_UNAVAILABLE, why)
    } else {
        (StatusCode::OK, "ok\n")
    }
}

async fn metrics(
    State(server): State<Arc<Server>>,
    request: Request,
) -> Result<Response, Rejected> {
    server.guard.check(request.headers())?;
    let counts = server.host.counts();
    let text = server.metrics.render(&[
        ("sessions", "Open sessions", counts.sessions),
        (
            "calls_in_flight",
            "Calls that run or wait for their session",
            counts.calls,
        ),
        ("plugins", "Loaded plugins", counts.plugins),
        ("connections", "Open connections", server.sockets.count()),
        (
            "ledger_writable",
            "0 while the ledger cannot be written",
            usize::from(!server.meter.is_failing()),
        ),
    ]);
    let text = text.map_err(|_| {
        Rejected::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "Cannot encode the metrics.",
        )
    })?;
    Ok(([(header::CONTENT_TYPE, crate::metrics::CONTENT_TYPE)], text).into_response())
}

async fn mcp(State(server): State<Arc<Server>>, request: Request) -> Response {
    let reject = |rejected: Rejected| {
        server.metrics.rejected(rejected.0.as_u16());
        rejected.into_response()
    };
    if let Err(rejected) = server.guard.check(request.headers()) {
        return reject(rejected);
    }
    let origin = request.headers().get(header::ORIGIN).cloned();
    let mut response = if request.method() == Method::OPTIONS {
        preflight(&request)
    } else {
        answer(&server, request).await.unwrap_or_else(reject)
    };
    let headers = response.headers_mut();
    if let Some(origin) = origin {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        headers.insert(
            header::ACCESS_CONTROL_EXPOSE_HEADERS,
            HeaderValue::from_static("Mcp-Session-Id, WWW-Authenticate"),
        );
        headers.insert(header::VARY, HeaderValue::from_static("Origin"));
    }
    response
}

fn preflight(request: &Request) -> Response {
    let mut response = (
        StatusCode::NO_CONTENT,
        [(header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, DELETE")],
    )
        .into_response();
    if let Some(wanted) = request
        .headers()
        .get(header::ACCESS_CONTROL_REQUEST_HEADERS)
    {
        response
            .headers_mut()
            .insert(header::ACCESS_CONTROL_ALLOW_HEADERS, wanted.clone());
    }
    response
}

async fn answer(server: &Arc<Server>, request: Request) -> Result<Response, Rejected> {
    let endpoint = server.authenticate(request.headers()).await?;
    let (parts, body) = request.into_parts();
    let late = |_| {
        Rejected::new(
            StatusCode::REQUEST_TIMEOUT,
            "The body did not arrive in time. Send it again.",
        )
    };
    let declared = parts
        .headers
        .get(header::CONTENT_LENGTH)
        .and_then(|length| length.to_str().ok()?.parse().ok());
    let reading = read_body(body, declared, &endpoint.bodies);
    let (body, _memory) = (tokio::time::timeout(BODY_TIMEOUT, reading).await).map_err(late)??;
    if let Some(socket) = parts.extensions.get::<Socket>() {
        socket.mark_busy();
    }
    endpoint.handle(parts, body, server.is_draining()).await
}

async fn read_body(
    body: Body,
    declared: Option<usize>,
    budget: &Budget,
) -> Result<(Bytes, Option<Share>), Rejected> {
    let mut chunks = body.into_data_stream();
    let (mut bytes, mut memory) = (Vec::new(), None::<Share>);
    let rejected = loop {
        if declared.unwrap_or(bytes.len()) > MAX_MESSAGE_BYTES {
            let rejection = Rejection::too_large(Value::Null);
            break Rejected(StatusCode::PAYLOAD_TOO_LARGE, rejection.into());
        }
        let Some(chunk) = chunks.next().await else {
            return Ok((bytes.into(), memory));
        };
        let chunk = chunk.map_err(|error| {
            let message = format!("The body was cut short: {error}. Send it again.");
            Rejected::new(StatusCode::BAD_REQUEST, message)
        })?;
        match (budget.take(chunk.len()), &mut memory) {
            (Some(share), Some(held)) => held.merge(share),
            (Some(share), None) => memory = Some(share),
            (None, _) => break too_much_at_once(),
        }
        bytes.extend_from_slice(&chunk);
    };
    tokio::spawn(tokio::time::timeout(DISCARD_BODY_TIMEOUT, async move {
        while let Some(Ok(_)) = chunks.next().await {}
    }));
    Err(rejected)
}

fn too_much_at_once() -> Rejected {
    let message = format!(
        "The messages that are arriving have {} MiB in all, which is the limit, so nothing ran. Try again in a second.",
        MAX_QUEUED_BYTES >> 20
    );
    Rejected::new(StatusCode::TOO_MANY_REQUESTS, message)
}
