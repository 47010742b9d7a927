//! Why a document could not be loaded.

use url::Url;

use super::emulator::{Network, Settings};

#[derive(Clone, Debug, PartialEq)]
pub enum LoadFailure {
    /// The tab stayed where it was: a download, an empty answer or a stop.
    Aborted,
    /// The server answered with an error and no page.
    HttpStatus,
    Blocked,
    ConnectionRefused,
    NameNotResolved,
    TimedOut,
    UnsafePort,
    NotHttps,
    RedirectLoop,
    Disconnected,
    EmulatedOffline,
    /// It timed out on the emulated network of this name.
    EmulatedSlow(String),
    /// These three hold the cause, for the message.
    Certificate(String),
    Proxy(String),
    Other(String),
}

impl LoadFailure {
    /// Reads one of Chromium's error codes, as `net::ERR_TIMED_OUT` or as `TimedOut`.
    pub fn from_code(code: &str) -> Self {
        let name = code.trim_start_matches("net::ERR_").split('.').next();
        let name = name.unwrap_or_default().replace('_', "").to_lowercase();
        match name.as_str() {
            "aborted" => Self::Aborted,
            "httpresponsecodefailure" => Self::HttpStatus,
            "blockedbyclient" => Self::Blocked,
            "connectionrefused" => Self::ConnectionRefused,
            "namenotresolved" => Self::NameNotResolved,
            "timedout" | "connectiontimedout" => Self::TimedOut,
            "unsafeport" => Self::UnsafePort,
            "toomanyredirects" => Self::RedirectLoop,
            "internetdisconnected" => Self::Disconnected,
            "sslprotocolerror" => Self::NotHttps,
            _ if name.starts_with("cert") => Self::Certificate(code.into()),
            _ if name.contains("proxy") || name.contains("tunnel") => Self::Proxy(code.into()),
            _ => Self::Other(code.into()),
        }
    }

    /// The same failure, put down to the emulated network where that explains it.
    pub fn under(self, settings: &Settings) -> Self {
        match (self, &settings.network) {
            (Self::Disconnected, Some(Network::Offline)) => Self::EmulatedOffline,
            (Self::TimedOut, Some(Network::Throttled(it))) => Self::EmulatedSlow(it.name.clone()),
            (failure, _) => failure,
        }
    }

    /// A sentence that names the fix.
    pub fn explain(&self, url: &Url) -> String {
        let place = format!(
            "{}:{}",
            url.host_str().unwrap_or_default(),
            url.port_or_known_default().unwrap_or_default()
        );
        let why = match self {
            Self::Aborted => "the load was stopped".into(),
            Self::HttpStatus => "its server answered with an error".into(),
            Self::Blocked => "the policy blocked it, or where it redirects to".into(),
            Self::ConnectionRefused => format!(
                "the connection was refused. Start the server at {place}, or check the port"
            ),
            Self::NameNotResolved => "the host name was not found. Check its spelling".into(),
            Self::TimedOut => format!(
                "timed out waiting for an answer from {place}. Check that the server is working"
            ),
            Self::UnsafePort => "the connection was refused, as browsers treat this port as unsafe. Start the server on another port".into(),
            Self::NotHttps => format!("{place} does not speak HTTPS. Try http://"),
            Self::RedirectLoop => "its server redirects in a loop (net::ERR_TOO_MANY_REDIRECTS). A stale cookie can cause that, so try a new session".into(),
            Self::Disconnected => "the browser has no network (net::ERR_INTERNET_DISCONNECTED)".into(),
            Self::EmulatedOffline => "the network is emulated as offline (net::ERR_INTERNET_DISCONNECTED). Set it to online to load pages".into(),
            Self::EmulatedSlow(network) => format!(
                "timed out waiting for an answer from {place}, with the network emulated as {network}. Set it to online, or check that the server is working"
            ),
            Self::Certificate(cause) => format!(
                "its certificate is not trusted ({cause}). For a local or self-signed one, start the server with --ignore-https-errors"
            ),
            Self::Proxy(cause) => {
                format!("the proxy failed ({cause}). Check --proxy and the proxy variables")
            }
            Self::Other(cause) => {
                format!("{cause}. Check the address, and that its server is running")
            }
        };
        format!("Could not open {url}: {why}.")
    }
}
