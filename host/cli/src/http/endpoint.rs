//! One key's MCP endpoint. Each has its own table of connections, so that no key can name another's.

use std::{
    collections::HashMap,
    pin::Pin,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    body::{Body, Bytes},
    http::{HeaderMap, Method, Request, StatusCode, request::Parts},
    response::{IntoResponse, Response},
};
use futures::{FutureExt, StreamExt};
use parking_lot::Mutex;
use rmcp::transport::streamable_http_server::{
    StreamableHttpServerConfig, StreamableHttpService,
    session::{SessionId, SessionManager, local::LocalSessionManager},
};
use tokio_util::task::TaskTracker;

use super::{rate::Rate, rejected::Rejected};
use crate::{
    budget::Budget,
    limits::{MAX_CONNECTIONS, MAX_MESSAGE_BYTES, MAX_QUEUED_BYTES},
    mcp::{Handler, Tenant, message, order::Order},
};

/// How long a stopped call has to end, and its answer to reach the client.
const STOP_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Endpoint {
    pub tenant: Arc<Tenant>,
    /// The memory of the requests that are being read.
    pub bodies: Budget,
    service: StreamableHttpService<Handler, LocalSessionManager>,
    connections: Arc<LocalSessionManager>,
    last_used: Mutex<HashMap<SessionId, Instant>>,
    order: Order,
    max_rate: u32,
    rate: Mutex<Rate>,
    /// The responses to calls that are still being sent.
    responses: TaskTracker,
}

impl Endpoint {
    pub fn new(tenant: Arc<Tenant>, idle_timeout: Duration, max_rate: u32) -> Self {
        let mut connections = LocalSessionManager::default();
        // Longer than a browser session lasts, so that a late client is told that this expired.
        connections.session_config.keep_alive = Some(idle_timeout + Duration::from_secs(3600));
        connections.session_config.completed_cache_ttl = Duration::from_secs(10);
        let connections = Arc::new(connections);
        // The guard has checked the host before a request gets here.
        let mut config = StreamableHttpServerConfig::default().disable_allowed_hosts();
        config.max_request_body_bytes = MAX_MESSAGE_BYTES;
        config.json_response = true;
        let owner = tenant.clone();
        let handler = move || Ok(Handler::for_http(owner.clone()));
        Self {
            tenant,
            bodies: Budget::new(MAX_QUEUED_BYTES),
            service: StreamableHttpService::new(handler, connections.clone(), config),
            connections,
            last_used: Mutex::default(),
            order: Order::default(),
            max_rate,
            rate: Mutex::new(Rate::new(max_rate, Instant::now())),
            responses: TaskTracker::new(),
        }
    }

    pub async fn handle(
        &self,
        mut parts: Parts,
        body: Bytes,
        draining: bool,
    ) -> Result<Response, Rejected> {
        let mut sending = None;
        let resumes = parts.method == Method::GET && parts.headers.contains_key("last-event-id");
        if parts.method == Method::POST {
            let message = message::read(&body)
                .map_err(|why| Rejected(StatusCode::BAD_REQUEST, why.into()))?;
            if let Some(call) = message::tool_call(&message) {
                // The answer to an approval belongs to a running call, which a drain lets finish.
                self.admit(draining && !call.resumes)
                    .map_err(|rejected| rejected.with_id(call.id))?;
                parts.extensions.insert(self.order.take_turn());
                sending = Some(self.responses.token());
            }
        }
        if let Some(id) = connection_id(&parts.headers)
            && let Some(used) = self.last_used.lock().get_mut(&id)
        {
            *used = Instant::now();
        }
        let response = self
            .service
            .handle(Request::from_parts(parts, Body::from(body)))
            .await;
        if let Some(id) = connection_id(response.headers()) {
            self.opened(id).await;
        }
        let response = response.map(Body::new);
        Ok(match sending {
            None if resumes => no_content_if_over(response),
            None => response,
            Some(sending) => response.map(|body| {
                Body::from_stream(body.into_data_stream().inspect(move |_| {
                    let _held_until_the_body_ends = &sending;
                }))
            }),
        })
    }

    fn admit(&self, draining: bool) -> Result<(), Rejected> {
        if draining {
            let message = "The server is shutting down, so nothing ran. Try again when it is back.";
            return Err(Rejected::new(StatusCode::SERVICE_UNAVAILABLE, message));
        }
        if !self.rate.lock().admit(Instant::now()) {
            let message = format!(
                "The rate limit of {} calls a second (--max-rate) is reached, so nothing ran. Try again in a second.",
                self.max_rate
            );
            return Err(Rejected::new(StatusCode::TOO_MANY_REQUESTS, message));
        }
        Ok(())
    }

    /// Notes a new connection, and past the limit closes the one that has been quiet longest.
    async fn opened(&self, id: SessionId) {
        let open = self.connections.sessions.read().await;
        let stalest = {
            let mut last_used = self.last_used.lock();
            last_used.retain(|id, _| open.contains_key(id));
            last_used.insert(id, Instant::now());
            let stalest = last_used
                .iter()
                .min_by_key(|(_, used)| **used)
                .map(|(id, _)| id.clone());
            stalest.filter(|_| last_used.len() > MAX_CONNECTIONS)
        };
        drop(open);
        if let Some(id) = stalest {
            _ = self.connections.close_session(&id).await;
        }
    }

    /// Waits until each accepted call has ended and its answer has gone out.
    pub async fn finish(&self) {
        self.responses.close();
        loop {
            self.tenant.finish().await;
            // A client that stops reading must not hold the server.
            _ = tokio::time::timeout(STOP_TIMEOUT, self.responses.wait()).await;
            // A call may have been accepted before the wait, and started during it.
            if self.tenant.open_calls() == 0 {
                return;
            }
        }
    }

    /// Stops the calls, tells their clients why, and ends every stream.
    pub async fn close(&self, reason: &str) {
        self.tenant.stop(reason);
        _ = tokio::time::timeout(STOP_TIMEOUT, self.finish()).await;
        self.service.config.cancellation_token.cancel();
    }
}

/// A client resumes the stream of a call that it cancelled, since no result came. After an empty
/// stream it would open another and keep it for good. 204 tells it to stop.
fn no_content_if_over(response: Response) -> Response {
    let (parts, body) = response.into_parts();
    let mut events = body.into_data_stream().peekable();
    let first = Pin::new(&mut events).peek().now_or_never();
    if parts.status == StatusCode::OK && matches!(first, Some(None)) {
        return StatusCode::NO_CONTENT.into_response();
    }
    Response::from_parts(parts, Body::from_stream(events))
}

fn connection_id(headers: &HeaderMap) -> Option<SessionId> {
    Some(headers.get("mcp-session-id")?.to_str().ok()?.into())
}
