//! `network-read`: the session's requests.

use tabwarden_browser::{Body, Request, RequestState};
use tabwarden_policy::cap::NetworkRead;

use super::Reply;
use crate::sandbox::Guest;
use crate::sandbox::bindings::wit::network_read as wit;

impl wit::Host for Guest {
    async fn requests(&mut self) -> Reply<wit::Traffic> {
        self.import(|scope| async move {
            let (mut session, permit) = scope.look::<NetworkRead>().await?;
            let recent = session.requests(&permit);
            Ok(wit::Traffic {
                requests: recent.entries.into_iter().map(Into::into).collect(),
                dropped: recent.dropped,
            })
        })
        .await
    }

    async fn details(&mut self, id: u32) -> Reply<wit::Exchange> {
        self.import(|scope| async move {
            let (mut session, permit) = scope.look::<NetworkRead>().await?;
            let exchange = session.request_details(&permit, id).await?;
            Ok(wit::Exchange {
                request: exchange.request.into(),
                request_headers: exchange.request_headers,
                request_body: exchange.request_body.into(),
                response_headers: exchange.response_headers,
                response_body: exchange.response_body.into(),
            })
        })
        .await
    }
}

impl From<Request> for wit::Request {
    fn from(request: Request) -> Self {
        let Request {
            id,
            method,
            url,
            kind,
            status,
            state,
            duration_ms,
        } = request;
        let state = match state {
            RequestState::Pending => wit::State::Pending,
            RequestState::Done => wit::State::Done,
            RequestState::Failed(reason) => wit::State::Failed(reason),
        };
        Self {
            id,
            method,
            url,
            kind,
            status,
            state,
            duration_ms,
        }
    }
}

impl From<Body> for wit::Body {
    fn from(body: Body) -> Self {
        match body {
            Body::Empty => Self::Empty,
            Body::Text(text) => Self::Text(text),
            Body::Binary(bytes) => Self::Binary(bytes),
            Body::Unavailable(reason) => Self::Unavailable(reason),
        }
    }
}
