//! Accepts connections, and closes those that send no request. axum's own loop has no timeout.

use std::{
    convert::Infallible,
    io,
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{Router, extract::Request, response::Response};
use http_body_util::BodyExt;
use hyper::{
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io::AsyncWriteExt,
    net::{TcpListener, TcpStream},
    time::timeout,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::sockets::{Socket, Sockets};

/// How long a connection may take to send the head of its first request.
const FIRST_REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// The same between requests. It is longer than clients and proxies keep an idle connection, so
/// that none is closed just as it is used again.
const IDLE_TIMEOUT: Duration = Duration::from_secs(120);
const MAX_HEAD_BYTES: usize = 64 << 10;
/// How many connections past the limit are told so at once. Further ones are just closed.
const MAX_REFUSALS: usize = 16;
const REFUSAL_TIMEOUT: Duration = Duration::from_secs(1);
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
/// The least time between two warnings.
const WARNING_INTERVAL: Duration = Duration::from_secs(60);

/// Serves until `closed`, and then until each connection has finished its response.
pub async fn serve(
    listener: TcpListener,
    sockets: Arc<Sockets>,
    router: Router,
    closed: CancellationToken,
) {
    let (connections, refusals) = (TaskTracker::new(), TaskTracker::new());
    let mut warned = None::<Instant>;
    let mut warn = |message: String| {
        if warned.is_none_or(|at| at.elapsed() > WARNING_INTERVAL) {
            warned = Some(Instant::now());
            tracing::warn!("{message}");
        }
    };
    for number in 0.. {
        let stream = match closed.run_until_cancelled(listener.accept()).await {
            None => break,
            Some(Ok((stream, _))) => stream,
            Some(Err(error)) => {
                warn(format!("A connection could not be accepted: {error}."));
                tokio::time::sleep(ACCEPT_RETRY).await;
                continue;
            }
        };
        if sockets.count() >= sockets.limit {
            warn(format!(
                "{} connections are open, which is the limit. Those that send no request are closed to make room.",
                sockets.limit
            ));
            // Those that were closed give their descriptors back.
            tokio::task::yield_now().await;
        }
        match sockets.add(number) {
            Some(socket) => {
                connections.spawn(answer(stream, socket, router.clone(), closed.clone()));
            }
            None if refusals.len() < MAX_REFUSALS => {
                refusals.spawn(timeout(REFUSAL_TIMEOUT, refuse(stream, sockets.limit)));
            }
            None => {}
        }
    }
    connections.close();
    connections.wait().await;
}

async fn answer(stream: TcpStream, socket: Socket, router: Router, closed: CancellationToken) {
    // Events are small writes, which Nagle's algorithm would hold back for 40 ms.
    _ = stream.set_nodelay(true);
    let (router, has_asked) = (TowerToHyperService::new(router), CancellationToken::new());
    let service = service_fn(|mut request: Request<Incoming>| {
        has_asked.cancel();
        request.extensions_mut().insert(socket.clone());
        let (answering, responding) = (router.call(request), Responding(socket.clone()));
        async move { Ok::<_, Infallible>(responding.until_sent(answering.await?)) }
    });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(IDLE_TIMEOUT)
            .max_buf_size(MAX_HEAD_BYTES)
            .serve_connection(TokioIo::new(stream), service)
    );
    tokio::select! {
        _ = &mut connection => {}
        () = socket.evicted.cancelled() => {}
        Err(_) = timeout(FIRST_REQUEST_TIMEOUT, has_asked.cancelled()) => {}
        () = closed.cancelled() => {
            connection.as_mut().graceful_shutdown();
            _ = connection.await;
        }
    }
    socket.remove();
}

/// Dropping it lets the connection be closed to make room again.
struct Responding(Socket);

impl Responding {
    fn until_sent(self, response: Response) -> Response {
        response.map(|body| {
            axum::body::Body::new(body.map_err(move |error| {
                let _held_until_the_body_ends = &self;
                error
            }))
        })
    }
}

impl Drop for Responding {
    fn drop(&mut self) {
        self.0.mark_waiting();
    }
}

async fn refuse(mut stream: TcpStream, limit: usize) -> io::Result<u64> {
    let body = format!("{limit} requests are being answered, which is the limit. Try again.\n");
    let response = format!(
        "HTTP/1.1 503 Service Unavailable\r\nretry-after: 1\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(response.as_bytes()).await?;
    stream.shutdown().await?;
    // Closing with a request unread would reset the connection, and the client would see only that.
    tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
}
