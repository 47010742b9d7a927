//! The transport for a remote browser: one message to a WebSocket frame.

use std::sync::Arc;
use std::time::Duration;

use futures::{SinkExt, StreamExt};
use tabwarden_cdp::browser::GetVersionParams;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::time::error::Elapsed;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::Endpoint;
use crate::cdp::{Connection, Incoming};

const OPEN_TIMEOUT: Duration = Duration::from_secs(15);

/// Returns the connection and the browser's version. The error is a clause.
pub async fn open(endpoint: &Endpoint) -> Result<(Arc<Connection>, String), String> {
    let mut request = endpoint
        .url
        .as_str()
        .into_client_request()
        .map_err(|error| error.to_string())?;
    if let Some(value) = endpoint
        .authorization
        .as_ref()
        .and_then(|value| value.parse().ok())
    {
        request.headers_mut().insert("Authorization", value);
    }
    let config = config();
    let connecting = tokio_tungstenite::connect_async_with_config(request, Some(config), true);
    let (socket, _) = timeout(OPEN_TIMEOUT, connecting)
        .await
        .map_err(silent)?
        .map_err(|error| error.to_string())?;
    carry(socket).await
}

/// A screenshot or a script's result is one message, of any size.
pub fn config() -> WebSocketConfig {
    WebSocketConfig::default()
        .max_message_size(None)
        .max_frame_size(None)
}

fn silent(_: Elapsed) -> String {
    format!("there was no answer in {} seconds", OPEN_TIMEOUT.as_secs())
}

/// Like [`open`], over a WebSocket that is open already.
pub async fn carry(
    socket: WebSocketStream<impl AsyncRead + AsyncWrite + Unpin + Send + 'static>,
) -> Result<(Arc<Connection>, String), String> {
    let (connection, mut outgoing) = Connection::new();
    let (mut sink, mut stream) = socket.split();
    let carried = Arc::clone(&connection);
    tokio::spawn(async move {
        let writing = async {
            while let Some(message) = outgoing.recv().await {
                if sink.send(Message::text(message)).await.is_err() {
                    break;
                }
            }
        };
        let reading = async {
            while let Some(Ok(message)) = stream.next().await {
                match message {
                    Message::Text(text) => {
                        let mut message = Incoming::default();
                        message.push(text.as_bytes());
                        carried.receive(&message.text());
                    }
                    Message::Close(_) => break,
                    _ => {}
                }
            }
        };
        tokio::select! {
            () = writing => {}
            () = reading => {}
            () = carried.closed() => {}
        }
        carried.close();
    });

    let version = timeout(
        OPEN_TIMEOUT,
        connection.link(None).call(GetVersionParams {}),
    )
    .await;
    match version.map_err(silent) {
        Ok(Ok(version)) => Ok((connection, version.product)),
        failure => {
            connection.close();
            Err(failure
                .err()
                .unwrap_or_else(|| "it does not answer as Chromium does".into()))
        }
    }
}
