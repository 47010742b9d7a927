//! One hop: what is sent, what comes back, and how far it got.

use std::io;
use std::sync::{Arc, OnceLock};

use tabwarden_policy::Refusal;
use url::Url;

use crate::events::Headers;

/// It may hold the values of secrets, so it is not `Debug`.
#[derive(Clone)]
pub struct HttpRequest {
    pub method: String,
    pub url: Url,
    pub headers: Headers,
    pub body: Vec<u8>,
}

#[derive(Clone)]
pub struct HttpResponse {
    pub status: u16,
    pub headers: Headers,
    pub body: Vec<u8>,
}

impl HttpResponse {
    pub fn header(&self, wanted: &str) -> Option<&str> {
        let mut all = self.headers.iter();
        all.find_map(|(name, value)| name.eq_ignore_ascii_case(wanted).then_some(&**value))
    }

    /// Where it redirects to, if it does.
    pub fn location(&self) -> Option<&str> {
        (self.header("location")).filter(|_| matches!(self.status, 301..=303 | 307 | 308))
    }
}

/// What is known of a request, also after its future was dropped. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<(OnceLock<()>, OnceLock<u16>)>);

impl Progress {
    /// False only if no byte of the request can have reached its server.
    pub fn has_left(&self) -> bool {
        self.0.0.get().is_some()
    }

    pub fn status(&self) -> Option<u16> {
        self.0.1.get().copied()
    }

    pub(crate) fn leave(&self) {
        let _ = self.0.0.set(());
    }

    pub(crate) fn answer(&self, status: u16) {
        let _ = self.0.1.set(status);
    }
}

/// Each message is a clause. [`Progress`] says whether the request had left.
#[derive(Debug, thiserror::Error)]
pub enum SendError {
    #[error("{}", .0.reason())]
    Refused(Box<Refusal>),
    #[error("its response is larger than {} MiB", .0 >> 20)]
    TooLarge(usize),
    #[error("its response has the encoding {0:?}, and only gzip is understood")]
    Encoding(String),
    #[error("the proxy asks for a valid user and password, as in http://USER:PASSWORD@HOST:PORT")]
    ProxyLogin,
    #[error("browsers never connect to the port {0}, which is for another protocol")]
    UnsafePort(u16),
    #[error("{0}")]
    Failed(String),
}

impl From<io::Error> for SendError {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
        Self::Failed(match error.kind() {
            BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof => {
                "the server closed the connection".into()
            }
            _ => error.to_string(),
        })
    }
}

impl From<ureq::Error> for SendError {
    fn from(error: ureq::Error) -> Self {
        error.into_io().into()
    }
}
