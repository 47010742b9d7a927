//! Sends one hop from this machine, wherever the browser is.

mod exchange;

use std::sync::Arc;

use tabwarden_policy::Policy;

pub use self::exchange::{Route, exchange};
use crate::http::{HttpRequest, HttpResponse, Progress, SendError, unsafe_port};
use crate::network::{DialError, Direct, Proxies};
use crate::options::Options;

/// Answers a hop in place of the network, or fails it unsent with a clause. None lets it leave.
pub type HttpMock = Arc<dyn Fn(&HttpRequest) -> Option<Result<HttpResponse, String>> + Send + Sync>;

/// It judges the addresses that it dials. Every other check is its caller's.
pub struct HttpClient {
    /// A bad variable must not stop a server whose browser is elsewhere and ignores it.
    proxies: Result<Proxies, String>,
    ignores_certificates: bool,
    mock: Option<HttpMock>,
}

impl HttpClient {
    pub fn new(options: &Options, mock: Option<HttpMock>) -> Self {
        Self {
            proxies: Proxies::new(options.proxy.as_deref(), |name| std::env::var(name).ok()),
            ignores_certificates: options.ignore_https_errors,
            mock,
        }
    }

    /// Follows no redirect. Dropping the future ends the connection.
    pub async fn send(
        &self,
        policy: &Policy,
        request: HttpRequest,
        max_bytes: usize,
        progress: &Progress,
    ) -> Result<HttpResponse, SendError> {
        if let Some(port) = unsafe_port(&request.url) {
            return Err(SendError::UnsafePort(port));
        }
        if let Some(answer) = self.mock.as_ref().and_then(|mock| mock(&request)) {
            let response = answer.map_err(SendError::Failed)?;
            progress.leave();
            progress.answer(response.status);
            let fits = response.body.len() <= max_bytes;
            return (fits.then_some(response)).ok_or(SendError::TooLarge(max_bytes));
        }
        let unusable = |why: &String| SendError::Failed(why.trim_end_matches('.').into());
        let proxies = self.proxies.as_ref().map_err(unusable)?;
        let (stream, proxy_headers) =
            (Direct::dial(proxies, policy, &request.url).await).map_err(|error| match error {
                DialError::Refused(refusal) => SendError::Refused(refusal),
                DialError::Connect(error) => {
                    SendError::Failed(format!("no connection was made ({})", error.kind()))
                }
                other => SendError::Failed(other.to_string()),
            })?;
        let route = Route {
            stream,
            proxy_headers,
            ignores_certificates: self.ignores_certificates,
        };
        exchange(route, request, max_bytes, progress).await
    }
}
