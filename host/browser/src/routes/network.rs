//! Servers that a test makes up.

use std::fmt;
use std::sync::{Arc, OnceLock};

use url::Url;

use crate::events::{Event, Subscriber};
use crate::http::{HttpRequest, HttpResponse};

/// Takes the place of the network, for the requests that the policy and the routes let leave.
/// Unlike a route's answer, its own counts as a server's: the write was sent, and nothing is marked.
pub trait MockNetwork: Send + Sync {
    /// Whether [`answer`](Self::answer) would return a response. It records nothing.
    fn answers(&self, method: &str, url: &Url) -> bool;

    /// Sees each request once. With None, the request goes on to its real server.
    /// The browser shows neither a streamed body nor the content of a file on disk.
    fn answer(&self, request: HttpRequest) -> Option<HttpResponse>;

    /// Whether a real connection may be made there, as for a WebSocket.
    fn may_connect(&self, url: &Url) -> bool;
}

impl fmt::Debug for dyn MockNetwork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("MockNetwork")
    }
}

/// A session's mock network, if it has one.
#[derive(Default)]
pub(crate) struct Mocked(pub OnceLock<Arc<dyn MockNetwork>>);

impl Subscriber for Mocked {
    fn on_event(&self, _: &Event) {}
}
